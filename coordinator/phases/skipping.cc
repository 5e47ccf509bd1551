#include "coordinator/phases/skipping.h"

#include <fmt/format.h>

#include "support/text.h"

namespace toolsweep {
namespace {

std::string SkipTopic(const Json& tool) { return "tool " + IdOf(tool); }

}  // namespace

void SkipTool(Run& run, Json& tool, std::string_view check, const std::string& reason) {
  SetStatus(tool, Status::kSkipped);
  Json& failure = tool["failure"];
  if (!failure.is_object()) failure = Json::object();
  failure["check"] = check;
  failure["detail"] = reason;
  const std::string_view sentence =
      std::string_view(reason).substr(0, reason.find_last_not_of('.') + 1);
  run.manifest().SetBlockers(
      SkipTopic(tool), {fmt::format("Skipped: {}. When that is settled, run `toolsweep retry {}`.",
                                    OneLine(sentence), IdOf(tool))});
  run.manifest().Log(fmt::format("{}: skipped {}", PhaseName(run.manifest().phase()), IdOf(tool)));
  run.progress().Note(fmt::format("Skipped {}: {}", IdOf(tool), reason));
}

void ClearSkip(Manifest& manifest, Json& tool) {
  if (tool.erase("failure") > 0) manifest.SetBlockers(SkipTopic(tool), {});
}

bool HasFailed(const Json& tool) {
  const std::string check = StringAt(Member(tool, "failure"), "check");
  return StatusOf(tool) == Status::kFailed ||
         (StatusOf(tool) == Status::kSkipped && !check.empty() && check != kPermissionCheck &&
          check != kManualCheck);
}

}  // namespace toolsweep
