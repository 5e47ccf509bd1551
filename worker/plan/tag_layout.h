// Some builds fail on code that Prettier would print otherwise, and a marker can make a line too
// long for it. This breaks such a line as Prettier does, by inserting only.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"
#include "worker/plan/insertion.h"
#include "worker/syntax/source_file.h"

namespace toolsweep {

struct PrintStyle {
  std::size_t width = 80;
  std::size_t indent = 2;
  /// A tab cannot take the place of a space that is there, so no line can be broken.
  bool uses_tabs = false;
};

/// What the nearest Prettier configuration above `path` asks for. Nothing if there is none.
std::optional<PrintStyle> PrintStyleAt(const FileIndex& files, std::string_view path);

/// Adds `attributes`, in this order, to the tag whose name ends at `offset`: they, and any line
/// breaks and parentheses. Insertions at one offset stand in the order of the result.
std::vector<Insertion> LayOutTag(const SourceFile& file, std::size_t offset,
                                 const std::vector<std::string>& attributes,
                                 std::optional<PrintStyle> style);

}  // namespace toolsweep
