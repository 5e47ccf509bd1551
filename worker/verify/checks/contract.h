#pragma once

#include <vector>

#include "support/json.h"
#include "worker/browser/page.h"
#include "worker/verify/tool_report.h"

// Comparisons between a tool's manifest entry and what the browser reported. Each throws
// CheckFailed at the first difference.

namespace toolsweep {

/// `registered` is the browser's description of the tool. The order of keys does not matter.
void CheckSchema(const Json& tool, const Json& registered);
void CheckAnnotations(const Json& tool, const Json& registered);

/// Whether the answer claims success, by the tool's `expect.result`.
bool ClaimsSuccess(const Json& tool, const ToolReply& reply);

/// What kind of fault an answer that is not the expected one points to.
Diagnosis DiagnoseAnswer(const Json& tool, const ToolReply& reply);

/// The answer to the valid example. `new_place` is where the browser went, if it loaded a page.
void CheckAnswer(const Json& tool, const ToolReply& reply,
                 const std::optional<std::string>& new_place);

/// Those of `writes` that are the action's own: they carry `token` or fit one of the tool's
/// `effects`. All of them if the effects do not say what to expect.
std::vector<Request> OwnWrites(const Json& tool, const std::vector<Request>& writes,
                               const std::string& token);

/// Whether a server tool's `effects` name no request but GETs, so that one of those may be its
/// write, and whether `request` is one that they name.
bool MayWriteByAnyGet(const Json& tool);
bool IsDeclaredGet(const Json& tool, const Request& request);

/// For a read-only or client tool.
void CheckNothingWritten(const Json& tool, const std::vector<Request>& writes, ToolReport& report);

/// As a result's `failure.request`.
Json DescribeRequest(const Request& request);

/// The real time that each wait for this tool gets on top, by its `patienceMs`.
Millis PatienceOf(const Json& tool);

/// For a message.
std::string DescribeReply(const ToolReply& reply);

}  // namespace toolsweep
