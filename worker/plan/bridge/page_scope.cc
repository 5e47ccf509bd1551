#include "worker/plan/bridge/page_scope.h"

#include <re2/re2.h>

#include "shards/bridged.h"
#include "shards/manifest.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/plan/bridge/app_files.h"

namespace toolsweep {
namespace {

/// As `location.href` spells it.
std::string PatternOfSegment(std::string_view segment) {
  if (segment.starts_with(':')) return "[^/?#]+";
  if (segment.starts_with('*')) return "[^?#]*";
  std::string pattern;
  for (const unsigned char byte : segment) {
    if (byte <= ' ' || byte > '~' || Contains("\"<>`{}", std::string(1, static_cast<char>(byte)))) {
      pattern += fmt::format("%{:02X}", byte);
      continue;
    }
    if (std::isalnum(byte) == 0 && byte != '-' && byte != '_') pattern += '\\';
    pattern += static_cast<char>(byte);
  }
  return pattern;
}

/// Hosts serve `about.html` as `/about` too, and `docs/index.html` as `/docs` and `/docs/`.
std::string PatternOfPath(std::string path) {
  static const RE2 kIndex(R"(/(?:index\.html?)?$)");
  static const RE2 kExtension(R"(\.html?$)");
  std::string_view ending = "/?";
  if (RE2::Replace(&path, kIndex, "")) {
    ending = R"((?:/(?:index(?:\.html?)?)?)?)";
  } else if (RE2::Replace(&path, kExtension, "")) {
    ending = R"((?:\.html?)?)";
  }
  std::string pattern;
  for (const std::string_view segment : Split(path, '/'))
    pattern.append("/").append(PatternOfSegment(segment));
  return pattern.append(ending);
}

/// A hash router's route is the path after `#`, and its first page needs no fragment at all.
std::string PatternOfRoute(const std::string& route) {
  const auto path_from = [&](std::size_t start) {
    return route.substr(start, route.find_first_of("?#", start) - start);
  };
  std::string page = PatternOfPath(path_from(0));
  const std::size_t hash = route.find("#/");
  if (hash == std::string::npos) return page;
  const std::string inner = path_from(hash + 1);
  return fmt::format(R"({}(?:\?[^#]*)?(?:#{}{}))", page, PatternOfPath(inner),
                     inner == "/" ? "|$" : "");
}

void AddWithImports(Project& project, const SourceFile& file, std::set<std::string_view>& scripts) {
  if (!scripts.insert(file.path()).second) return;
  for (const SourceFile* next : FilesLoadedBy(project, file))
    AddWithImports(project, *next, scripts);
}

}  // namespace

std::string PatternOfRoutes(const Json& app, const std::vector<std::string>& routes) {
  const std::string base = BasePathOf(app);
  std::vector<std::string> paths;
  paths.reserve(routes.size());
  for (const std::string& route : routes) paths.push_back(PatternOfRoute(base + route));
  return fmt::format("^[^/]+//[^/]+(?:{})(?:[?#]|$)", Join(paths, "|"));
}

StaticPages::StaticPages(Project& project, const Json& app) {
  // Anything less may be a piece that a script or the server puts into other pages.
  static const RE2 kWholePage(R"((?i)<(?:!doctype|html|body)[\s>])", RE2::Latin1);
  if (StringAt(app, "stack") != "static-html") return;
  for (const std::string& path : project.files().Under(RootOf(app))) {
    if (!IsHtmlPath(path) || !RE2::PartialMatch(project.Text(path), kWholePage)) continue;
    std::set<std::string_view>& scripts = scripts_by_page_[path];
    AddWithImports(project, project.Load(path), scripts);
    scripts_.insert(scripts.begin(), scripts.end());
  }
}

bool StaticPages::IsElsewhere(std::string_view path, std::string_view page) const {
  return IsPage(page) && scripts_.contains(path) && !scripts_by_page_.at(page).contains(path);
}

}  // namespace toolsweep
