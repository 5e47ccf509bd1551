// From a phrase to the ids that a tool may take.
#include <algorithm>

#include "shards/tool_names.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/tools/naming.h"
#include "worker/inventory/tools/subject.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxPlacesOffered = 3;

bool IsLinkWord(std::string_view word) {
  static const NameSet kLinks = "in out up to from by as of with next previous first last more all";
  return kLinks.Has(word);
}

std::string JoinedId(const std::string& verb, const Words& object) {
  return object.empty() ? verb : verb + "_" + Join(object, "_");
}

/// Drops words until it fits, from the front of the object, since the last word is the noun.
std::string FittedId(const std::string& verb, Words object) {
  while (JoinedId(verb, object).size() > kMaxToolIdLength && !object.empty()) {
    const bool keeps_link = IsLinkWord(object.front()) && object.size() > 2;
    const auto next = object.erase(object.begin() + (keeps_link ? 1 : 0));
    if (next != object.end() && *next == "of") object.erase(next);
  }
  return JoinedId(verb, object).substr(0, kMaxToolIdLength);
}

/// Nothing may come between the verb and a link, as in "log in" and "add to cart". One signs in
/// with what a label names, but from a place.
Words QualifiedObject(const Phrase& phrase, const Words& qualifier, bool is_place) {
  Words object = phrase.object;
  if (object.empty() || !IsLinkWord(object.front())) return Qualified(qualifier, object);
  if (HasNoun(object, qualifier.back())) return object;
  const char* after_particle = is_place ? "from" : "with";
  object.emplace_back(object.back() == "in" || object.back() == "up" ? after_particle : "in");
  object.push_back(qualifier.back());
  return object;
}

}  // namespace

Words Qualified(const Words& qualifier, const Words& object) {
  const bool holds_noun = !object.empty() && HasNoun(qualifier, object.back());
  const Words& tail = holds_noun ? qualifier : object;
  Words words;
  for (const std::string& word : holds_noun ? object : qualifier) {
    if (!HasNoun(tail, word)) words.push_back(holds_noun ? word : Singular(word));
  }
  words.insert(words.end(), tail.begin(), tail.end());
  return words;
}

std::vector<std::string> CandidateIds(const Phrase& phrase, const std::vector<Words>& qualifiers,
                                      Node node) {
  std::vector<std::string> ids = {FittedId(phrase.verb, phrase.object)};
  // Cutting one down would only bring back the plain name, or a phrase without its start.
  const auto offer = [&](const Words& object) {
    const std::string id = JoinedId(phrase.verb, object);
    const bool is_new = std::find(ids.begin(), ids.end(), id) == ids.end();
    const bool only_differs_in_number = Singular(id) == Singular(ids.front());
    if (is_new && !only_differs_in_number && id.size() <= kMaxToolIdLength) ids.push_back(id);
  };
  std::vector<Words> all = qualifiers;
  std::vector<Words> places = PlacesAround(node);
  places.resize(std::min(places.size(), kMaxPlacesOffered));
  all.insert(all.end(), places.begin(), places.end());
  for (std::size_t at = 0; at < all.size(); ++at) {
    Words qualifier = WithoutViewWords(WithoutLayout(all[at]));
    static const NameSet kIdle =
        "save update edit change changed submit created deleted timer updated one old local "
        "current up in";
    std::erase_if(qualifier, [&](const std::string& word) {
      return word == phrase.verb || word == phrase.verb + "ing" || kIdle.Has(word);
    });
    if (!SaysNothing(qualifier)) offer(QualifiedObject(phrase, qualifier, at >= qualifiers.size()));
  }
  static const NameSet kParts = "list table row detail details section sidebar header menu card";
  const std::string part = FindWord(SplitWords(BaseName(node.file().path())), kParts);
  if (!part.empty() && !phrase.object.empty()) {
    Words placed = phrase.object;
    placed.insert(placed.end(), {"in", part == "section" || part == "detail" ? "details" : part});
    offer(placed);
  }
  return ids;
}

}  // namespace toolsweep
