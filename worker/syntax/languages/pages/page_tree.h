// Plain pages and server templates become the same tree: the elements that the browser would get.
// What other files contribute is there as far as this file's controls need it. See page_notes.h.
#pragma once

#include "worker/syntax/language.h"

namespace toolsweep {

void AppendPage(TreeBuilder& builder, const SourceText& source);

}  // namespace toolsweep
