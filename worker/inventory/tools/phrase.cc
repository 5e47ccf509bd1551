#include "worker/inventory/tools/phrase.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <vector>

#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxObjectWords = 4;

/// Verbs that are also the nouns of many apps: "create link", "comment form".
bool IsAlsoNoun(std::string_view word) {
  static const NameSet kNouns =
      "book claim comment empty favorite filter grant invite like link log post refund reply "
      "report request schedule share star switch test transfer vote";
  return kNouns.Has(word);
}

bool IsPlainVerb(std::string_view word) { return IsVerb(word) && !IsAlsoNoun(word); }

/// Verbs on a control. In code they are mostly states or plumbing: `isOpen`, `execute`.
bool IsVerbOfLabel(std::string_view word) {
  static const NameSet kVerbs =
      "collapse customize expand extend keep launch open preview reactivate rebuild "
      "recalculate reindex rerun rollback scan translate unban unhide unwatch watch";
  return IsVerb(word) || kVerbs.Has(word);
}

/// "Market data" is not "market", whereas `userData` is the user.
bool NamesKindOfData(std::string_view word) {
  static const NameSet kKinds = "*ical personal demo fake market raw sample test usage";
  return kKinds.Has(word);
}

/// "from cycle" in `removeIssueFromCycle`, which removes no issue. Empty if there is none.
Words ContainerIn(const Words& words) {
  const auto link = std::ranges::find(words, words.front() == "add" ? "to" : "from");
  if (link - words.begin() < 2 || words.end() - link != 2) return {};
  return {link, words.end()};
}

}  // namespace

bool IsVerb(std::string_view word) {
  static const NameSet kVerbs =
      "accept acknowledge activate add allocate apply approve archive assign attach authorize ban "
      "book buy cancel capture change check choose claim clear clone close comment complete "
      "confirm connect convert copy create deactivate decline delete demote deny deploy destroy "
      "detach detect disable discard disconnect dismiss distribute download duplicate edit empty "
      "enable exclude export favorite filter finish follow fulfill generate grant hide impersonate "
      "import insert install invite join leave like link load lock log login logout mark merge "
      "migrate move mute pause pay pin post print promote publish purge receive recover redeem "
      "redeploy refresh refund regenerate register reject reload remove rename renew reopen "
      "reorder replace reply report request resend reset resolve restart restore resume resync "
      "retry revert revoke rotate run save schedule search send set share show sign skip snooze "
      "sort star start stop submit subscribe suspend switch sync test toggle transfer unarchive "
      "unassign unblock unfavorite unfollow undo uninstall unlink unlock unmute unpin unpublish "
      "unshare unstar unsubscribe update upgrade upload upsert validate verify vote withdraw";
  return kVerbs.Has(word);
}

bool IsVague(std::string_view verb) {
  static const NameSet kVague = "submit confirm apply save set change finish run";
  return verb.empty() || kVague.Has(verb);
}

std::string Singular(std::string noun) {
  static const NameSet kSingular = "*us *sis alias analytics canvas dns news series sms tls";
  if (kSingular.Has(noun)) return noun;
  if (noun.ends_with("atuses")) noun.resize(noun.size() - 2);
  if (noun.ends_with("ies")) noun.replace(noun.size() - 3, 3, "y");
  if (noun.ends_with("sses") || noun.ends_with("ches") || noun.ends_with("xes"))
    noun.resize(noun.size() - 2);
  if (noun.ends_with('s') && !noun.ends_with("ss") && !kSingular.Has(noun)) noun.pop_back();
  return noun;
}

std::string Plural(std::string noun) {
  static const NameSet kUncounted =
      "*ing *ed *media inventory history people feedback all data metadata trash";
  static const NameSet kCounted =
      "booking building drawing finding holding listing mapping meeting posting ranking rating "
      "recording setting training feed";
  static const NameSet kHissing = "*ss *us *ch *sh *x";
  static const NameSet kAfterVowel = "*ay *ey *oy";
  if ((kUncounted.Has(noun) && !kCounted.Has(noun)) || Singular(noun) != noun ||
      (noun.ends_with('s') && !kHissing.Has(noun)))
    return noun;
  if (noun.ends_with('y') && !kAfterVowel.Has(noun)) return noun.replace(noun.size() - 1, 1, "ies");
  return noun + (kHissing.Has(noun) ? "es" : "s");
}

bool HasNoun(const Words& words, const std::string& noun) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return Singular(word) == Singular(noun); });
}

Words ObjectWords(const Words& words) {
  static const NameSet kFiller =
      "a an the this that your my our to of for in on as and or with is are you sure want now new "
      "here use handle handler async mutate mutation query btn http create fn submit click press "
      "change changes confirm form button dialog modal drawer page view component container root "
      "content section s sdk configure auth client service store admin trpc v1 v2 index tsx jsx "
      "html yes ok id by data local from rpc graphql php mailto ref please vue svelte erb it its "
      "again optimistic many debounced throttled reauth param params blob element elements "
      "callback impl internal route continue do not no be can re safely";
  static const NameSet kEndsObject = "from to for via into will when if because since so";
  Words object;
  for (const std::string& word : words) {
    if (word == "with" || (kEndsObject.Has(word) && !object.empty())) break;
    if (word == "and" && !object.empty()) break;
    if ((word == "hub" || word == "lab") && !object.empty() && object.back() == "git") {
      object.back() += word;
      continue;
    }
    const bool is_repeat = std::find(object.begin(), object.end(), word) != object.end();
    const bool is_noise =
        kFiller.Has(word) || word.size() == 1 || (word == "api" && words.size() == 1);
    const bool is_kind = word == "data" && !object.empty() && NamesKindOfData(object.back());
    if ((!is_noise || is_kind) && !is_repeat && object.size() < kMaxObjectWords)
      object.push_back(word);
  }
  return object;
}

Phrase ParsePhrase(std::string_view text, bool verb_comes_first) {
  Words words = SplitWords(text);
  // `onRulesUpdated` is about the rules.
  static const NameSet kReported = "changed found updated";
  if (!verb_comes_first && words.size() > 1 && kReported.Has(words.back())) words.pop_back();
  // `scheduleSave` saves no schedule.
  static const NameSet kDelaying = "schedule queue trigger defer";
  if (!verb_comes_first && words.size() > 1 && kDelaying.Has(words[0]) && words[1] == "save")
    words.erase(words.begin());
  auto verb = std::find_if(words.begin(), words.end(), IsPlainVerb);
  // `onAddFieldsAutoSave` saves.
  if (const auto saves = std::find(words.begin(), words.end(), "auto");
      !verb_comes_first && words.end() - saves > 1 && saves[1] == "save") {
    Words thing(words.begin(), saves);
    std::erase_if(thing, IsPlainVerb);
    return {"save", ObjectWords(thing)};
  }
  static const NameSet kMoments = "date dates time";
  if (verb != words.end() && *verb == "start" && !FindWord(words, kMoments).empty())
    return {"", ObjectWords(words)};
  if (verb_comes_first)
    verb = !words.empty() && IsVerbOfLabel(words.front()) ? words.begin() : words.end();
  if (verb == words.end()) return {"", ObjectWords(words)};
  Phrase phrase{*verb};
  static const NameSet kParticles = "in out up";
  if ((*verb == "sign" || *verb == "log") && verb + 1 != words.end() && kParticles.Has(verb[1])) {
    return {*verb, {verb[1]}};
  }
  // Of `createAndAddLabel`, the first thing done.
  if (words.end() - verb > 3 && verb[1] == "and" && IsVerb(verb[2]))
    words.erase(verb + 1, verb + 3);
  phrase.object = ObjectWords({verb + 1, words.end()});
  // `createOrUpdate`
  if (phrase.verb == "create" && !phrase.object.empty() && phrase.object.front() == "update") {
    phrase.verb = "save";
    phrase.object.erase(phrase.object.begin());
  }
  // "Add to cart" adds no cart.
  if (!phrase.object.empty() && (verb[1] == "to" || verb[1] == "from"))
    phrase.object.insert(phrase.object.begin(), verb[1]);
  if (const Words container = ContainerIn({verb, words.end()});
      !container.empty() && !phrase.object.empty() && (*verb == "add" || *verb == "remove")) {
    phrase.object.insert(phrase.object.end(), container.begin(), container.end());
    return phrase;
  }
  static const NameSet kTakingBack = "discard revert undo";
  if (phrase.object.empty() && kTakingBack.Has(*verb) && words.back() == "changes")
    return {*verb, {"changes"}};
  // What is layout in a component's name is a thing in "Delete view" and `createPage`.
  static const NameSet kAlsoThings = "view page client store service section index";
  const auto thing = std::find_if(verb + 1, words.end(),
                                  [](const std::string& word) { return kAlsoThings.Has(word); });
  if (thing != words.end() && (verb_comes_first || !IsCapitalised(text)) &&
      ObjectWords({verb + 1, thing}) == phrase.object && phrase.verb != "set")
    phrase.object.push_back(*thing);
  // What a label calls data is data, of whatever kind.
  if (!phrase.object.empty() && words.back() == "data" && words.end()[-2] == phrase.object.back() &&
      verb_comes_first)
    phrase.object.emplace_back("data");
  if (phrase.object.empty()) phrase.object = ObjectWords({words.begin(), verb});
  // In "groups.expenses.delete" each name is a collection, and the last is the one that counts.
  if (const auto parts = Split(text, '.'); parts.size() > 1 && parts.back() == phrase.verb) {
    phrase.object = ObjectWords(SplitWords(parts[parts.size() - 2]));
    if (!phrase.object.empty()) phrase.object.back() = Singular(phrase.object.back());
  }
  return phrase;
}

Phrase ParseLabel(std::string_view label) {
  static const RE2 kLeadIn(
      R"((?i)\W*(?:(?:yes|ok|i.{1,3}m sure|are you sure|do you|you|really|would you like|want to|)"
      R"(wish to|click (?:here )?to|permanently|force|quick|bulk)\b\W*)*)",
      RE2::Latin1);
  static const std::map<std::string, std::string, std::less<>> kVerbOfNoun = {
      {"cancellation", "cancel"}, {"deletion", "delete"}, {"deleting", "delete"},
      {"removal", "remove"},      {"creating", "create"}, {"saving", "save"},
      {"updating", "update"},     {"sending", "send"}};
  static const RE2 kRefusal(R"((?i)(?:not (?:right )?now|maybe later|no,? thanks|got it)\W*)",
                            RE2::Latin1);
  static const RE2 kDropZone(R"((?i)^(?:drag|drop)\b.*\bupload)", RE2::Latin1);
  if (RE2::FullMatch(label, kRefusal)) return {"dismiss", {"prompt"}};
  if (RE2::PartialMatch(label, kDropZone)) return {"upload", {"file"}};
  if (SplitWords(label) == Words{"make", "a", "copy"}) return {"duplicate"};
  re2::StringPiece rest(label);
  RE2::Consume(&rest, kLeadIn);
  // Only the first sentence, and of "Save and close" the first thing done.
  static const RE2 kSentence(R"((.*?)(?:[.?!:]\s|$))", RE2::Latin1);
  std::string sentence;
  RE2::Consume(&rest, kSentence, &sentence);
  Words words = SplitWords(ReplaceAll(sentence, "&", "and"));
  const bool has_second =
      words.size() > 1 && (kVerbOfNoun.contains(words[1]) || IsPlainVerb(words[1]));
  if (has_second && words[0] == "confirm") words.erase(words.begin());
  if (words.size() > 2 && words[1] == "and") words.erase(words.begin() + 1, words.begin() + 3);
  if (const auto verb = kVerbOfNoun.find(words.empty() ? "" : words[0]); verb != kVerbOfNoun.end())
    words[0] = verb->second;
  return ParsePhrase(Join(words, " "), true);
}

Phrase PhraseOfRequest(const Effect& effect) {
  Phrase phrase;
  const bool names_one = BaseName(effect.path).starts_with(':');
  if (effect.method == "POST") phrase.verb = names_one ? "update" : "create";
  if (effect.method == "PUT" || effect.method == "PATCH") phrase.verb = "update";
  if (effect.method == "DELETE") phrase.verb = "delete";
  for (const std::string_view segment : Split(effect.path, '/')) {
    const Words words =
        segment.starts_with(':') ? Words() : SplitWords(segment.substr(0, segment.find('.')));
    // In /articles/:slug/favorite a word that could be a noun is done to the article.
    const bool follows_id =
        effect.path.ends_with(segment) && BaseName(DirName(effect.path)).starts_with(':');
    if (words.size() == 1 && (IsPlainVerb(words.front()) ||
                              (follows_id && effect.method == "POST" && IsVerb(words.front())))) {
      phrase.verb = words.front();
    } else if (!ObjectWords(words).empty()) {
      phrase.object = ObjectWords(words);
    }
  }
  if (!phrase.object.empty() && !effect.Is(Effect::Kind::kRead)) {
    // A POST to /orders creates one; a POST to /contact creates no contact.
    const std::string noun = Singular(phrase.object.back());
    if (phrase.verb == "create" && noun == phrase.object.back() && !Contains(effect.path, "create"))
      phrase.verb = "submit";
    phrase.object.back() = noun;
  }
  return phrase;
}

Phrase PhraseOfProcedure(std::string_view name) {
  const std::vector<std::string_view> parts = Split(name, '.');
  const Words last = parts.size() > 1 ? SplitWords(parts.back()) : Words();
  if (last.size() != 1 || ObjectWords(last).empty()) return {};
  return {last.front(), ObjectWords(SplitWords(parts[parts.size() - 2]))};
}

}  // namespace toolsweep
