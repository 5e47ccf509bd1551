#include "tests/worker/inventory/tiny_app.h"

#include <fmt/format.h>

#include <algorithm>

#include "shards/merge.h"
#include "support/text.h"

namespace toolsweep {

TinyApp::TinyApp(const FileMap& files) : marked_(files) {
  const TempRepo repo(files);
  const FileIndex index = repo.Index();
  Project project(index);
  const Json app = Json::object();
  Json entries = Json::array();
  for (const auto& [path, text] : files) {
    if (!MayBindAction({project, path, text})) continue;
    entries.push_back(
        {{"path", path}, {"routes", Json::array({{{"path", "/here"}, {"auth", "session"}}})}});
  }
  std::vector<Json> parts;
  for (const Json& entry : entries) parts.push_back(InventoryFile(project, app, entry, "main"));
  shard_ = ComposeShard("main", std::move(parts));
  for (const Json& tool : shard_["tools"])
    (Member(tool, "drive").contains("read") ? readers_ : tools_).push_back(tool);

  std::vector<MarkerSite> markers;
  for (const Json& entry : entries) {
    for (const Discovery& discovery : DiscoverIn(project, app, entry)) {
      markers.insert(markers.end(), discovery.markers.begin(), discovery.markers.end());
    }
  }
  std::stable_sort(markers.begin(), markers.end(),
                   [](const MarkerSite& a, const MarkerSite& b) { return a.offset > b.offset; });
  for (const MarkerSite& marker : markers) {
    if (marker.present) continue;
    marked_[marker.path].insert(marker.offset,
                                marker.insertion.empty()
                                    ? " " + MarkerText(marker, project.Load(marker.path))
                                    : marker.insertion);
  }
}

const Json& TinyApp::tool() const {
  if (tools().size() != 1) ADD_FAILURE() << "expected one tool in " << PrettyJson(shard_);
  return tools().at(0);
}

std::vector<std::string> TinyApp::Summaries() const {
  std::vector<std::string> summaries;
  for (const Json& tool : tools()) {
    summaries.emplace_back(
        Trim(fmt::format("{} {} {}", StringAt(tool, "id"), StringAt(tool, "mutating", "read"),
                         StringAt(tool, "gate"))));
  }
  return summaries;
}

std::vector<std::string> TinyApp::Reasons() const {
  std::vector<std::string> reasons;
  for (const Json& entry : shard_["coverage"]) reasons.push_back(StringAt(entry, "reason"));
  return reasons;
}

TinyApp ButtonApp(const std::string& top, const std::string& setup, const std::string& handler,
                  const std::string& label) {
  return TinyApp(FileMap{
      {"panel.tsx",
       fmt::format(
           "{}\nexport function Panel() {{\n{}\nreturn <button onClick={{{}}}>{}</button>;\n}}",
           top, setup, handler, label)}});
}

std::vector<std::string> EffectsOfTool(const TinyApp& app) {
  std::vector<std::string> effects;
  for (const Json& effect : app.tool()["effects"]) {
    const std::string kind = StringAt(effect, "kind");
    effects.emplace_back(
        Trim(fmt::format("{} {}", kind == "request" ? StringAt(effect, "method", "?") : kind,
                         StringAt(effect, "path", StringAt(effect, "call")))));
  }
  return effects;
}

}  // namespace toolsweep
