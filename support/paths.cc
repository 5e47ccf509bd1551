#include "support/paths.h"

#include <algorithm>
#include <filesystem>

namespace toolsweep {

std::string_view DirName(std::string_view path) {
  std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view Extension(std::string_view path) {
  std::string_view name = BaseName(path);
  std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

bool IsHtmlPath(std::string_view path) { return path.ends_with(".html") || path.ends_with(".htm"); }

std::string JoinPath(std::string_view folder, std::string_view relative) {
  std::string joined;
  joined.reserve(folder.size() + relative.size() + 1);
  for (std::string_view path : {folder, relative}) {
    while (!path.empty()) {
      const std::string_view segment = path.substr(0, path.find('/'));
      path.remove_prefix(std::min(segment.size() + 1, path.size()));
      if (segment.empty() || segment == ".") continue;
      if (segment == ".." && !joined.empty() && BaseName(joined) != "..") {
        joined.resize(DirName(joined).size());
      } else {
        if (!joined.empty()) joined.push_back('/');
        joined.append(segment);
      }
    }
  }
  return joined;
}

bool IsWithin(std::string_view path, std::string_view folder) {
  if (folder.ends_with('/')) folder.remove_suffix(1);
  if (folder.empty() || folder == ".") return true;
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::string RelativePath(std::string_view folder, std::string_view path) {
  const std::filesystem::path root = "/";
  std::string relative = (root / path).lexically_relative(root / folder);
  return relative.starts_with("../") ? relative : "./" + relative;
}

void SortUniquePaths(std::vector<std::string>& paths) {
  if (!std::is_sorted(paths.begin(), paths.end())) std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

}  // namespace toolsweep
