#include "coordinator/map/area_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "coordinator/map/grouping.h"
#include "shards/manifest.h"
#include "support/paths.h"
#include "support/slug.h"

namespace toolsweep {
namespace {

/// An app beside the main one with no more files than this is a single area.
constexpr std::size_t kSmallAppFiles = 20;

/// A file outside its app is an action of each app that renders it, with that app's routes.
bool IsBorrowed(const Json& file) { return file.contains("package"); }

/// Finds the area whose path is the most specific for a file of an app.
class AreaLookup {
 public:
  AreaLookup(const Json& areas, const std::vector<AppSurvey>& surveys) {
    std::set<std::string> apps;
    for (const AppSurvey& survey : surveys) apps.insert(survey.app_id);
    main_app_ = surveys.empty() ? "" : surveys.front().app_id;
    std::size_t position = 0;
    for (const Json& area : areas) {
      const std::string app = StringAt(area, "app");
      for (const std::string& path : PathsOf(area))
        by_app_[apps.contains(app) ? app : main_app_].emplace(path, position);
      ++position;
    }
  }

  std::optional<std::size_t> Find(const std::string& app, const Json& file) const {
    const std::string path = StringAt(file, "path");
    const std::optional<std::size_t> own = FindAmong(app, path);
    // Another program knew of one app, and may have given it the files of all.
    return own || IsBorrowed(file) ? own : FindAmong(main_app_, path);
  }

 private:
  std::optional<std::size_t> FindAmong(const std::string& app, std::string_view path) const {
    const auto areas = by_app_.find(app);
    if (areas == by_app_.end()) return std::nullopt;
    for (;; path = DirName(path)) {
      if (const auto found = areas->second.find(path); found != areas->second.end())
        return found->second;
      if (path.empty()) return std::nullopt;
    }
  }

  std::string main_app_;
  std::map<std::string, std::map<std::string, std::size_t, std::less<>>> by_app_;
};

struct NewArea {
  std::string id;
  std::string app;
  /// Each file, and the highest folder that the area may claim for it.
  std::vector<std::pair<const Json*, std::string>> files;
};

class AreaMapper {
 public:
  AreaMapper(const Json& known_areas, const std::vector<AppSurvey>& surveys)
      : known_(known_areas, surveys) {
    for (const Json& area : known_areas) ids_.insert(StringAt(area, "id"));
  }

  void AddApp(const AppSurvey& app, bool is_main) {
    std::vector<const Json*> files;
    for (const Json& file : Member(app.survey, "files")) {
      if (!IsBorrowed(file) && !seen_.insert(StringAt(file, "path")).second) continue;
      if (known_.Find(app.app_id, file)) {
        NoteOwner(app.app_id, file, kSeveral);
      } else {
        files.push_back(&file);
      }
    }
    std::vector<Topic> topics = TopicsOf(app.survey, files);
    std::string app_name = Slug(app.app_id);
    if (app_name.empty()) app_name = "app";
    if (!is_main && files.size() <= kSmallAppFiles) {
      const std::string root = JoinPath("", StringAt(app.survey, "root"));
      for (Topic& topic : topics) {
        topic = {{app_name}, IsWithin(topic.folder, root) ? root : topic.folder, true};
      }
    }
    for (const auto& [name, members] : GroupByTopic(topics)) {
      const bool needs_app =
          !is_main && name != app_name && (ids_.contains(name) || name.starts_with(kSharedTopic));
      NewArea& area = areas_.emplace_back();
      std::string id = needs_app ? fmt::format("{}-{}", app_name, name) : name;
      if (!is_main && id == app_name && ids_.contains(id)) id += "-app";
      area.id = ClaimName(id, ids_);
      area.app = app.app_id;
      for (const std::size_t member : members) {
        area.files.emplace_back(files[member], topics[member].folder);
        NoteOwner(app.app_id, *files[member], areas_.size() - 1);
      }
    }
  }

  void AppendTo(Json& areas) const {
    for (const NewArea& area : areas_) {
      std::set<std::string> claims;
      for (const auto& [file, limit] : area.files)
        claims.insert(WidestClaim(area.app, *file, limit));
      std::vector<std::string> paths;
      for (const std::string& claim : claims) {
        if (paths.empty() || !IsWithin(claim, paths.back())) paths.push_back(claim);
      }
      areas.push_back(
          {{"id", area.id}, {"app", area.app}, {"paths", paths}, {"status", "pending"}});
    }
  }

 private:
  static constexpr std::size_t kSeveral = std::string::npos;

  /// Areas of different apps may cover the same borrowed files.
  static std::string FolderKey(const std::string& app, const Json& file, std::string_view folder) {
    return fmt::format("{}\n{}", IsBorrowed(file) ? app : "", folder);
  }

  void NoteOwner(const std::string& app, const Json& file, std::size_t area) {
    const std::string path = StringAt(file, "path");
    for (std::string_view folder = DirName(path); !folder.empty(); folder = DirName(folder)) {
      const auto [owner, is_new] = owner_of_folder_.try_emplace(FolderKey(app, file, folder), area);
      if (!is_new && owner->second != area) owner->second = kSeveral;
    }
  }

  /// A folder is claimed only if no other area has a file in it, so paths never overlap.
  std::string WidestClaim(const std::string& app, const Json& file,
                          const std::string& limit) const {
    std::string claim = StringAt(file, "path");
    for (std::string folder(DirName(claim));
         !folder.empty() && IsWithin(folder, limit) &&
         owner_of_folder_.at(FolderKey(app, file, folder)) != kSeveral;
         folder = std::string(DirName(folder))) {
      claim = folder + "/";
    }
    return claim;
  }

  AreaLookup known_;
  std::set<std::string> ids_;
  std::set<std::string> seen_;
  std::unordered_map<std::string, std::size_t> owner_of_folder_;
  std::vector<NewArea> areas_;
};

}  // namespace

Json MapAreas(const Json& known_areas, const std::vector<AppSurvey>& surveys) {
  Json areas = known_areas.is_array() ? known_areas : Json::array();
  AreaMapper mapper(areas, surveys);
  for (const AppSurvey& app : surveys) mapper.AddApp(app, &app == &surveys.front());
  mapper.AppendTo(areas);
  return areas;
}

std::vector<AreaWork> AssignFiles(const Json& areas, const std::vector<AppSurvey>& surveys) {
  std::vector<AreaWork> work;
  if (!areas.is_array()) return work;
  for (const Json& area : areas) work.push_back({StringAt(area, "id"), Json::array()});

  const AreaLookup lookup(areas, surveys);
  std::set<std::string> owned;
  for (const AppSurvey& app : surveys) {
    for (const Json& file : Member(app.survey, "files")) {
      const std::optional<std::size_t> area = lookup.Find(app.app_id, file);
      if (!area || (!IsBorrowed(file) && !owned.insert(StringAt(file, "path")).second)) continue;
      work[*area].files.push_back(file);
    }
  }
  return work;
}

}  // namespace toolsweep
