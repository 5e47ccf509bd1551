// Turns JavaScript and TypeScript into nodes, whether it is a file or a part of a template.
#pragma once

#include <string_view>

#include "worker/syntax/parser.h"
#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// Appends the statements at `span`. If `masked` is given, it is parsed in place of those bytes,
/// and must be as long: a language blanks out its own additions to the syntax that way. Names and
/// strings always come from the source.
void AppendScript(TreeBuilder& builder, Span span, Grammar grammar, std::string_view masked = {});

/// Appends exactly one node: the TypeScript expression at `span`. One that does not parse becomes a
/// kOther and is noted as a syntax error.
void AppendExpression(TreeBuilder& builder, Span span, std::string_view masked = {});

/// Appends the kParameters for a list such as `{id}, index`, which may be empty.
void AppendParameters(TreeBuilder& builder, Span span);

}  // namespace toolsweep
