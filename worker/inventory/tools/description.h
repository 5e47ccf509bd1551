#pragma once

#include <string>

#include "worker/inventory/action.h"
#include "worker/inventory/tools/phrase.h"

namespace toolsweep {

/// A few sentences for an agent that has to choose among tools.
std::string DescribeAction(Context& context, const Action& action, const Phrase& phrase,
                           bool is_row);

/// " Part of: order details sidebar.", if that adds to what the phrase says; else empty.
std::string WhereItIs(Node node, const Phrase& phrase);

/// The phrase as the start of a sentence: "Create API key".
std::string Spoken(const Phrase& phrase);

}  // namespace toolsweep
