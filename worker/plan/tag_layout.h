// A marker can make a line of JSX too long for Prettier. This breaks such a line as Prettier does,
// by inserting only.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "worker/plan/insertion.h"
#include "worker/plan/prettier.h"
#include "worker/syntax/source_file.h"

namespace toolsweep {

/// Adds `attributes`, in this order, to the tag whose name ends at `offset`: they, and any line
/// breaks and parentheses. Insertions at one offset stand in the order of the result.
std::vector<Insertion> LayOutTag(const SourceFile& file, std::size_t offset,
                                 const std::vector<std::string>& attributes,
                                 std::optional<PrintStyle> style);

}  // namespace toolsweep
