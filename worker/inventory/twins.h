// One action that a file offers through several controls, as for wide and narrow screens.
#pragma once

#include <string>
#include <vector>

#include "worker/inventory/action.h"
#include "worker/inventory/inventory.h"

namespace toolsweep {

/// The code's names and constants, which formatting and our own markers do not change.
void AppendTokens(Node node, std::string& tokens);

/// Joins the tools whose handlers, name, gate and contract are all the same. `discoveries` has one
/// entry for each action. A joined tool cites each of its controls among its first sources.
void MergeTwins(const std::vector<Action>& actions, std::vector<Discovery>& discoveries);

}  // namespace toolsweep
