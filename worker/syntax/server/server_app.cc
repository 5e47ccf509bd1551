#include "worker/syntax/server/server_app.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "support/folder_role.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/lines.h"
#include "worker/syntax/server/frameworks/catalogue.h"

namespace toolsweep {
namespace {

/// "_form.html.erb" and "form" are both "form".
std::string_view TemplateStem(std::string_view path) {
  std::string_view name = BaseName(path);
  if (name.starts_with('_')) name.remove_prefix(1);
  return name.substr(0, name.find('.'));
}

bool EndsWithSegments(std::string_view path, std::string_view tail) {
  return tail.empty() || path == tail ||
         (path.ends_with(tail) && path[path.size() - tail.size() - 1] == '/');
}

std::ptrdiff_t SharedLength(std::string_view left, std::string_view right) {
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

std::string_view WithoutNamespace(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

/// How many fixed segments agree; -1 if the path does not fit the pattern.
int FitOfPath(std::string_view pattern, const std::vector<std::string_view>& segments) {
  const std::vector<std::string_view> expected = Split(pattern, '/');
  if (expected.size() != segments.size()) return -1;
  int fit = 0;
  for (std::size_t at = 0; at < segments.size(); ++at) {
    if (expected[at].starts_with(':')) continue;
    if (expected[at] != segments[at]) return -1;
    ++fit;
  }
  return fit;
}

}  // namespace

ServerApp::ServerApp(const FileIndex& files, ServerFolder folder)
    : files_(files), folder_(std::move(folder)) {
  for (const auto entry : kServerFrameworks) {
    if (entry().stack == folder_.stack) framework_ = &entry();
  }
  for (const std::string_view path : folder_.templates)
    templates_.emplace(TemplateStem(path), path);
  for (const std::string_view path : files.Under(folder_.root)) {
    const auto is_source = [](std::string_view name) {
      return RoleOfFolder(name) == FolderRole::kSource && name != "migrations";
    };
    if (std::ranges::all_of(Split(DirName(path.substr(folder_.root.size())), '/'), is_source)) {
      sources_.emplace(BaseName(path), path);
    }
  }
}

std::string_view ServerApp::Text(std::string_view path) {
  if (const auto known = texts_.find(path); known != texts_.end()) return known->second;
  std::string text = ReadHint(files_, path);
  if (std::optional<std::string> mended = WithLineFeeds(text)) text = std::move(*mended);
  return texts_.emplace(path, std::move(text)).first->second;
}

const ServerOutline& ServerApp::Outline(std::string_view path) {
  if (const auto known = outlines_.find(path); known != outlines_.end()) return known->second;
  return outlines_.emplace(path, ReadOutline(Text(path), framework_->code)).first->second;
}

std::vector<std::string_view> ServerApp::SourcesEndingIn(std::string_view suffix) const {
  std::vector<std::string_view> paths;
  for (const auto& [name, path] : sources_) {
    const bool is_test =
        Contains(name, "_test.") || name.starts_with("test_") || name == "tests.py";
    if (path.ends_with(suffix) && !is_test) paths.push_back(path);
  }
  std::ranges::sort(paths);
  return paths;
}

std::string_view ServerApp::FindSource(std::string_view tail, std::string_view from) const {
  std::string_view best;
  const auto rank = [&](std::string_view path) {
    return std::pair(SharedLength(path, from), -std::ssize(path));
  };
  for (auto [at, end] = sources_.equal_range(BaseName(tail)); at != end; ++at) {
    if (EndsWithSegments(at->second, tail) && (best.empty() || rank(at->second) > rank(best))) {
      best = at->second;
    }
  }
  return best;
}

std::string_view ServerApp::FindTemplate(std::string_view name, std::string_view from) const {
  const std::string whole =
      name.starts_with('.') ? JoinPath(DirName(from), name) : JoinPath("", name);
  const std::string_view folder = DirName(whole);
  const auto rank = [&](std::string_view path) {
    // Names count from the top of a folder of templates, except that Rails looks nearby first.
    const std::string_view above = DirName(path).substr(0, DirName(path).size() - folder.size());
    const bool is_top = above.ends_with("templates") || above.ends_with("templates/") ||
                        above.ends_with("views") || above.ends_with("views/");
    return std::tuple(BaseName(path) == BaseName(whole), is_top, SharedLength(DirName(path), from),
                      Contains(path, ".html"), BaseName(path)[0] == BaseName(whole)[0]);
  };
  std::string_view best;
  for (auto [at, end] = templates_.equal_range(TemplateStem(whole)); at != end; ++at) {
    const std::string_view path = at->second;
    if (path != from && !TemplateStem(path).empty() && EndsWithSegments(DirName(path), folder) &&
        (best.empty() || rank(path) > rank(best))) {
      best = path;
    }
  }
  return best;
}

const std::vector<ServerRoute>& ServerApp::routes() {
  if (!routes_) {
    routes_ = framework_->read_routes(*this);
    for (const ServerRoute& route : *routes_) {
      if (!route.name.empty()) routes_by_name_.emplace(WithoutNamespace(route.name), &route);
    }
  }
  return *routes_;
}

const ServerRoute* ServerApp::RouteNamed(std::string_view name, std::string_view method) {
  routes();
  const ServerRoute* best = nullptr;
  const auto rank = [&](const ServerRoute* route) {
    return std::pair(route->name == name, route->Answers(method));
  };
  for (auto [at, end] = routes_by_name_.equal_range(WithoutNamespace(name)); at != end; ++at) {
    if (best == nullptr || rank(at->second) > rank(best)) best = at->second;
  }
  return best;
}

const ServerRoute* ServerApp::RouteAt(std::string_view path, std::string_view method) {
  if (!path.starts_with('/')) return nullptr;
  const std::vector<std::string_view> segments =
      Split(path.substr(0, path.find_first_of("?#")), '/');
  const ServerRoute* best = nullptr;
  int best_fit = -1;
  for (const ServerRoute& route : routes()) {
    const int fit = route.Answers(method) ? FitOfPath(route.path, segments) : -1;
    if (fit > best_fit) best = &route;
    best_fit = std::max(best_fit, fit);
  }
  return best;
}

}  // namespace toolsweep
