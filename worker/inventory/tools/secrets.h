// Keys and tokens that an app names in its own way, which no table of word pairs can list.
#pragma once

#include "worker/inventory/action.h"
#include "worker/inventory/words.h"

namespace toolsweep {

/// The first field that takes a key or token, as its name, label or widget tells; else null.
const Field* FieldForCredential(const Action& action);

/// True if all that is asked of a server is a token.
bool FetchesToken(const Trace& trace);

/// True if `words` say that a secret is replaced: `regenFeedToken`, or "regenerate" on a control
/// that stands beside the secret.
bool ReplacesSecret(const Words& words, Node control);

}  // namespace toolsweep
