#pragma once

#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// Appends the directives, imports, re-exports and types that a script starts with, and returns the
/// rest. They are a sixth of what tree-sitter would spend its time on, and need no grammar. The
/// head ends at the first statement that is anything else, or of which there is any doubt.
Span AppendHead(TreeBuilder& builder, Span script);

}  // namespace toolsweep
