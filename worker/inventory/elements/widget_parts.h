// What we know of the widgets that libraries render, whose insides are not in the repository.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/inventory/elements/markup.h"

namespace toolsweep {

/// A selector for the buttons of a pager or a row of tabs, any of which causes `event`. Empty for
/// other widgets.
std::string_view ButtonsOfWidget(Node element, std::string_view event);

/// The methods of a headless table that end in a call of its option `option`; null if none do.
const NameSet* TableMethodsCausing(std::string_view option);

/// A part that opens a menu, a dialog or a list of options.
bool IsTrigger(Node element);

/// The parts of a widget that open its list, given its root. Several are alternatives.
std::vector<Node> TriggersIn(Node root);

/// The root of the widget whose hidden content `part` is, as `Menu` is of `Menu.Items`.
Node RootOfHiddenPart(Node part);

/// False for a root that renders no element and throws if it is given an attribute.
bool ToleratesAttributes(Context& context, const Placed& placed);

/// True if what is inside the element is shown elsewhere in the page.
bool IsPortal(Node element);

}  // namespace toolsweep
