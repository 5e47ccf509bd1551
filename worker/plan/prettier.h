// Some apps fail their lint or build on code that Prettier would print otherwise.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"
#include "worker/plan/insertion.h"

namespace toolsweep {

struct PrintStyle {
  std::size_t width = 80;
  std::size_t indent = 2;
  bool uses_tabs = false;
};

inline constexpr std::string_view kPrettierIgnore = "<!-- prettier-ignore -->";

/// What the nearest Prettier configuration above `path` asks for, if there is one.
std::optional<PrintStyle> PrintStyleAt(const FileIndex& files, std::string_view path);

/// The nearest folder above `path` with a package script that fails on unformatted files.
std::optional<std::string> FolderThatChecksFormat(const FileIndex& files, std::string_view path);

/// Prettier breaks the tags of a template in ways that inserting cannot follow. So where `markers`
/// make a line of `text` too long, a comment above it has Prettier leave its element alone.
/// `exempt` receives the offsets of the markers in those lines.
std::vector<Insertion> ExemptLongLines(std::string_view text, const std::vector<Insertion>& markers,
                                       const PrintStyle& style, std::set<std::size_t>& exempt);

/// In characters, not bytes.
std::size_t Columns(std::string_view text);

}  // namespace toolsweep
