#include "worker/plan/plan.h"

#include <algorithm>
#include <set>

#include "shards/manifest.h"
#include "shards/tool_kind.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/bridge/bridge_plan.h"
#include "worker/plan/form_attributes.h"
#include "worker/plan/rediscovery.h"
#include "worker/plan/starter.h"
#include "worker/plan/tag_layout.h"

namespace toolsweep {
namespace {

/// Ambient types of WebMCP would clash with those of a package.
Json TypingsOfApp(const FileIndex& files, const Json& app) {
  const Json package = ReadJsonConfig(files, JoinPath(RootOf(app), "package.json"));
  const std::string packages = CompactJson(Member(package, "dependencies")) +
                               CompactJson(Member(package, "devDependencies"));
  if (Contains(packages, "webmcp") || Contains(packages, "@mcp-b/")) return Json::array();
  Json typings = StarterOfApp(app).typings;
  typings.push_back("webmcp.d.ts");
  return typings;
}

Json RecordsOf(const std::vector<Insertion>& insertions) {
  Json records = Json::array();
  for (const Insertion& insertion : insertions) {
    records.push_back({{"path", insertion.path},
                       {"offset", insertion.offset},
                       {"text", insertion.text},
                       {"present", insertion.present}});
  }
  return records;
}

class Planner {
 public:
  Planner(Project& project, const Json& spec)
      : project_(project),
        spec_(spec),
        untouchable_(StringsAt(spec, "untouchable")),
        runtimes_(Member(spec, "runtimes")) {}

  Json PlanTool(const std::string& app_name, const Json& tool) {
    try {
      RequireWirable(tool);
      const std::vector<Insertion> markers = PlanMarkers(app_name, tool);
      const RuntimeStart start = PlanStart(app_name, tool, markers);
      for (const std::vector<Insertion>* list : {&markers, &start.insertions}) {
        for (const Insertion& insertion : *list) {
          if (!insertion.present) RequireWritable(insertion.path);
        }
      }
      for (const auto& file : start.new_files) RequireWritable(file.first);
      Accept(markers, start.insertions);
      return {{"markers", RecordsOf(markers)},
              {"start", RecordsOf(start.insertions)},
              {"newFiles", start.new_files}};
    } catch (const Error& refusal) {
      return {{"refusal", refusal.what()}};
    }
  }

  Json PlanFiles() {
    // Tools may mark the same tag, such as a menu's button, whose layout depends on all of them.
    std::map<std::string, std::vector<Insertion>> by_file;
    for (const auto& [tag, attributes] : new_attributes_) {
      const auto& [path, offset] = tag;
      std::ranges::move(
          LayOutTag(project_.Load(path), offset, attributes, PrintStyleAt(project_.files(), path)),
          std::back_inserter(by_file[path]));
    }
    Json::object_t files;
    files.reserve(read_.size());
    for (const std::string& path : read_)
      files.emplace_back(path, PlanFile(path, std::move(by_file[path])));
    return files;
  }

  const Json& runtimes() const { return runtimes_; }

 private:
  const Json& App(const std::string& name) const { return Member(Member(spec_, "apps"), name); }

  Json PlanFile(const std::string& path, std::vector<Insertion> insertions) {
    std::set<std::size_t> exempt;
    if (FolderThatChecksFormat(project_.files(), path)) {
      const PrintStyle style = PrintStyleAt(project_.files(), path).value_or(PrintStyle());
      std::ranges::move(ExemptLongLines(project_.Text(path), insertions, style, exempt),
                        std::back_inserter(insertions));
    }
    std::ranges::copy(new_starts_[path], std::back_inserter(insertions));
    std::ranges::stable_sort(insertions, {}, &Insertion::offset);
    Json file = {{"hash", HashHex(project_.Text(path))},
                 {"above", Json::object()},
                 {"insertions", Json::array()}};
    for (const std::size_t offset : exempt) file["above"][std::to_string(offset)] = kPrettierIgnore;
    for (const Insertion& insertion : insertions) {
      file["insertions"].push_back({insertion.offset, insertion.text});
    }
    return file;
  }

  void RequireWritable(const std::string& path) const {
    if (std::any_of(untouchable_.begin(), untouchable_.end(),
                    [&](const std::string& dirty) { return IsWithin(path, dirty); })) {
      throw Error("{} held uncommitted work at the baseline, so it is left alone", path);
    }
    for (const std::string& submodule : StringsAt(spec_, "submodules")) {
      if (!IsWithin(path, submodule)) continue;
      throw Error("{} belongs to the submodule {}, so it is left alone", path, submodule);
    }
    if (project_.files().IsLinked(path)) {
      throw Error("{} is reached through a symbolic link, so it is left alone", path);
    }
  }

  std::string AttributeAt(const MarkerSite& site) {
    return MarkerText(site, project_.Load(site.path));
  }

  /// Each is an attribute after a space. PlanFiles decides on the layout.
  std::vector<Insertion> PlanMarkers(const std::string& app_name, const Json& tool) {
    // Whoever wrote such a tool has pointed its `drive` at what the page already has.
    if (!IsAnalysed(tool)) return {};
    const std::string drive = CompactJson(Member(tool, "drive"));
    std::vector<Insertion> markers;
    const Discovery& found = rediscovery_.Find(App(app_name), tool);
    for (const MarkerSite& site : found.markers) {
      if (!Contains(drive, site.attribute)) continue;
      markers.push_back({site.path, site.offset,
                         site.insertion.empty() ? " " + AttributeAt(site) : site.insertion,
                         site.present});
    }
    if (IsDeclarative(tool))
      std::ranges::move(PlanFormAttributes(project_, tool, found), std::back_inserter(markers));
    return markers;
  }

  /// Holds files that are not ours, or another app's runtime.
  bool IsTaken(const RuntimePlace& place) {
    const bool of_another = std::any_of(runtimes_.begin(), runtimes_.end(), [&](const Json& other) {
      return StringAt(other, "folder") == place.folder;
    });
    const std::string index = place.folder + "/index" + place.extension;
    return of_another || (!project_.files().Under(place.folder).empty() &&
                          !Contains(project_.Text(index), "by toolsweep"));
  }

  const Json& RuntimeOf(const std::string& app_name) {
    if (runtimes_.contains(app_name)) return runtimes_[app_name];
    const Json& app = App(app_name);
    RuntimePlace place = StarterOfApp(app).place(project_, app);
    while (IsTaken(place)) place.folder += "/toolsweep";
    const std::optional<std::string> checker =
        FolderThatChecksFormat(project_.files(), place.folder);
    return runtimes_[app_name] = {
               {"folder", place.folder},
               {"extension", place.extension},
               {"formatIgnore", checker ? Json(JoinPath(*checker, ".prettierignore")) : Json()},
               {"typings",
                place.extension == ".ts" ? TypingsOfApp(project_.files(), app) : Json::array()}};
  }

  RuntimeStart PlanStart(const std::string& app_name, const Json& tool,
                         const std::vector<Insertion>& markers) {
    const Json& runtime = RuntimeOf(app_name);
    StartRequest request{project_, App(app_name),
                         StringAt(runtime, "folder") + "/index" + StringAt(runtime, "extension")};
    RequireWritable(request.runtime_index);
    if (IsDeclarative(tool)) return {};
    for (const std::string& source : StringsAt(tool, "source")) {
      request.tool_files.insert(FileOfSource(source));
    }
    for (const Insertion& marker : markers) request.tool_files.insert(marker.path);
    return StarterOfApp(request.app).start(request);
  }

  void Accept(const std::vector<Insertion>& markers, const std::vector<Insertion>& start) {
    // A later batch could only put its attributes first, and the result must not depend on batches.
    for (auto marker = markers.rbegin(); marker != markers.rend(); ++marker) {
      if (!IsNew(*marker)) continue;
      // What is no attribute, such as an option of a helper's call, goes in as it is.
      if (!marker->text.starts_with(' ')) {
        new_starts_[marker->path].push_back(*marker);
        continue;
      }
      std::vector<std::string>& attributes = new_attributes_[{marker->path, marker->offset}];
      attributes.emplace(attributes.begin(), Trim(marker->text));
    }
    for (const Insertion& insertion : start) {
      if (IsNew(insertion)) new_starts_[insertion.path].push_back(insertion);
    }
  }

  bool IsNew(const Insertion& insertion) {
    read_.insert(insertion.path);
    return !insertion.present &&
           planned_.emplace(insertion.path, insertion.offset, insertion.text).second;
  }

  Project& project_;
  const Json& spec_;
  const std::vector<std::string> untouchable_;
  Json runtimes_;
  Rediscovery rediscovery_{project_};
  std::set<std::string> read_;
  std::set<std::tuple<std::string, std::size_t, std::string>> planned_;
  std::map<std::pair<std::string, std::size_t>, std::vector<std::string>> new_attributes_;
  std::map<std::string, std::vector<Insertion>> new_starts_;
};

}  // namespace

Json PlanEdits(Project& project, const Json& spec) {
  if (StringAt(spec, "task") == "bridge") return PlanBridgedDrives(project, spec);
  Planner planner(project, spec);
  Json tools = Json::array();
  for (const Json& wanted : spec.at("tools")) {
    tools.push_back(planner.PlanTool(wanted.at("app"), wanted.at("tool")));
  }
  return {{"tools", std::move(tools)},
          {"runtimes", planner.runtimes()},
          {"files", planner.PlanFiles()}};
}

}  // namespace toolsweep
