#include "coordinator/map/area_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "coordinator/map/grouping.h"
#include "support/paths.h"
#include "support/slug.h"

namespace toolsweep {
namespace {

/// An app beside the main one with no more files than this is a single area.
constexpr std::size_t kSmallAppFiles = 20;

/// Finds the area whose path is the most specific for a file.
class AreaLookup {
 public:
  explicit AreaLookup(const Json& areas) {
    std::size_t position = 0;
    for (const Json& area : areas) {
      // People also write "./src/cart" and "src/cart/**".
      for (const std::string& path : StringsAt(area, "paths")) {
        const bool is_glob = path.ends_with("/**") || path.ends_with("/*");
        by_path_.emplace(JoinPath("", is_glob ? DirName(path) : path), position);
      }
      ++position;
    }
  }

  std::optional<std::size_t> Find(std::string_view path) const {
    for (;; path = DirName(path)) {
      if (const auto found = by_path_.find(path); found != by_path_.end()) return found->second;
      if (path.empty()) return std::nullopt;
    }
  }

 private:
  std::map<std::string, std::size_t, std::less<>> by_path_;
};

struct NewArea {
  std::string id;
  std::string app;
  /// Each file's path, and the highest folder that the area may claim for it.
  std::vector<std::pair<std::string, std::string>> files;
};

class AreaMapper {
 public:
  explicit AreaMapper(const Json& known_areas) : known_(known_areas) {
    for (const Json& area : known_areas) ids_.insert(StringAt(area, "id"));
  }

  void AddApp(const AppSurvey& app, bool is_main) {
    std::vector<const Json*> files;
    for (const Json& file : Member(app.survey, "files")) {
      const std::string path = StringAt(file, "path");
      if (!seen_.insert(path).second) continue;
      if (known_.Find(path)) {
        NoteOwner(path, kSeveral);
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
        area.files.emplace_back(StringAt(*files[member], "path"), topics[member].folder);
        NoteOwner(area.files.back().first, areas_.size() - 1);
      }
    }
  }

  void AppendTo(Json& areas) const {
    for (const NewArea& area : areas_) {
      std::set<std::string> claims;
      for (const auto& [path, limit] : area.files) claims.insert(WidestClaim(path, limit));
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

  void NoteOwner(std::string_view path, std::size_t area) {
    for (path = DirName(path); !path.empty(); path = DirName(path)) {
      const auto [owner, is_new] = owner_of_folder_.try_emplace(std::string(path), area);
      if (!is_new && owner->second != area) owner->second = kSeveral;
    }
  }

  /// A folder is claimed only if no other area has a file in it, so paths never overlap.
  std::string WidestClaim(const std::string& path, const std::string& limit) const {
    std::string claim = path;
    for (std::string folder(DirName(path));
         !folder.empty() && IsWithin(folder, limit) && owner_of_folder_.at(folder) != kSeveral;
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
  AreaMapper mapper(areas);
  for (const AppSurvey& app : surveys) mapper.AddApp(app, &app == &surveys.front());
  mapper.AppendTo(areas);
  return areas;
}

std::vector<AreaWork> AssignFiles(const Json& areas, const std::vector<AppSurvey>& surveys) {
  std::vector<AreaWork> work;
  if (!areas.is_array()) return work;
  for (const Json& area : areas) work.push_back({StringAt(area, "id"), Json::array()});

  // A shared file's routes must be those of the app that its area names.
  const AreaLookup lookup(areas);
  std::map<std::string, std::pair<std::size_t, const Json*>> chosen;
  for (const AppSurvey& app : surveys) {
    for (const Json& file : Member(app.survey, "files")) {
      const std::string path = StringAt(file, "path");
      const std::optional<std::size_t> area = lookup.Find(path);
      if (area && (!chosen.contains(path) || StringAt(areas[*area], "app") == app.app_id)) {
        chosen[path] = {*area, &file};
      }
    }
  }
  for (const auto& [path, choice] : chosen) {
    const auto& [area, file] = choice;
    work[area].files.push_back(*file);
    const Json& bytes = Member(*file, "bytes");
    if (bytes.is_number()) work[area].bytes += bytes.get<std::uint64_t>();
  }
  return work;
}

}  // namespace toolsweep
