// The elements that a page's scripts add to it: from markup in their strings, from client-side
// templates, and with `createElement`.
#pragma once

#include <string>
#include <string_view>

#include "worker/syntax/languages/pages/piece.h"

namespace toolsweep {

/// Text as long as the script, with the same lines, that holds only the markup in its strings. What
/// is computed becomes underscores.
std::string MarkupInScript(std::string_view script);

/// The same for the client-side templates of a page.
std::string MarkupInScriptTags(std::string_view page);

/// The elements in such text, as pieces of `use`. A row of a list is put into a loop.
Pieces ElementsOfScriptMarkup(const TemplateUse& use);

/// The controls that `document.createElement` makes in the script, if they get a class.
Pieces ElementsCreatedIn(std::string_view script, const TemplateUse& use);

/// A selector made of the element's constant id, classes or name. Empty if it has none of them.
std::string SelectorOfMadeElement(const Piece& element);

}  // namespace toolsweep
