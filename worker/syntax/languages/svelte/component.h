#pragma once

#include "worker/syntax/language.h"
#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// Appends the imports, the module script, and then
/// `export default function Name({...declared props, ...$$props}) { script; return markup; }`.
void AppendSvelteComponent(TreeBuilder& builder, const SourceText& source);

}  // namespace toolsweep
