#include "worker/inventory/tools/naming.h"

#include <algorithm>
#include <utility>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/tools/gate_words.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxIdLength = 30;

/// Leaves out the words that tell how the code or the page is laid out.
Words WithoutLayout(Words words) {
  static const NameSet kLayout =
      "src app components common shared ui lib features pages routes layout layouts hooks main "
      "general inner wrapper action actions row table card tab menu dropdown combobox panel cell";
  std::erase_if(words, [](const std::string& word) { return kLayout.Has(word); });
  // Elsewhere it is part of a noun, as in "price list prices".
  if (!words.empty() && words.back() == "list") words.pop_back();
  return words;
}

/// The component's name or, on a page without components, the file's.
Phrase PhraseOfPlace(Node node) {
  const std::string_view name = NameOf(ComponentAround(node));
  const std::string_view file = BaseName(node.file().path());
  Phrase place = ParsePhrase(name.empty() ? file.substr(0, file.find('.')) : name, false);
  place.object = WithoutLayout(std::move(place.object));
  return place;
}

bool IsPlainClick(const Action& action) {
  return action.control.commit == Commit::kClick && !action.control.is_toggle;
}

/// Every description of the action that we have, the most trusted first.
std::vector<Phrase> PhrasesOf(const Action& action) {
  std::vector<Phrase> phrases = {ParsePhrase(action.label, true), ParsePhrase(action.title, true)};
  const bool is_button = action.control.commit == Commit::kSubmit || IsPlainClick(action);
  if (is_button && Words{"new"} == SplitWords(action.label.substr(0, action.label.find(' '))))
    phrases.front().verb = "create";
  // Words without a verb are kept for last: they may be a sentence, or another language.
  std::vector<Phrase> nouns;
  for (Phrase& phrase : phrases) {
    if (phrase.verb.empty()) nouns.push_back(std::exchange(phrase, {}));
  }
  // A dialog's title describes its form or its confirmation, not every control in it.
  const bool concludes = action.control.commit == Commit::kSubmit || !phrases.front().verb.empty();
  if (!concludes) nouns.push_back(std::exchange(phrases.back(), {}));
  if (const Effect* main = action.trace.Main(); main != nullptr && main->IsSignificant()) {
    // A hook that every form shares, such as `useUpdate`, says nothing about this one.
    static const NameSet kShared = "update create";
    std::vector<Phrase> named;
    for (const std::string& name : main->names) {
      static const NameSet kPlumbing =
          "request *Request fetch* get post put patch setItem removeItem setCookie handleSubmit "
          "onSubmit";
      if (!kPlumbing.Has(name) || main->Is(Effect::Kind::kData))
        named.push_back(ParsePhrase(name, false));
    }
    std::erase_if(named, [](const Phrase& phrase) {
      return phrase.verb.empty() || (phrase.object.empty() && kShared.Has(phrase.verb));
    });
    phrases.insert(phrases.end(), named.begin(), named.end());
    const Phrase place = PhraseOfPlace(action.binding.node);
    if (action.control.commit == Commit::kSubmit && !IsVague(place.verb)) phrases.push_back(place);
    phrases.push_back(main->path.empty() ? PhraseOfProcedure(main->name) : PhraseOfRequest(*main));
  }
  if (IsCallbackName(action.binding.event) && !IsDomEvent(action.binding.event)) {
    phrases.push_back(ParsePhrase(
        action.binding.event.substr(action.binding.event.starts_with("on") ? 2 : 0), false));
  }
  phrases.push_back(PhraseOfPlace(action.binding.node));
  phrases.insert(phrases.end(), nouns.begin(), nouns.end());
  return phrases;
}

std::string ViewVerb(const Action& action) {
  static const NameSet kVerbs =
      "search filter filters sort sorting order_by pagination page download export refresh refetch "
      "reload";
  std::string text = action.label + " " + std::string(action.binding.event);
  for (const Field& field : action.fields) text += " " + field.placeholder + " " + field.param;
  for (const std::string_view call : action.trace.calls) {
    if (!Contains(call, "Params") && call != "filter") text.append(" ").append(call);
  }
  text.append(" ").append(NameOf(ComponentAround(action.binding.node)));
  const std::string word = FindWord(SplitWords(text), kVerbs);
  if (word == "pagination" || word == "page") return "paginate";
  if (word == "sorting" || word == "order_by") return "sort";
  if (word == "refetch" || word == "reload") return "refresh";
  if (word.empty()) return action.fields.empty() ? "load" : "filter";
  return word == "filters" ? "filter" : word;
}

/// Leaves out the words that tell how data is selected, not which.
Words WithoutViewWords(Words words) {
  static const NameSet kViewWords =
      "filter filters search searchbar sort sorting pagination bar header toolbar input applied "
      "select query param key value back multi debounced";
  std::erase_if(words, [](const std::string& word) { return kViewWords.Has(word); });
  return words;
}

Phrase PhraseOfView(const Action& action) {
  Phrase phrase = ParsePhrase(action.label, true);
  if (phrase.verb.empty() && !action.fields.empty()) {
    const std::string& hint = action.fields.front().placeholder;
    phrase = ParsePhrase(hint, true);
    // "Search by name or email" says how, not what.
    if (HasWord(hint, "by or")) phrase.object.clear();
  }
  if (!IsVague(phrase.verb) && !phrase.object.empty()) return phrase;
  if (!IsVague(phrase.verb) && (phrase.verb == "clear" || phrase.verb == "reset"))
    phrase.object = {"filters"};
  if (IsVague(phrase.verb)) phrase = {ViewVerb(action)};
  for (const Field& field : action.fields) {
    Phrase labelled = ParsePhrase(field.label, true);
    if (labelled.verb == phrase.verb && !labelled.object.empty()) return labelled;
  }
  Words place = WithoutViewWords(PhraseOfPlace(action.binding.node).object);
  if (phrase.verb == "sort" && place == Words{"order"}) place.clear();
  const Words own_place = place;
  static const NameSet kOfMany = "search filter sort paginate";
  if (kOfMany.Has(phrase.verb) && !place.empty()) place.back() = Plural(place.back());
  phrase.object.insert(phrase.object.begin(), place.begin(), place.end());
  if (phrase.object.empty()) phrase.object = {"results"};
  Phrase label = ParsePhrase(action.label, true);
  label.object = WithoutViewWords(label.object);
  if (label.verb.empty() && !label.object.empty() && label.object != own_place &&
      label.object != place && (phrase.verb == "filter" || phrase.verb == "sort")) {
    phrase.object.emplace_back("by");
    phrase.object.insert(phrase.object.end(), label.object.begin(), label.object.end());
  }
  static const NameSet kDirections = "first previous prev next last";
  const std::string direction = FindWord(SplitWords(action.label), kDirections);
  if (phrase.verb == "paginate" && !direction.empty()) {
    phrase = {"show", {direction == "prev" ? "previous" : direction, "page"}};
    if (!place.empty()) phrase.object.insert(phrase.object.end(), {"of", place.back()});
  }
  return phrase;
}

/// "customer group" makes "group" into "customer group", and "product media" makes "product" into
/// "product media": a qualifier that holds the noun keeps its own order.
Words Qualified(const Words& qualifier, const Words& object) {
  const bool holds_noun = !object.empty() && HasNoun(qualifier, object.back());
  const Words& tail = holds_noun ? qualifier : object;
  Words words;
  for (const std::string& word : holds_noun ? object : qualifier) {
    if (!HasNoun(tail, word)) words.push_back(word);
  }
  words.insert(words.end(), tail.begin(), tail.end());
  return words;
}

/// Nothing may come between the verb and these, as in "log in" and "add to cart".
bool IsFixedExpression(const Phrase& phrase) {
  static const NameSet kParticles = "in out up to from next previous first last";
  return !phrase.object.empty() && kParticles.Has(phrase.object.front());
}

Phrase PhraseOfChange(const Action& action, const std::vector<Phrase>& phrases) {
  const Words label = ObjectWords(SplitWords(action.label));
  if (action.control.is_toggle || AttributeOf(action.binding.node, "aria-pressed")) {
    if (!label.empty() && !IsVerb(label.front())) return {"toggle", label};
  }
  // A vague verb serves if it has an object, as in "Save profile"; else a precise one is sought.
  Phrase best;
  for (const Phrase& phrase : phrases) {
    if (phrase.verb.empty() || phrase.verb == "submit" ||
        (IsVague(phrase.verb) && phrase.object.empty()))
      continue;
    best = phrase;
    break;
  }
  if (best.verb.empty() && phrases.front().verb == "save") best.verb = "save";
  if (GateOfForeignLabel(action.label) == "destructive" && best.verb != "remove")
    best.verb = "delete";
  if (best.verb.empty()) best.verb = action.control.commit == Commit::kSubmit ? "submit" : "update";
  if (phrases.front().verb == "submit" && !phrases.front().object.empty()) return phrases.front();
  // One procedure often serves many forms, and the component says which this is.
  const Node site = action.binding.node;
  if (best.verb == "update" && TagNoun(site) == "form" && ContentOf(site).empty()) {
    if (Words part = ParsePhrase(site.text(), false).object; !part.empty())
      best.object = std::move(part);
  }
  const bool takes_password = std::any_of(action.fields.begin(), action.fields.end(),
                                          [](const Field& field) { return field.is_secret; });
  if (best.verb == "login" || best.verb == "logout") return {best.verb};
  if (best.verb == "register" && takes_password) return {best.verb, {"account"}};
  // A form that both creates and edits has one label at rest, but its call site has one effect.
  const std::string& procedure = action.trace.Main()->name;
  if (best.verb == "create" && procedure.ends_with(".update")) best.verb = "update";
  for (const bool same_verb : {true, false}) {
    for (const Phrase& phrase : phrases) {
      if (best.object.empty() && phrase.object != Words{best.verb} &&
          (!same_verb || phrase.verb == best.verb))
        best.object = phrase.object;
    }
  }
  // "Light" and "Dark" both call `setTheme`, and only the label tells them apart.
  if (best.verb == "set" && IsPlainClick(action) && label.size() == 1 && !IsVerb(label.front()))
    best.object = Qualified(label, best.object);
  return best;
}

bool Fits(const std::string& verb, const Words& object) {
  return verb.size() + 1 + Join(object, "_").size() <= kMaxIdLength;
}

/// Drops words until it fits, from the front of the object, since the last word is the noun.
std::string IdOf(const std::string& verb, Words object) {
  for (;; object.erase(object.begin())) {
    std::string id = object.empty() ? verb : verb + "_" + Join(object, "_");
    if (id.size() <= kMaxIdLength) return id;
  }
}

}  // namespace

Naming NameAction(const Action& action) {
  const std::vector<Phrase> phrases = PhrasesOf(action);
  Naming naming{action.trace.Changes() ? PhraseOfChange(action, phrases) : PhraseOfView(action)};
  std::erase(naming.phrase.object, naming.phrase.verb);
  // From a function such as `addOrRemoveTags`.
  if (naming.phrase.verb == "add") std::erase(naming.phrase.object, "remove");
  if (IsVague(naming.phrase.verb) && action.control.commit == Commit::kSubmit &&
      naming.phrase.object.empty())
    naming.phrase.object = {"form"};
  const Phrase& best = naming.phrase;
  const auto offer = [&](const Words& object) {
    const std::string id = IdOf(best.verb, object);
    if (std::find(naming.ids.begin(), naming.ids.end(), id) == naming.ids.end())
      naming.ids.push_back(id);
  };
  offer(best.object);
  const auto offer_qualified = [&](Words qualifier) {
    qualifier = WithoutLayout(std::move(qualifier));
    if (!action.trace.Changes()) qualifier = WithoutViewWords(std::move(qualifier));
    std::erase_if(qualifier, [&](const std::string& word) {
      return word == best.verb || word == "edit" || word == "update" || word == "delete";
    });
    if (qualifier.empty()) return;
    Words object = Qualified(qualifier, best.object);
    if (IsFixedExpression(best)) {
      if (HasNoun(best.object, qualifier.back())) return;
      object = best.object;
      object.insert(object.end(), {"from", qualifier.back()});
    }
    // Cutting it down would only bring back the plain name, or a phrase without its start.
    if (Fits(best.verb, object)) offer(object);
  };
  for (const Phrase& phrase : phrases) {
    if (phrase.verb == best.verb && !phrase.object.empty()) offer(phrase.object);
  }
  for (const Phrase& phrase : phrases) offer_qualified(phrase.object);
  const std::string& path = action.binding.node.file().path();
  static const NameSet kLists = "list table row";
  static const NameSet kDetails = "detail details section";
  const bool is_listed = HasWord(BaseName(path), kLists);
  if (is_listed || HasWord(BaseName(path), kDetails)) {
    Words placed = best.object;
    placed.insert(placed.end(), {"in", is_listed ? "list" : "details"});
    if (!best.object.empty() && Fits(best.verb, placed)) offer(placed);
  }
  offer_qualified(ObjectWords(SplitWords(BaseName(DirName(path)))));
  if (best.verb == "update") naming.ids.push_back(IdOf("edit", best.object));
  return naming;
}

}  // namespace toolsweep
