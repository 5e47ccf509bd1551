// One front end per language. Each appends what it parses to a TreeBuilder.
#pragma once

#include <cstdint>

#include "worker/syntax/parser.h"
#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// Appends the statements in the source's bytes [begin, end). The TSX grammar also reads
/// JavaScript, JSX and JSON.
void AppendScript(TreeBuilder& builder, std::uint32_t begin, std::uint32_t end, Grammar grammar);

/// Appends the page's elements. The statements of an inline script become the content of its
/// element, and an `on*` attribute's value becomes a function.
void AppendHtml(TreeBuilder& builder);

}  // namespace toolsweep
