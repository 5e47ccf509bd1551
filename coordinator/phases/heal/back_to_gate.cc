#include "coordinator/phases/heal/back_to_gate.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "shards/merge.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// As an entry of `effects`. Null unless the failure names it.
Json RequestIn(const Json& failure) {
  static const RE2 identifier(R"(/(?:\d+|[0-9a-f-]{16,})(/|$))");
  const std::string method = StringAt(Member(failure, "request"), "method");
  if (method.empty()) return nullptr;
  std::string path = StringAt(Member(failure, "request"), "path");
  // The next call will be about another row.
  RE2::GlobalReplace(&path, identifier, R"(/:id\1)");
  return {{"kind", "request"}, {"method", method}, {"path", path}};
}

void DescribeAsServerWrite(Json& tool, const std::string& request) {
  static const RE2 harmless(R"(\s*Changes (?:no data|data in this browser only)\.)");
  std::string description = StringAt(tool, "description");
  RE2::Replace(&description, harmless, "");
  tool["description"] = fmt::format("{} Changes data on the server{}.", description,
                                    request.empty() ? "" : fmt::format(" ({})", request));
  tool["mutating"] = "server";
  tool["annotations"]["readOnlyHint"] = false;
  if (!Member(Member(tool, "examples"), "invalid").is_object()) {
    tool["examples"]["invalid"] = {{"unexpected", true}};
  }
  if (StringAt(tool, "cleanup").empty()) tool["cleanup"] = "run the app's resetCommand";
}

void AskAgain(Run& run, Json& tool, const std::string& why) {
  tool.erase("verifiedAgainst");
  ReturnToGate(tool, why);
  run.manifest().Log(fmt::format("heal: {} is back at the gate", IdOf(tool)));
  run.progress().Note(fmt::format("{} is back at the gate. {}", IdOf(tool), why));
}

}  // namespace

void ReturnWriterToGate(Run& run, Json& tool) {
  const Json effect = RequestIn(Member(tool, "failure"));
  const std::string request(Trim(StringAt(effect, "method") + " " + StringAt(effect, "path")));
  const std::string why =
      fmt::format("It was approved as {}, but tried to send {}, which was blocked.",
                  MutationOf(tool) == Mutation::kNone ? "read-only" : "browser-local",
                  request.empty() ? "a write" : request);
  DescribeAsServerWrite(tool, request);
  if (!effect.is_null()) AppendOnce(tool["observedEffects"], effect);
  if (StringAt(effect, "method") == "DELETE") tool["gate"] = "destructive";
  AskAgain(run, tool, why);
}

void ProposeContract(Run& run, Repair repair) {
  RecordFruitlessAttempt(repair, "gate");
  SwapValues(*repair.tool, repair.values);
  AskAgain(run, *repair.tool, repair.what);
}

}  // namespace toolsweep
