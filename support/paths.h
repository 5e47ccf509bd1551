#pragma once

#include <string>
#include <string_view>
#include <vector>

// Paths relative to the root of a run: separated by "/", with "" for the root itself. Nothing
// here touches the disk.

namespace toolsweep {

std::string_view DirName(std::string_view path);
std::string_view BaseName(std::string_view path);

/// With its dot, or empty.
std::string_view Extension(std::string_view path);

bool IsHtmlPath(std::string_view path);

/// Resolves "." and "..". A result above the root starts with "..".
std::string JoinPath(std::string_view folder, std::string_view relative);

/// True if `path` is `folder` or lies in it. `folder` may be "", "." or end in "/".
bool IsWithin(std::string_view path, std::string_view folder);

/// How a file in `folder` names `path`: always starts with "./" or "../".
std::string RelativePath(std::string_view folder, std::string_view path);

/// Quick on a list that is in order already, as git's are.
void SortUniquePaths(std::vector<std::string>& paths);

}  // namespace toolsweep
