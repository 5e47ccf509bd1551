// What an action's code and wording say that it does, for the gates to weigh.
#pragma once

#include <string>
#include <vector>

#include "worker/inventory/action.h"
#include "worker/inventory/words.h"

namespace toolsweep {

/// Some words, and where a person can find them.
struct Evidence {
  Words words;
  std::string origin;
  /// A person sees these words.
  bool is_shown = false;
  /// They describe a star, a subscription or the like, which "Remove" only takes back.
  bool is_of_toggle = false;
};

/// That of the code first, then what a person is shown.
std::vector<Evidence> EvidenceOf(const Action& action);

}  // namespace toolsweep
