// Listeners that serve the elements inside the one that they are added to.
#pragma once

#include <string>
#include <vector>

#include "worker/inventory/elements/page_scripts.h"

namespace toolsweep {

/// The elements of `page` that the listener picks out, each with what runs for it. `containers` are
/// those that it is added to, or the page's root.
std::vector<Listener> DelegatedListeners(Evaluator& evaluator, const SourceFile& page,
                                         const std::vector<Node>& containers,
                                         const Listener& listener);

/// The elements that scripts add to the page and that the selector may mean, wherever they end up.
std::vector<Node> SelectScripted(const SourceFile& page, std::string_view selector);

}  // namespace toolsweep
