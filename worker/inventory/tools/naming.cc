#include "worker/inventory/tools/naming.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxIdLength = 30;
constexpr std::size_t kMaxObjectWords = 4;

bool IsVerb(std::string_view word) {
  static const NameSet kVerbs =
      "accept activate add allocate apply approve archive assign attach ban book buy cancel "
      "capture "
      "change check choose clear clone close comment complete confirm connect convert copy create "
      "deactivate decline delete deny deploy destroy detect disable disconnect dismiss distribute "
      "download "
      "duplicate edit enable export favorite filter finish follow generate hide import insert "
      "install "
      "invite join leave like link load lock log login logout mark merge move pay pin post print "
      "publish receive refresh refund regenerate register reject reload remove rename reopen "
      "reorder "
      "reply report request resend reset resolve restart restore resume retry revoke run save "
      "schedule "
      "search "
      "send set share show sign snooze sort star start stop submit subscribe switch sync toggle "
      "transfer "
      "unarchive unassign unfollow unlink unlock unpin unpublish unsubscribe update upgrade upload "
      "verify vote";
  return kVerbs.Has(word);
}

/// Verbs that are also the nouns of many apps: "create link", "comment form".
bool IsAlsoNoun(std::string_view word) {
  static const NameSet kNouns =
      "book comment favorite filter invite like link log post refund reply report request schedule "
      "star "
      "switch transfer vote";
  return kNouns.Has(word);
}

/// Says that a form is sent, not what that does.
bool IsVague(std::string_view verb) {
  static const NameSet kVague = "submit confirm apply save set change finish run";
  return verb.empty() || kVague.Has(verb);
}

Words ObjectWords(const Words& words) {
  static const NameSet kFiller =
      "a an the this that your my our to of for in on as and or with is are you sure want now new "
      "here "
      "use handle handler async mutate mutation fn submit click press change changes confirm form "
      "button dialog modal drawer page view component container root content section s sdk "
      "configure auth client service store admin trpc v1 v2 index tsx jsx html yes ok id by data "
      "local";
  Words object;
  for (const std::string& word : words) {
    const bool is_repeat = std::find(object.begin(), object.end(), word) != object.end();

    if (!kFiller.Has(word) && !is_repeat && object.size() < kMaxObjectWords) object.push_back(word);
  }
  return object;
}

/// "useCreateOrder", "orders.create" and "Create order" all give create + order(s).
Phrase ParsePhrase(std::string_view text, bool verb_comes_first) {
  Words words = SplitWords(text);
  auto verb = std::find_if(words.begin(), words.end(), [](const std::string& word) {
    return IsVerb(word) && !IsAlsoNoun(word);
  });
  if (verb_comes_first)
    verb = !words.empty() && IsVerb(words.front()) ? words.begin() : words.end();
  if (verb == words.end()) return {"", ObjectWords(words)};
  Phrase phrase{*verb};
  static const NameSet kParticles = "in out up";
  if ((*verb == "sign" || *verb == "log") && verb + 1 != words.end() && kParticles.Has(verb[1])) {
    return {*verb, {verb[1]}};
  }
  phrase.object = ObjectWords({verb + 1, words.end()});
  if (phrase.object.empty()) phrase.object = ObjectWords({words.begin(), verb});
  return phrase;
}

Phrase PhraseOfRequest(const Effect& effect) {
  Phrase phrase;
  if (effect.method == "POST") phrase.verb = "create";
  if (effect.method == "PUT" || effect.method == "PATCH") phrase.verb = "update";
  if (effect.method == "DELETE") phrase.verb = "delete";
  for (const std::string_view segment : Split(effect.path, '/')) {
    const Words words =
        segment.starts_with(':') ? Words() : SplitWords(segment.substr(0, segment.find('.')));
    if (words.size() == 1 && IsVerb(words.front()) && !IsAlsoNoun(words.front())) {
      phrase.verb = words.front();
    } else if (!ObjectWords(words).empty()) {
      phrase.object = ObjectWords(words);
    }
  }
  if (!phrase.object.empty() && !effect.Is(Effect::Kind::kRead)) {
    std::string& noun = phrase.object.back();
    if (noun.ends_with("ies")) noun.replace(noun.size() - 3, 3, "y");
    if (noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us")) noun.pop_back();
  }
  return phrase;
}

/// In "documents.reseal" the last name is the verb, even one that we do not know.
Phrase PhraseOfProcedure(std::string_view name) {
  const std::vector<std::string_view> parts = Split(name, '.');
  const Words last = parts.size() > 1 ? SplitWords(parts.back()) : Words();
  if (last.size() != 1 || ObjectWords(last).empty()) return {};
  return {last.front(), ObjectWords(SplitWords(parts[parts.size() - 2]))};
}

/// The component's name or, on a page without components, the file's.
Phrase PhraseOfPlace(Node node) {
  const std::string_view name = NameOf(ComponentAround(node));
  const std::string_view file = BaseName(node.file().path());
  return ParsePhrase(name.empty() ? file.substr(0, file.find('.')) : name, false);
}

/// Every description of the action that we have, the most trusted first.
std::vector<Phrase> PhrasesOf(const Action& action) {
  std::vector<Phrase> phrases = {ParsePhrase(action.label, true), ParsePhrase(action.title, true)};
  // Words without a verb are kept for last: they may be a sentence, or another language.
  std::vector<Phrase> nouns;
  for (Phrase& phrase : phrases) {
    if (phrase.verb.empty()) nouns.push_back(std::exchange(phrase, {}));
  }
  // A dialog's title describes its form or its confirmation, not every control in it.
  const bool concludes = action.control.commit == Commit::kSubmit || !phrases.front().verb.empty();
  if (!concludes) nouns.push_back(std::exchange(phrases.back(), {}));
  if (const Effect* main = action.trace.Main(); main != nullptr && main->IsSignificant()) {
    std::vector<Phrase> named;
    for (const std::string& name : main->names) {
      static const NameSet kPlumbing =
          "request *Request fetch* get post put patch setItem removeItem handleSubmit onSubmit";
      if (!kPlumbing.Has(name) || main->Is(Effect::Kind::kData))
        named.push_back(ParsePhrase(name, false));
    }
    std::erase_if(named, [](const Phrase& phrase) { return phrase.verb.empty(); });
    phrases.insert(phrases.end(), named.begin(), named.end());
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

Phrase PhraseOfView(const Action& action) {
  static const NameSet kViewWords =
      "filter filters search sort pagination bar header toolbar input dropdown applied list table";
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
    const Phrase labelled = ParsePhrase(field.label, true);
    if (labelled.verb == phrase.verb && !labelled.object.empty()) return labelled;
  }
  Words place = PhraseOfPlace(action.binding.node).object;
  std::erase_if(place, [](const std::string& word) { return kViewWords.Has(word); });
  phrase.object.insert(phrase.object.begin(), place.begin(), place.end());
  const Phrase label = ParsePhrase(action.label, true);
  if (label.verb.empty() && !label.object.empty() && label.object != place &&
      (phrase.verb == "filter" || phrase.verb == "sort")) {
    phrase.object.emplace_back("by");
    phrase.object.insert(phrase.object.end(), label.object.begin(), label.object.end());
  }
  if (phrase.object.empty()) phrase.object = {"results"};
  return phrase;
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
  if (best.verb.empty()) best.verb = action.control.commit == Commit::kSubmit ? "submit" : "update";
  if (phrases.front().verb == "submit" && !phrases.front().object.empty()) return phrases.front();
  // One procedure often serves many forms, and the component says which this is.
  const Node site = action.binding.node;
  if (best.verb == "update" && TagNoun(site) == "form" && ContentOf(site).empty()) {
    if (Words part = ParsePhrase(site.text(), false).object; !part.empty())
      best.object = std::move(part);
  }
  for (const bool same_verb : {true, false}) {
    for (const Phrase& phrase : phrases) {
      if (best.object.empty() && (!same_verb || phrase.verb == best.verb))
        best.object = phrase.object;
    }
  }
  return best;
}

/// Drops words until it fits, from the front of the object, since the last word is the noun.
std::string IdOf(const std::string& verb, Words object) {
  for (;; object.erase(object.begin())) {
    const std::string id = object.empty() ? verb : verb + "_" + Join(object, "_");
    if (id.size() <= kMaxIdLength) return id;
  }
}

Words Qualified(const Words& qualifier, const Words& object) {
  Words words;
  for (const std::string& word : qualifier) {
    if (std::find(object.begin(), object.end(), word) == object.end()) words.push_back(word);
  }
  words.insert(words.end(), object.begin(), object.end());
  return words;
}

std::string HowItIsDone(const Action& action) {
  const auto quoted = [](const std::string& text) {
    return text.empty() ? "" : fmt::format(" \"{}\"", text);
  };
  std::vector<std::string> fields;
  for (const Field& field : action.fields)
    fields.push_back(field.label.empty() ? field.param : field.label);
  const std::string filling =
      fields.empty() ? "" : fmt::format("fills in {} and ", Shorten(Join(fields, ", "), 120));
  const std::string place =
      action.title.empty() || action.title == action.label ? "" : " in" + quoted(action.title);
  switch (action.control.commit) {
    case Commit::kSubmit:
      return fmt::format("{}submits the{} form", filling,
                         quoted(action.title.empty() ? action.label : action.title));
    case Commit::kEnter:
      return filling + "presses Enter";
    case Commit::kChange:
      return fmt::format("sets {}{}", fields.front(), place);
    default:
      if (action.control.is_toggle)
        return fmt::format("flips the{} switch{}", quoted(action.label), place);
      return fmt::format("{}presses the{} control{}", filling, quoted(action.label), place);
  }
}

}  // namespace

Naming NameAction(const Action& action) {
  const std::vector<Phrase> phrases = PhrasesOf(action);
  Naming naming{action.trace.Changes() ? PhraseOfChange(action, phrases) : PhraseOfView(action)};
  const Phrase& best = naming.phrase;
  const auto offer = [&](const Words& object) {
    const std::string id = IdOf(best.verb, object);
    if (std::find(naming.ids.begin(), naming.ids.end(), id) == naming.ids.end())
      naming.ids.push_back(id);
  };
  offer(best.object);
  for (const Phrase& phrase : phrases) {
    if (phrase.verb == best.verb && !phrase.object.empty()) offer(phrase.object);
  }
  for (const Phrase& phrase : phrases) offer(Qualified(phrase.object, best.object));
  offer(Qualified(ObjectWords(SplitWords(BaseName(DirName(action.binding.node.file().path())))),
                  best.object));
  return naming;
}

std::string DescribeAction(const Action& action, const Phrase& phrase, bool is_row) {
  Words words = phrase.object;
  words.insert(words.begin(), phrase.verb);
  const std::string_view outcome =
      action.mutation == Mutation::kServer   ? "Changes data on the server."
      : action.mutation == Mutation::kClient ? "Changes data in this browser only."
                                             : "Changes no data.";
  return fmt::format("{}: {}{}. {}", Capitalise(Join(words, " ")), HowItIsDone(action),
                     is_row ? " for the row that `key` names" : "", outcome);
}

}  // namespace toolsweep
