#include "cli/dry_run_view.h"

#include <fmt/format.h>

#include "support/text.h"

namespace toolsweep {

std::string DryRunSummary(const DryRun& preview) {
  std::string text;
  std::size_t patched = preview.tools.size();
  for (const DryRun::Tool& tool : preview.tools) {
    if (tool.refusal.empty()) continue;
    --patched;
    text += OneLine(fmt::format("No patch for {}: {}", tool.id, tool.refusal)) + "\n";
  }
  for (const std::string& id : preview.withdrawn) {
    text += OneLine(fmt::format("The patch takes {} out of the code.", id)) + "\n";
  }
  return text + fmt::format("The patch covers {} of {}{}, in {}. Nothing was written or built.\n",
                            patched, Count(preview.tools.size(), "tool"),
                            preview.shows_undecided ? ", the undecided ones included" : "",
                            Count(preview.files.size(), "file"));
}

Json DryRunJson(const DryRun& preview) {
  Json tools = Json::array();
  for (const DryRun::Tool& tool : preview.tools) {
    tools.push_back({{"id", tool.id},
                     {"patched", tool.refusal.empty()},
                     {"files", tool.files},
                     {"reason", TextOrNull(tool.refusal)}});
  }
  return {{"tools", tools},
          {"withdrawn", preview.withdrawn},
          {"files", preview.files},
          {"patch", preview.patch}};
}

}  // namespace toolsweep
