#include "worker/plan/plan.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "shards/tool.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/runtime_start.h"
#include "worker/plan/tag_layout.h"

namespace toolsweep {
namespace {

class Planner {
 public:
  Planner(Project& project, const Json& spec) : project_(project), spec_(spec) {}

  /// Tools may mark the same tag, such as a menu's button, whose layout depends on all of them.
  void NoteMarkers(const Json& tool) {
    try {
      for (const MarkerSite& site : SitesOf(tool)) {
        if (!site.present) new_attributes_[{site.path, site.offset}].insert(AttributeAt(site));
      }
    } catch (const Error&) {
      // PlanTool gives the refusal.
    }
  }

  Json PlanTool(const Json& tool) {
    try {
      static const RE2 webmcp_name("[A-Za-z0-9_.-]{1,128}");
      if (!RE2::FullMatch(IdOf(tool), webmcp_name)) {
        throw Error("a browser accepts only ids of letters, digits, `_`, `.` and `-`");
      }
      if (!Member(tool, "drive").is_object()) {
        throw Error("a person must wire it: {}",
                    StringAt(tool, "unwired", "the manifest has no `drive` for it"));
      }
      std::vector<Insertion> breaks;
      const std::vector<Insertion> markers = PlanMarkers(tool, breaks);
      return {{"markers", Record(markers)},
              {"breaks", Record(breaks)},
              {"start", Record(PlanStart(tool, markers))}};
    } catch (const Error& refusal) {
      return {{"refusal", refusal.what()}};
    }
  }

  const Json& hashes() const { return hashes_; }
  const Json& new_files() const { return new_files_; }

 private:
  std::string AttributeAt(const MarkerSite& site) {
    return MarkerText(site, project_.Load(site.path));
  }

  const Discovery& Rediscover(const Json& tool) {
    const std::string path = OwnFile(tool);
    auto [found, unread] = discoveries_.try_emplace(path);
    if (unread) {
      found->second =
          DiscoverIn(project_, spec_["app"], {{"path", path}, {"routes", Json::array()}});
    }
    for (const Discovery& discovery : found->second) {
      auto unchanged = [&](std::string_view key) {
        return Member(Member(tool, "analysed"), key) == Fingerprint(discovery.tool, key);
      };
      if (Member(discovery.tool, "identity") == Member(tool, "identity") && unchanged("drive") &&
          std::all_of(kContractKeys.begin(), kContractKeys.end(), unchanged)) {
        return discovery;
      }
    }
    throw Error("its action in {} has changed since it was approved. Run `toolsweep inventory`",
                path);
  }

  std::vector<MarkerSite> SitesOf(const Json& tool) {
    // Whoever wrote such a tool has pointed its `drive` at what the page already has.
    if (!IsAnalysed(tool)) return {};
    const std::string drive = CompactJson(Member(tool, "drive"));
    std::vector<MarkerSite> sites = Rediscover(tool).markers;
    std::erase_if(sites, [&](const MarkerSite& site) { return !Contains(drive, site.attribute); });
    return sites;
  }

  /// Adds the line breaks that the markers call for to `breaks`.
  std::vector<Insertion> PlanMarkers(const Json& tool, std::vector<Insertion>& breaks) {
    std::vector<Insertion> insertions;
    for (const MarkerSite& site : SitesOf(tool)) {
      std::string text = InLayoutAt(project_.Text(site.path), site.offset, AttributeAt(site), " ");
      if (!site.present) {
        const TagLayout layout = LayOutTag(project_.Load(site.path), site.offset,
                                           new_attributes_[{site.path, site.offset}],
                                           PrintStyleAt(project_.files(), site.path));
        text = layout.markers.at(AttributeAt(site));
        breaks.insert(breaks.end(), layout.breaks.begin(), layout.breaks.end());
      }
      insertions.push_back({site.path, site.offset, text, site.present});
    }
    return insertions;
  }

  /// A site of plain pages has no module that all of them load.
  std::set<std::string> EntriesFor(const Json& tool, const std::vector<Insertion>& markers) const {
    const std::string entry = StringAt(spec_["app"], "entry");
    if (!project_.files().Contains(entry)) {
      throw Error("the app's `entry` must name the module or page from which the runtime starts");
    }
    std::set<std::string> pages;
    if (project_.Load(entry).is_html()) {
      for (const std::string& source : StringsAt(tool, "source"))
        pages.insert(FileOfSource(source));
      for (const Insertion& marker : markers) pages.insert(marker.path);
      std::erase_if(pages, [&](const std::string& path) { return !project_.Load(path).is_html(); });
    }
    if (pages.empty()) pages.insert(entry);
    return pages;
  }

  std::vector<Insertion> PlanStart(const Json& tool, const std::vector<Insertion>& markers) {
    std::vector<Insertion> insertions;
    for (const std::string& path : EntriesFor(tool, markers)) {
      RuntimeStart start = PlanRuntimeStart(project_.Load(path), StringAt(spec_, "runtimeIndex"),
                                            StringAt(spec_["app"], "stack") == "next-app");
      insertions.insert(insertions.end(), start.insertions.begin(), start.insertions.end());
      new_files_.update(Json(start.new_files));
    }
    return insertions;
  }

  Json Record(const std::vector<Insertion>& insertions) {
    Json records = Json::array();
    for (const Insertion& insertion : insertions) {
      hashes_[insertion.path] = HashHex(project_.Text(insertion.path));
      records.push_back({{"path", insertion.path},
                         {"offset", insertion.offset},
                         {"text", insertion.text},
                         {"present", insertion.present}});
    }
    return records;
  }

  Project& project_;
  const Json& spec_;
  std::map<std::string, std::vector<Discovery>> discoveries_;
  std::map<std::pair<std::string, std::size_t>, std::set<std::string>> new_attributes_;
  Json hashes_ = Json::object();
  Json new_files_ = Json::object();
};

}  // namespace

Json PlanEdits(Project& project, const Json& spec) {
  Planner planner(project, spec);
  for (const Json& tool : spec.at("tools")) planner.NoteMarkers(tool);
  Json tools = Json::array();
  for (const Json& tool : spec.at("tools")) tools.push_back(planner.PlanTool(tool));
  return {{"tools", tools}, {"hashes", planner.hashes()}, {"newFiles", planner.new_files()}};
}

}  // namespace toolsweep
