#include "worker/verify/checks/contract.h"

#include <algorithm>

#include "shards/tool_kind.h"
#include "support/text.h"
#include "worker/verify/checks/form_tool.h"
#include "worker/verify/failure.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

/// With sorted keys. Some browsers report a schema as JSON text.
nlohmann::json Canonical(const Json& schema) {
  return nlohmann::json::parse(JsonAsText(schema), nullptr, /*allow_exceptions=*/false);
}

bool FitsEffect(const Json& effect, const Request& write) {
  const std::string kind = StringAt(effect, "kind");
  if (kind != "request") return kind == "unknown";
  const std::string method = StringAt(effect, "method");
  const std::string path = StringAt(effect, "path");
  // A form can only post, and names any other method in a field.
  const bool is_tunnelled = write.method == "POST" && Contains(write.body, "_method");
  if (!method.empty() && method != write.method && !is_tunnelled) return false;
  // A form without an action, or with a relative one, posts somewhere near its own page.
  return !(path.starts_with('/') || Url::Parse(path)) ||
         EndsWithPattern(PlaceOf(write.url), PlaceOf(path));
}

}  // namespace

void CheckSchema(const Json& tool, const Json& registered) {
  if (IsDeclarative(tool)) return CheckDeclaredForm(tool, registered);
  // The words of a tool that was written by hand are its author's.
  if (Member(tool, "drive").is_object() &&
      StringAt(tool, "description") != StringAt(registered, "description")) {
    throw CheckFailed(Diagnosis::kSchemaDrift, "the registered description is not the manifest's");
  }
  const nlohmann::json approved = Canonical(Member(tool, "inputSchema"));
  const nlohmann::json actual = Canonical(Member(registered, "inputSchema"));
  if (approved == actual) return;
  const std::string where = nlohmann::json::diff(approved, actual).at(0).at("path");
  throw CheckFailed(Diagnosis::kSchemaDrift,
                    "the registered schema differs from the manifest's at {}",
                    where.empty() ? "its top" : where);
}

void CheckAnnotations(const Json& tool, const Json& registered) {
  // A form cannot carry hints.
  if (IsDeclarative(tool)) return CheckAutosubmit(tool, registered);
  for (const std::string name : {"readOnly", "untrustedContent", "consequential"}) {
    // DevTools reports the hints without their suffix.
    const bool actual = IsTrue(Member(registered, "annotations"), name);
    if (actual != IsTrue(Member(tool, "annotations"), name + "Hint")) {
      throw CheckFailed(Diagnosis::kAnnotationDrift,
                        "{}Hint is {} in the browser and {} in the manifest", name, actual,
                        !actual);
    }
  }
  if (IsTrue(Member(tool, "annotations"), "readOnlyHint") && Member(tool, "mutating") != false) {
    throw CheckFailed(Diagnosis::kAnnotationDrift,
                      "readOnlyHint is true, but the manifest says that the tool mutates");
  }
}

bool ClaimsSuccess(const Json& tool, const ToolReply& reply) {
  if (!reply.completed || IsTrue(reply.output, "isError")) return false;
  const bool has_drive = Member(tool, "drive").is_object();
  if (has_drive && IsTrue(tool, "fillOnly")) return StringAt(reply.output, "status") == "filled";
  // The letters "ok" may be anywhere in the runtime's answer to a failure.
  if (has_drive && StringAt(reply.output, "status") != "ok") return false;
  const std::string expected = StringAt(Member(tool, "expect"), "result");
  if (expected.empty()) return has_drive;
  return Contains(JsonAsText(reply.output), expected);
}

Diagnosis DiagnoseAnswer(const Json& tool, const ToolReply& reply) {
  if (reply.error == ToolReply::kSilence) return Diagnosis::kNoAnswer;
  if (IsDeclarative(tool) && !reply.completed) return Diagnosis::kInputRejected;
  if (!Member(tool, "drive").is_object()) return Diagnosis::kWrongAnswer;

  const std::string status = StringAt(reply.output, "status");
  const std::string message = StringAt(reply.output, "message");
  if (status == "invalid") return Diagnosis::kInputRejected;
  if (status == "pending") return Diagnosis::kNoAnswer;
  if (status == "no_effect" || status == "unchanged") return Diagnosis::kNoEffect;
  if (status == "ui_changed") return Diagnosis::kNoWrite;
  if (status != "not_found" && status != "ambiguous" && status != "blocked")
    return Diagnosis::kWrongAnswer;
  const bool names_field = message.starts_with("The field") || message.starts_with("The submit");
  return names_field ? Diagnosis::kFieldMissing : Diagnosis::kWayBarred;
}

void CheckAnswer(const Json& tool, const ToolReply& reply,
                 const std::optional<std::string>& new_place) {
  if (IsDeclarative(tool)) return CheckFormAnswer(tool, reply, new_place);
  const std::string destination = StringAt(Member(tool, "expect"), "navigation");
  if (!destination.empty() && !IsTrue(tool, "fillOnly")) {
    if (reply.completed && new_place && EndsWithPattern(*new_place, PlaceOf(destination))) return;
    throw CheckFailed(DiagnoseAnswer(tool, reply), "it should lead to {}, but {} and {}",
                      destination, DescribeReply(reply),
                      new_place ? "led to " + *new_place : "stayed on the page");
  }
  // A page that is leaving cannot know the outcome, and the browser may answer for it with an
  // array.
  const bool left = reply.output.is_array() || StringAt(reply.output, "status") == "navigating";
  if (ClaimsSuccess(tool, reply) || (left && new_place && !IsTrue(tool, "fillOnly"))) return;
  throw CheckFailed(DiagnoseAnswer(tool, reply), "given the valid example, {}",
                    DescribeReply(reply));
}

std::vector<Request> OwnWrites(const Json& tool, const std::vector<Request>& writes,
                               const std::string& token) {
  const Json& effects = Member(tool, "effects");
  const bool expects_request = std::any_of(effects.begin(), effects.end(), [](const Json& effect) {
    return StringAt(effect, "kind") == "request";
  });
  std::vector<Request> own;
  std::copy_if(writes.begin(), writes.end(), std::back_inserter(own), [&](const Request& write) {
    if (!expects_request || (!token.empty() && Contains(write.body, token))) return true;
    return std::any_of(effects.begin(), effects.end(),
                       [&](const Json& effect) { return FitsEffect(effect, write); });
  });
  return own;
}

bool IsDeclaredGet(const Json& tool, const Request& request) {
  const Json& effects = Member(tool, "effects");
  return request.method == "GET" && MayWriteByAnyGet(tool) && request.CarriesData() &&
         std::any_of(effects.begin(), effects.end(), [&](const Json& effect) {
           return StringAt(effect, "method") == "GET" &&
                  StringAt(effect, "path").starts_with('/') && FitsEffect(effect, request);
         });
}

bool MayWriteByAnyGet(const Json& tool) {
  const Json& effects = Member(tool, "effects");
  return tool.is_object() && MutationOf(tool) == Mutation::kServer &&
         std::none_of(effects.begin(), effects.end(), [](const Json& effect) {
           return StringAt(effect, "kind") == "request" && StringAt(effect, "method") != "GET";
         });
}

void CheckNothingWritten(const Json& tool, const std::vector<Request>& writes, ToolReport& report) {
  if (writes.empty()) return;
  const Request& write = writes[0];
  report.evidence["request"] = DescribeRequest(write);
  throw CheckFailed(Diagnosis::kUndeclaredWrite, "the tool is declared {} but tried to send {}{}",
                    MutationOf(tool) == Mutation::kClient ? "client-only" : "read-only",
                    write.Summary(),
                    write.method == "POST" || write.IsMessage()
                        ? ". If that only reads, add it to app.readRequests"
                        : "");
}

Json DescribeRequest(const Request& request) {
  return {{"method", request.method}, {"path", PlaceOf(request.url)}};
}

Millis PatienceOf(const Json& tool) {
  constexpr Millis kMost{60000};
  const Json& given = Member(tool, "patienceMs");
  return given.is_number_integer() ? std::clamp(Millis{given.get<long>()}, Millis{0}, kMost)
                                   : Millis{0};
}

std::string DescribeReply(const ToolReply& reply) {
  if (!reply.completed) return fmt::format("the call failed with \"{}\"", reply.error);
  return "the tool answered " + JsonAsText(reply.output);
}

}  // namespace toolsweep
