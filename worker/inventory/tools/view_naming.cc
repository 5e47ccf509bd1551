// Names for the actions that change what is shown and nothing else.
#include <algorithm>
#include <map>

#include "support/text.h"
#include "worker/inventory/tools/naming.h"
#include "worker/inventory/tools/subject.h"

namespace toolsweep {
namespace {

std::string ViewVerb(const Action& action) {
  static const NameSet kPaging = "previous prev next previous_page next_page first_page last_page";
  if (kPaging.Has(Join(SplitWords(action.label), "_"))) return "paginate";
  static const NameSet kOrders = "a_z z_a old_new new_old ascending descending";
  if (HasWord(action.label, kOrders)) return "sort";
  if (HasWord(action.label, "load_more show_more")) return "load";
  static const NameSet kVerbs =
      "search filter filters sort sorting order_by pagination paginator paginate set_page "
      "page_change next_page per_page page_size load_more download export refresh refetch reload";
  std::string text = action.label + " " + std::string(action.binding.event);
  for (const Field& field : action.fields) text += " " + field.placeholder + " " + field.param;
  for (const std::string_view call : action.trace.calls) {
    if (!Contains(call, "Params") && call != "filter") text.append(" ").append(call);
  }
  for (const Effect& effect : action.trace.effects) text += " " + effect.name;
  const bool turns_page = HasWord(text, "page") && !HasWord(action.binding.node.text(), "tabs tab");
  text.append(" ").append(action.binding.node.text()).append(" ");
  text.append(NameOfPlace(action.binding.node));
  const std::string word = FindWord(SplitWords(text), kVerbs);
  if (word == "load_more") return "load";
  if (Contains(word, "pag") || (word.empty() && turns_page)) return "paginate";
  if (word == "sorting" || word == "order_by") return "sort";
  if (word == "refetch" || word == "reload") return "refresh";
  if (word.empty()) return action.fields.empty() ? "load" : "filter";
  return word == "filters" ? "filter" : word;
}

/// What the label, the placeholder or a field says, if that has a verb.
Phrase PhraseShownByView(const Action& action) {
  std::vector<std::string_view> texts = {action.label};
  for (const Field& field : action.fields) {
    texts.insert(texts.end(), {field.placeholder, field.label});
  }
  Phrase best;
  for (const std::string_view text : texts) {
    Phrase phrase = ParsePhrase(text, true);
    // "Search by name or email" says how, not what.
    if (HasWord(text, "by or")) phrase.object.clear();
    if (IsVague(phrase.verb)) continue;
    if (!SaysNothing(phrase.object)) return phrase;
    if (best.verb.empty()) best = std::move(phrase);
  }
  return best;
}

Words SubjectOfView(const Action& action, std::string_view verb) {
  Words subject = SubjectAround(action.binding.node);
  const bool ends_in_order = !subject.empty() && subject.back() == "order";
  if (verb == "sort" && ends_in_order &&
      (subject.size() == 1 || HasWord(NameOfPlace(action.binding.node), "order_by")))
    subject.pop_back();
  const Effect* read = action.trace.Find(Effect::Kind::kRead);
  if (subject.empty() && read != nullptr) subject = PhraseOfRequest(*read).object;
  return subject;
}

/// For a control that serves whichever data it is given.
Words SubjectOfWidget(Node site) {
  return HasWord(site.file().path(), "table datagrid") ? Words{"table", "rows"} : Words{"results"};
}

/// The select beside a pager's buttons.
bool SetsPageSize(const Action& action) {
  static const NameSet kSize = "page_size per_page limit";
  const auto names_size = [](std::string_view name) { return HasWord(name, kSize); };
  return action.control.commit == Commit::kChange &&
         (names_size(action.label) || std::ranges::any_of(action.trace.calls, names_size));
}

Phrase PhraseOfPager(const Action& action, const Words& subject) {
  if (SetsPageSize(action)) return {"set", {subject.back(), "per", "page"}};
  static const NameSet kDirections = "first previous prev next last";
  const std::string direction = FindWord(SplitWords(action.label), kDirections);
  // A pager's callback serves all of its buttons, whichever lent the label.
  const bool is_one_button =
      IsDomEvent(action.binding.event) || HasWord(action.binding.event, kDirections);
  if (direction.empty() || !is_one_button) return {"paginate", subject};
  Words object = {direction == "prev" ? "previous" : direction, "page", "of"};
  const bool needs_kind = subject.size() > 1 && subject.back() == "data";
  object.insert(object.end(), subject.end() - (needs_kind ? 2 : 1), subject.end());
  return {"show", std::move(object)};
}

/// What the data is filtered or sorted by.
Words CriterionOf(const Action& action, const Words& subject) {
  const Phrase label = ParsePhrase(action.label, true);
  Words criterion = label.verb.empty() ? WithoutViewWords(label.object) : Words();
  if (SaysNothing(criterion)) criterion = WithoutViewWords(AttributeSetBy(action));
  std::erase_if(criterion, [&](const std::string& word) { return HasNoun(subject, word); });
  static const std::map<std::string, Words> kComparisons = {{"eq", {"value"}},
                                                            {"gt", {"minimum"}},
                                                            {"gte", {"minimum"}},
                                                            {"lt", {"maximum"}},
                                                            {"lte", {"maximum"}}};
  if (const auto found = kComparisons.find(Join(criterion, "_")); found != kComparisons.end())
    return found->second;
  static const NameSet kOfSorting = "order dir direction by order_by";
  return SaysNothing(criterion) || kOfSorting.Has(Join(criterion, "_")) ? Words() : criterion;
}

/// <FilterState> filters by state whatever the folder around it is about. Empty for other names.
Words ObjectOfFilterComponent(Node site) {
  if (!NameOfPlace(site).starts_with("Filter")) return {};
  const Words own = WithoutViewWords(SplitWords(NameOfPlace(site)));
  const Words by = NamesOnlyAttribute(own) ? own : SubjectAround(site);
  for (Words place : PlacesAround(site)) {
    place = WithoutViewWords(std::move(place));
    if (by.empty() || SaysNothing(place) || HasNoun(by, place.back())) continue;
    Words object = {Plural(place.back()), "by"};
    object.insert(object.end(), by.begin(), by.end());
    return object;
  }
  return {};
}

/// A tab, or a button that names what it shows. Without a verb if it is neither.
Phrase PhraseOfChoice(const Action& action, const Words& subject) {
  if (HasWord(action.binding.node.text(), "tabs")) return {"switch", Qualified(subject, {"tab"})};
  const Words label = ObjectWords(SplitWords(action.label));
  if (SaysNothing(label) || label.size() > 2) return {};
  return {"show", Qualified(subject, label)};
}

}  // namespace

Phrase PhraseOfView(const Action& action) {
  Phrase phrase = PhraseShownByView(action);
  if (!SaysNothing(phrase.object)) return phrase;
  static const NameSet kSelecting = "update add change toggle choose";
  if (phrase.verb.empty() || kSelecting.Has(phrase.verb)) phrase = {ViewVerb(action)};
  if (phrase.verb == "retry") phrase.verb = "reload";
  Words subject = SubjectOfView(action, phrase.verb);
  // "Template" or "CSV" on a button that downloads.
  if (const Phrase label = ParseLabel(action.label);
      phrase.verb == "download" && label.verb.empty() && label.object.size() == 1)
    return {phrase.verb, Qualified(subject, label.object)};
  static const NameSet kUndoing = "clear reset remove";
  if (kUndoing.Has(phrase.verb))
    return {phrase.verb,
            Qualified(subject, {phrase.object == Words{"filter"} ? "filter" : "filters"})};

  const bool wants_more = HasWord(action.label, "more");
  if (phrase.verb == "load" && phrase.object.empty() && !wants_more) {
    if (Phrase shown = PhraseOfChoice(action, subject); !shown.verb.empty()) return shown;
  }
  static const NameSet kOfMany = "search filter sort paginate";
  // The box at the top of a menu of filters.
  if (phrase.verb == "search" && HasWord(NameOfPlace(action.binding.node), "filters"))
    subject = Qualified(subject, {"filters"});
  if (subject.empty()) subject = SubjectOfWidget(action.binding.node);
  if (kOfMany.Has(phrase.verb) || wants_more) subject.back() = Plural(subject.back());
  if (phrase.verb == "paginate") return PhraseOfPager(action, subject);

  if (Words by_place =
          phrase.verb == "filter" ? ObjectOfFilterComponent(action.binding.node) : Words();
      !by_place.empty())
    return {"filter", std::move(by_place)};
  phrase.object = subject;
  if (wants_more) phrase.object.insert(phrase.object.begin(), "more");
  const bool has_criterion = phrase.verb == "filter" || phrase.verb == "sort";
  if (const Words by = has_criterion ? CriterionOf(action, subject) : Words(); !by.empty()) {
    phrase.object.emplace_back("by");
    phrase.object.insert(phrase.object.end(), by.begin(), by.end());
  }
  return phrase;
}

}  // namespace toolsweep
