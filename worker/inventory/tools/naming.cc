#include "worker/inventory/tools/naming.h"

#include <algorithm>
#include <utility>

#include "worker/inventory/tools/gate_words.h"
#include "worker/inventory/tools/subject.h"

namespace toolsweep {
namespace {

Phrase PhraseOfPlace(Node node) {
  Phrase place = ParsePhrase(NameOfPlace(node), false);
  const Words name = SplitWords(NameOfPlace(node));
  if (place.verb.empty() && name.size() > 1 && name.front() == "new") place.verb = "create";
  // After a verb, "card" or "menu" is the thing.
  if (Words thing = WithoutLayout(place.object); !thing.empty() || place.verb.empty())
    place.object = std::move(thing);
  return place;
}

bool IsEditingVerb(std::string_view verb) {
  static const NameSet kEditing = "update edit save set change toggle";
  return kEditing.Has(verb);
}

/// What the functions on the way to the effect are called.
std::vector<Phrase> PhrasesOfCalls(const Effect& effect) {
  static const NameSet kPlumbing =
      "request *Request fetch* get post put patch setItem removeItem setCookie handleSubmit "
      "onSubmit setValue setState setStoredValue *DragEnd *KeyDown *Storage*";
  // A hook that every form shares, such as `useUpdate`, says nothing about this one.
  static const NameSet kShared = "update create";
  std::vector<Phrase> named;
  for (const std::string& name : effect.names) {
    if (kPlumbing.Has(name) && !effect.Is(Effect::Kind::kData)) continue;
    Phrase phrase = ParsePhrase(name, false);
    if (!phrase.verb.empty() && (!phrase.object.empty() || !kShared.Has(phrase.verb)))
      named.push_back(std::move(phrase));
  }
  return named;
}

/// A verb that we do not know shows by starting both the label and a name in the code.
Phrase PhraseOfLabel(const Action& action) {
  Phrase phrase = ParseLabel(action.label);
  const Effect* main = action.trace.Main();
  const Words words = SplitWords(action.label);
  if (!phrase.verb.empty() || words.size() < 2 || main == nullptr || !action.control.IsPlainClick())
    return phrase;
  const auto starts_alike = [&](const std::string& name) {
    const Words of_code = SplitWords(name);
    return of_code.size() > 1 && of_code.front() == words.front();
  };
  if (std::ranges::none_of(main->names, starts_alike)) return phrase;
  return {words.front(), ObjectWords({words.begin() + 1, words.end()})};
}

/// Every description of the action that we have, the most trusted first.
std::vector<Phrase> PhrasesOf(const Action& action) {
  std::vector<Phrase> phrases = {PhraseOfLabel(action), ParseLabel(action.title)};
  const bool is_button = action.control.commit == Commit::kSubmit || action.control.IsPlainClick();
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
  const Phrase place = PhraseOfPlace(action.binding.node);
  if (const Effect* main = action.trace.Main(); main != nullptr && main->IsSignificant()) {
    for (Phrase& phrase : PhrasesOfCalls(*main)) phrases.push_back(std::move(phrase));
    if (action.control.commit == Commit::kSubmit && !IsVague(place.verb)) phrases.push_back(place);
    phrases.push_back(main->path.empty() ? PhraseOfProcedure(main->name) : PhraseOfRequest(*main));
  }
  if (IsCallbackName(action.binding.event) && !IsDomEvent(action.binding.event)) {
    phrases.push_back(ParsePhrase(
        action.binding.event.substr(action.binding.event.starts_with("on") ? 2 : 0), false));
  }
  phrases.push_back(place);
  phrases.insert(phrases.end(), nouns.begin(), nouns.end());
  return phrases;
}

/// A vague verb serves if it has an object, as in "Save profile"; else a precise one is sought.
Phrase FirstTellingPhrase(const Action& action, const std::vector<Phrase>& phrases) {
  static const NameSet kIdle = "submit confirm retry";
  const auto tells = [](const Phrase& phrase) {
    return !phrase.verb.empty() && !kIdle.Has(phrase.verb) &&
           (!IsVague(phrase.verb) || !SaysNothing(phrase.object));
  };
  const Phrase& label = phrases.front();
  if (kIdle.Has(label.verb) && !SaysNothing(label.object)) return label;
  if (Phrase title = ParseLabel(action.title);
      label.verb == "retry" && title.verb == "retry" && !SaysNothing(title.object))
    return title;
  if (const auto best = std::find_if(phrases.begin(), phrases.end(), tells); best != phrases.end())
    return *best;
  for (const Phrase& phrase : phrases) {
    if (!phrase.verb.empty() && (phrase.verb != "submit" || &phrase != &label)) return phrase;
  }
  return {action.control.commit == Commit::kSubmit ? "submit" : "update"};
}

/// What the other phrases, or failing those the place, say that `best` is done to.
Words ObjectFor(const Phrase& best, const std::vector<Phrase>& phrases, Node site) {
  const auto names_thing = [&](const Phrase& phrase) {
    return !SaysNothing(phrase.object) && phrase.object != Words{best.verb};
  };
  for (const Phrase& phrase : phrases) {
    if (phrase.verb == best.verb && names_thing(phrase)) return phrase.object;
  }
  Words subject = SubjectAround(site);
  // A control in the list of webhooks deletes one.
  static const NameSet kOfOne = "delete create";
  const bool is_of_one = kOfOne.Has(best.verb) && !HasWord(NameOfPlace(site), "bulk batch all");
  if (is_of_one && !subject.empty()) subject.back() = Singular(subject.back());
  // "Remove" that calls `setFields` in a document's form removes a field, not the document.
  const auto sets_parts = [](const Phrase& phrase) {
    return IsEditingVerb(phrase.verb) && phrase.object.size() == 1 &&
           HasNoun({"field", "item", "option", "entry"}, phrase.object.front());
  };
  if (const auto parts = std::find_if(phrases.begin(), phrases.end(), sets_parts);
      parts != phrases.end() && (best.verb == "remove" || best.verb == "delete"))
    return Qualified(subject, {Singular(parts->object.front())});
  const auto other = std::find_if(phrases.begin(), phrases.end(), names_thing);
  if (other == phrases.end() ||
      (other->verb.empty() && (!best.object.empty() || (is_of_one && !subject.empty()))))
    return subject;
  // "Delete" that updates a product deletes a part of it, and the place says which.
  const bool is_part = IsEditingVerb(other->verb) && !subject.empty() &&
                       (best.verb == "delete" || best.verb == "remove" || best.verb == "add");
  // "Accept" that joins a workspace accepts the workspace invitation.
  const bool says_more = subject.size() == 2 && subject.front() == other->object.back() &&
                         !IsEditingVerb(best.verb) && best.verb != "create";
  return is_part || says_more ? subject : other->object;
}

/// "more" and "all" go before the thing and "settings" after it; other weak words give way to it.
Words WithWeakWords(Words thing, const Words& weak) {
  static const NameSet kBefore = "all more selected";
  static const NameSet kAfter =
      "config* filter* option* preference* properties request selection setting*";
  if (thing.empty()) return weak;
  if (!weak.empty() && kAfter.Has(weak.back())) thing = Qualified(thing, {weak.back()});
  if (!weak.empty() && kBefore.Has(weak.front())) {
    thing.back() = Plural(thing.back());
    thing.insert(thing.begin(), weak.front());
  }
  return thing;
}

/// One procedure often serves many controls, and only what each one sets tells them apart.
void AddAttribute(const Action& action, Phrase& phrase) {
  const Phrase label = ParseLabel(action.label);
  const bool label_says_it = !SaysNothing(label.object) && IsEditingVerb(label.verb);
  if (!IsEditingVerb(phrase.verb) || label_says_it) return;
  Words attribute = AttributeSetBy(action);
  std::erase_if(attribute, [&](const std::string& word) { return HasNoun(phrase.object, word); });
  if (SaysNothing(attribute)) return;
  if (action.control.is_toggle) phrase.verb = "toggle";
  const bool is_filter = !phrase.object.empty() && Singular(phrase.object.back()) == "filter";
  while (!is_filter && !phrase.object.empty() && SaysNothing({phrase.object.back()}) &&
         phrase.object.back() != "item")
    phrase.object.pop_back();
  phrase.object.insert(phrase.object.end() - (is_filter ? 1 : 0), attribute.begin(),
                       attribute.end());
}

/// True for `UpdateBuildSettings` that calls `sites.update`: the place says which part of the site.
bool PlaceNamesPart(const Action& action, const Phrase& place, const Phrase& phrase) {
  if (phrase.verb != "update" || place.verb != "update" || phrase.object.size() != 1) return false;
  return !SaysNothing(place.object) && !HasNoun(place.object, phrase.object.front()) &&
         action.control.commit != Commit::kChange && ParseLabel(action.label).object.empty();
}

/// Whose attribute it is: the receiver of `functions.update`, else the subject of the place.
Words OwnerOf(const Action& action, const Words& attribute) {
  Words receiver = PhraseOfProcedure(action.trace.Main()->name).object;
  const bool is_owner = !SaysNothing(receiver) && !HasNoun(receiver, attribute.front());
  return is_owner ? receiver : SubjectAround(action.binding.node);
}

/// Makes the object say which thing, and which part of it.
void CompleteObject(const Action& action, const std::vector<Phrase>& phrases, Phrase& best) {
  const Node site = action.binding.node;
  const Phrase place = PhraseOfPlace(site);
  const Words label = ObjectWords(SplitWords(action.label));
  if (SaysNothing(best.object) && best.object != Words{"item"})
    best.object = WithWeakWords(ObjectFor(best, phrases, site), best.object);
  if (PlaceNamesPart(action, place, best)) best.object = Qualified(best.object, place.object);
  // A shared list's own command, which acts on whatever is ticked.
  if (SaysNothing(WithoutViewWords(best.object)) &&
      HasWord(NameOfPlace(site), "select selection") &&
      (best.verb == "delete" || best.verb == "remove") && !HasNoun(best.object, "filter"))
    best.object = {"selected", "items"};
  if (NamesOnlyAttribute(best.object))
    best.object = Qualified(OwnerOf(action, best.object), best.object);
  // A column's heading, in a table whose order the browser keeps.
  if (best.verb == "sort" && !SaysNothing(label) && !IsVerb(label.front()) &&
      !best.object.empty()) {
    best.object.emplace_back("by");
    best.object.insert(best.object.end(), label.begin(), label.end());
  }
  // "Light" and "Dark" both call `setTheme`, and only the label tells them apart.
  if (best.verb == "set" && action.control.IsPlainClick() && label.size() == 1 &&
      !IsVerb(label.front())) {
    best.object = Qualified(label, best.object);
  } else {
    AddAttribute(action, best);
  }
}

Phrase PhraseOfChange(const Action& action, const std::vector<Phrase>& phrases) {
  const Node site = action.binding.node;
  const Words label = ObjectWords(SplitWords(action.label));
  const bool flips = action.control.is_toggle || AttributeOf(site, "aria-pressed");
  if (flips && !SaysNothing(label) && !IsVerb(label.front())) {
    const bool shows_column = HasWord(BoundValueOf(site).source(), "column columns");
    return {"toggle", shows_column ? Qualified(label, {"column"}) : label};
  }
  // The app only remembers which tab is open.
  if (HasWord(site.text(), "tab tabs") && HasWord(action.binding.event, "change") &&
      action.trace.Find(Effect::Kind::kWrite) == nullptr)
    return {"switch", Qualified(SubjectAround(site), {"tab"})};
  Phrase best = FirstTellingPhrase(action, phrases);
  // "Confirm" in CancelOrderDialog cancels the order, even if it does so by updating a status.
  const Phrase place = PhraseOfPlace(site);
  if (phrases.front().verb == "confirm" && IsEditingVerb(best.verb) && !IsVague(place.verb) &&
      !IsEditingVerb(place.verb))
    best = place;
  if (GateOfForeignLabel(action.label) == "destructive" && best.verb != "remove")
    best.verb = "delete";
  // One procedure often serves many forms, and the component says which this is.
  if (best.verb == "update" && TagNoun(site) == "form" && ContentOf(site).empty()) {
    if (Words part = ParsePhrase(site.text(), false).object; !part.empty())
      best.object = std::move(part);
  }
  const bool takes_password = std::any_of(action.fields.begin(), action.fields.end(),
                                          [](const Field& field) { return field.is_secret; });
  if (best.verb == "login" || best.verb == "logout") return {best.verb};
  if (best.verb == "register" && takes_password) return {best.verb, {"account"}};
  // A form that both creates and edits has one label at rest, but its call site has one effect.
  if (best.verb == "update" && place.verb == "create" &&
      PhraseOfRequest(*action.trace.Main()).verb == "create")
    best.verb = "create";
  if (best.verb == "create" && place.verb != "create" &&
      action.trace.Main()->name.ends_with(".update"))
    best.verb = "update";
  const bool takes_file = action.fields.size() == 1 && action.fields[0].type == Field::Type::kFile;
  // A select that saves at once submits nothing that its user can see.
  if (best.verb == "submit" && action.control.commit == Commit::kChange) best.verb = "update";
  if (takes_file && IsEditingVerb(best.verb) && action.mutation == Mutation::kServer) {
    best.verb = "upload";
    if (best.object == Words{"file"}) best.object = Qualified(SubjectAround(site), best.object);
  }
  const auto clears_filters = [](std::string_view call) {
    return call.starts_with("clear") && HasWord(call, "filters");
  };
  if (best.object == Words{"all"} && std::ranges::any_of(action.trace.calls, clears_filters))
    return {best.verb, Qualified(SubjectAround(site), {"filters"})};
  CompleteObject(action, phrases, best);
  return best;
}

/// What may tell `best` from another action of the same name, the likeliest first.
std::vector<Words> QualifiersOf(const Action& action, const Phrase& best,
                                const std::vector<Phrase>& phrases) {
  std::vector<Words> qualifiers;
  // "Sign in with Google"
  if (const std::size_t with = action.label.find(" with "); with != std::string::npos)
    qualifiers.push_back(ObjectWords(SplitWords(action.label.substr(with + 5))));
  for (const Phrase& phrase : phrases) {
    if (phrase.verb == best.verb) qualifiers.push_back(phrase.object);
  }
  // "Google" or "Dark" on a button that makes a choice. Elsewhere such a label is any text nearby.
  static const NameSet kChoosing = "update change set toggle sign login download export share";
  const Phrase label = ParseLabel(action.label);
  if (label.verb.empty() && label.object.size() <= 2 && kChoosing.Has(best.verb))
    qualifiers.push_back(label.object);
  // What is done to "product variant" on the way is about this variant too.
  for (const Phrase& phrase : phrases) {
    const bool shares_noun = !best.object.empty() && HasNoun(phrase.object, best.object.back());
    if (!phrase.verb.empty() && shares_noun) qualifiers.push_back(phrase.object);
  }
  return qualifiers;
}

}  // namespace

Naming NameAction(const Action& action) {
  const std::vector<Phrase> phrases = PhrasesOf(action);
  Phrase best = action.trace.Changes() ? PhraseOfChange(action, phrases) : PhraseOfView(action);
  // "Upload & Save", "Sign" in `DocumentSigning`, or a function such as `addOrRemoveTags`.
  std::erase_if(best.object, [&](const std::string& word) {
    return word == best.verb || word == best.verb + "ing" ||
           (best.verb == "add" && word == "remove");
  });
  if (best.object.size() > 1 && best.object.back() == "meta") best.object.back() = "settings";
  if (IsVague(best.verb) && action.control.commit == Commit::kSubmit && best.object.empty())
    best.object = {"form"};

  std::vector<std::string> ids =
      CandidateIds(best, QualifiersOf(action, best, phrases), action.binding.node);
  if (best.verb == "update")
    ids.push_back(CandidateIds({"edit", best.object}, {}, action.binding.node).front());
  return {std::move(best), std::move(ids)};
}

}  // namespace toolsweep
