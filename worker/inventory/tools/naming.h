#pragma once

#include <string>
#include <vector>

#include "worker/inventory/action.h"
#include "worker/inventory/tools/phrase.h"

namespace toolsweep {

struct Naming {
  Phrase phrase;
  /// Best first; never empty.
  std::vector<std::string> ids;
};

/// From the UI's words where they say enough, else from the names in the code.
Naming NameAction(const Action& action);

/// One or two sentences for an agent that has to choose among tools.
std::string DescribeAction(const Action& action, const Phrase& phrase, bool is_row);

}  // namespace toolsweep
