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

/// For an action that only searches, filters, sorts, pages or downloads.
Phrase PhraseOfView(const Action& action);

/// The phrase's own id, then ids that `qualifiers` and the places around `node` tell apart.
std::vector<std::string> CandidateIds(const Phrase& phrase, const std::vector<Words>& qualifiers,
                                      Node node);

/// "customer group" makes "group" into "customer group", and "product media" makes "product" into
/// "product media": a qualifier that holds the noun keeps its own order.
Words Qualified(const Words& qualifier, const Words& object);

}  // namespace toolsweep
