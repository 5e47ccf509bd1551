#pragma once

#include <string>
#include <string_view>

#include "support/json_fwd.h"

// Tells a tool's control among those that a page shows, by words alone: before the gate no marker
// is in the code.

namespace toolsweep {

/// As templates/runtime/dom.ts folds what a page says.
std::string FoldCaption(std::string_view caption);

/// How far along the way to the tool `control` lies: 1 for what is pressed first, and so on up to
/// the action's own control. 0 if it is none of them. A control is an entry of a crawled page.
int DepthOfControl(const Json& tool, const Json& control);

/// Whether it is what is pressed first, even if the action's own control says the same.
bool IsFirstOpener(const Json& tool, const Json& control);

/// Whether its name is the tool's caption and more, as "Follow Ann" is. Too weak to tell roles by.
bool StartsWithCaption(const Json& tool, const Json& control);

/// The depth of the action's own control.
int FullDepth(const Json& tool);

/// It acts on one row of a list.
bool IsRowTool(const Json& tool);

}  // namespace toolsweep
