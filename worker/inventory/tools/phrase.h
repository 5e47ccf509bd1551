// Reads a verb and its object out of a label, a name or a request.
#pragma once

#include <string>
#include <string_view>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/words.h"

namespace toolsweep {

/// What an action does. Either part may be empty.
struct Phrase {
  std::string verb;
  Words object;
};

bool IsVerb(std::string_view word);
/// Says that a form is sent, not what that does.
bool IsVague(std::string_view verb);
std::string Singular(std::string noun);
std::string Plural(std::string noun);
/// In either number.
bool HasNoun(const Words& words, const std::string& noun);
/// The first few words that carry meaning, up to a preposition that starts another thought.
Words ObjectWords(const Words& words);

/// "useCreateOrder", "order.create" and "Create order" all give create + order.
Phrase ParsePhrase(std::string_view text, bool verb_comes_first);
/// What a control or a heading says: "Yes, delete it" and "Do you want to delete it?" give delete.
Phrase ParseLabel(std::string_view label);
/// DELETE /orders/:id gives delete + order.
Phrase PhraseOfRequest(const Effect& effect);
/// In "documents.reseal" the last name is the verb, even one that we do not know.
Phrase PhraseOfProcedure(std::string_view name);

}  // namespace toolsweep
