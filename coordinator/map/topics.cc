#include "coordinator/map/topics.h"

#include <algorithm>
#include <set>

#include "support/json.h"
#include "support/paths.h"
#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

using NameList = std::vector<std::string>;
using NameSet = std::set<std::string, std::less<>>;

/// Folders whose sub-folders are features.
const NameSet kFeatureHolders = {"features", "feature", "modules", "domains", "routes",
                                 "pages",    "views",   "screens", "scenes",  "sections"};
/// Folders that say nothing about what is in them.
const NameSet kPlainFolders = {
    "src",       "app",        "apps", "core",    "client", "web",    "public", "components",
    "component", "containers", "js",   "scripts", "assets", "static", "index",  "frontend"};
/// Folders that sort by technique. What is in them may serve any feature.
const NameSet kTechniqueFolders = {
    "ui",     "common",  "shared",    "general",   "primitives", "lib",       "libs",
    "utils",  "helpers", "hooks",     "providers", "context",    "contexts",  "store",
    "stores", "layout",  "layouts",   "dialogs",   "modals",     "forms",     "tables",
    "inputs", "input",   "utilities", "atoms",     "molecules",  "organisms", "elements"};

/// Empty for a parameter, a group, and a prefix as short as the "t" of "/t/:team".
std::string NameOfSegment(std::string_view segment) {
  if (segment.empty() || Contains(":*$_([@", segment.substr(0, 1))) return "";
  const std::string name = Slug(segment.substr(0, segment.find('.')));
  return name.size() > 2 || name == "ui" ? name : "";
}

NameList NamesOfRoute(std::string_view route, const std::string& base) {
  NameList names;
  for (std::string_view segment : Split(route, '/')) {
    std::string name = NameOfSegment(segment);
    if (!name.empty() && name != base && name != "app") names.push_back(std::move(name));
  }
  return names;
}

/// The first segment of every route, if they all have the same: a base path.
std::string CommonBase(const Json& routes) {
  std::set<std::string> firsts;
  for (const Json& route : routes) {
    const std::string path = StringAt(route, "path");
    const std::vector<std::string_view> segments = Split(path, '/');
    firsts.insert(segments.empty() ? "" : NameOfSegment(segments[0]));
  }
  return routes.size() > 1 && firsts.size() == 1 ? *firsts.begin() : "";
}

class TopicFinder {
 public:
  explicit TopicFinder(const Json& survey)
      : root_(JoinPath("", StringAt(survey, "root"))), base_(CommonBase(Member(survey, "routes"))) {
    for (const Json& route : Member(survey, "routes")) {
      for (std::string& name : NamesOfRoute(StringAt(route, "path"), base_)) {
        route_names_.insert(std::move(name));
      }
    }
  }

  Topic Of(const Json& file) const {
    const std::string path = StringAt(file, "path");
    if (file.contains("package") || !IsWithin(path, root_)) {
      return OfPackageFile(path, StringAt(file, "package"));
    }
    Topic topic{.folder = std::string(DirName(path))};
    NameList techniques;
    std::string folder = root_;
    bool among_features = false;
    for (std::string_view segment : Split(DirName(path).substr(root_.size()), '/')) {
      folder = JoinPath(folder, segment);
      const std::string name = NameOfSegment(segment);
      const bool is_route = route_names_.contains(name);
      if (kFeatureHolders.contains(name) && !(is_route && LiesAmongFeatures(folder))) {
        among_features = true;
      } else if (kTechniqueFolders.contains(name) && !(is_route && among_features)) {
        if (topic.names.empty()) techniques.push_back(name);
      } else if (!name.empty() && !kPlainFolders.contains(name)) {
        if (topic.names.empty() && !techniques.empty() && !is_route) {
          techniques.push_back(name);
          continue;
        }
        if (topic.names.empty()) topic = {{}, folder, among_features || is_route};
        topic.names.push_back(name);
      }
    }

    NameList by_route = NamesSharedByRoutes(Member(file, "routes"));
    if (!by_route.empty() && topic.names.empty()) return {std::move(by_route), topic.folder, true};
    if (topic.names.size() == 1 && !by_route.empty() && by_route[0] == topic.names[0]) {
      topic.names = std::move(by_route);
    }
    if (topic.names.empty()) {
      topic.names = std::move(techniques);
      topic.names.insert(topic.names.begin(), std::string(kSharedTopic));
    }
    return topic;
  }

 private:
  /// "components/views" is the feature behind a route "/views"; "src/views" holds all pages.
  static bool LiesAmongFeatures(std::string_view folder) {
    const std::string_view above = BaseName(DirName(folder));
    return above != "src" && above != "app" && Contains(folder, "/");
  }

  static Topic OfPackageFile(const std::string& path, const std::string& package) {
    const std::string name = Slug(BaseName(package));
    Topic topic{{name.empty() ? std::string(kSharedTopic) : name}, package, true};
    if (package.empty()) topic.folder = DirName(path);
    const std::string_view inside =
        DirName(path).substr(std::min(package.size(), DirName(path).size()));
    for (std::string_view segment : Split(inside, '/')) {
      std::string part = NameOfSegment(segment);
      if (!part.empty() && !kPlainFolders.contains(part)) topic.names.push_back(std::move(part));
    }
    return topic;
  }

  NameList NamesSharedByRoutes(const Json& routes) const {
    std::optional<NameList> shared;
    for (const Json& route : routes) {
      const NameList names = NamesOfRoute(StringAt(route, "path"), base_);
      if (!shared) shared = names;
      shared->erase(std::ranges::mismatch(*shared, names).in1, shared->end());
    }
    return shared.value_or(NameList());
  }

  std::string root_;
  std::string base_;
  NameSet route_names_;
};

}  // namespace

std::vector<Topic> TopicsOf(const Json& survey, const std::vector<const Json*>& files) {
  const TopicFinder finder(survey);
  std::vector<Topic> topics;
  topics.reserve(files.size());
  for (const Json* file : files) {
    Topic& topic = topics.emplace_back(finder.Of(*file));
    // In a large flat folder, the first words of the files' names are all there is to go by.
    const std::string name = NameOfSegment(BaseName(StringAt(*file, "path")));
    const std::string word = name.substr(0, name.find('-'));
    if (word.size() > 3 && word != "index" && word != "root" && word != "page") {
      topic.names.push_back(word);
    }
  }
  return topics;
}

}  // namespace toolsweep
