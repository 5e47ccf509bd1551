#pragma once

#include <vector>

#include "worker/syntax/markup_tree.h"

namespace toolsweep {

/// The interpolations, control flow blocks, `@let` statements and ICU messages of a template.
std::vector<Island> FindAngularIslands(TreeBuilder& builder, Span span);

/// The offset of the first of `stops` from `from` on that is outside the strings and brackets of a
/// template's expression, or of the bracket that closes one opened before; else the text's size.
std::size_t FindInAngularExpression(std::string_view text, std::size_t from,
                                    std::string_view stops);

}  // namespace toolsweep
