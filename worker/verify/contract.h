#pragma once

#include <vector>

#include "support/json.h"
#include "worker/browser/page.h"

// Comparisons between a tool's manifest entry and what the browser reported. Each throws
// CheckFailed at the first difference.

namespace toolsweep {

/// `registered` is the browser's description of the tool. The order of keys does not matter.
void CheckSchema(const Json& tool, const Json& registered);
void CheckAnnotations(const Json& tool, const Json& registered);

/// Whether the answer claims success, by the tool's `expect.result`.
bool ClaimsSuccess(const Json& tool, const ToolReply& reply);

/// The answer to the valid example. `new_place` is where the browser went, if it loaded a page.
void CheckAnswer(const Json& tool, const ToolReply& reply,
                 const std::optional<std::string>& new_place);

/// Those of `writes` that are the action's own: they carry `token` or fit one of the tool's
/// `effects`. All of them if the effects do not say what to expect.
std::vector<Request> OwnWrites(const Json& tool, const std::vector<Request>& writes,
                               const std::string& token);

/// For a message.
std::string DescribeReply(const ToolReply& reply);

}  // namespace toolsweep
