#include "worker/inventory/tools/subject.h"

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/tools/phrase.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxAttributeWords = 3;

Words WithoutWordsIn(Words words, const NameSet& table) {
  std::erase_if(words, [&](const std::string& word) { return table.Has(word); });
  return words;
}

/// In a component's name the same words may well be the app's own things.
bool NamesKindOfCode(std::string_view folder) {
  static const NameSet kFolders =
      "src apps components lib libs features feature pages routes layouts hooks tables menus "
      "dropdowns forms dialogs modals views screens scenes web packages frontend templates "
      "partials includes widgets helpers utils authenticated unauthenticated protected resources "
      "public static js misc primitives definitions plugins";
  const Words words = SplitWords(folder);
  return words.size() == 1 && kFolders.Has(words.front());
}

/// "GfAdminJobs" in admin-jobs.html is "AdminJobs": a project's prefix says nothing.
std::string_view WithoutPrefix(std::string_view name, std::string_view stem) {
  constexpr std::size_t kLongestPrefix = 3;
  const Words words = SplitWords(name);
  const Words of_file = SplitWords(stem);
  const bool has_prefix = words.size() > 1 && !of_file.empty() && words[1] == of_file[0] &&
                          words[0].size() <= kLongestPrefix && !IsVerb(words[0]) &&
                          words[0] != "new";
  return name.substr(has_prefix && IsCapitalised(name) ? words[0].size() : 0);
}

std::string_view StemOfFile(std::string_view path) {
  const std::string_view file = BaseName(path);
  return file.substr(0, file.find('.'));
}

/// The keys that carry new values, as opposed to those that address a record or set up a call.
void AddPayloadKeys(Node object, std::vector<std::string_view>& keys) {
  static const NameSet kEnvelopes = "data json body input payload variables values update params";
  static const NameSet kPlumbing =
      "id key slug method url headers type action intent signal replace scroll shallow token "
      "preventScrollReset replaceState keepFocus noScroll queryParamsHandling updateMask version "
      "revision";
  for (Node entry : object.children()) {
    const std::string_view key = entry.text();
    if (!entry.Is(Syntax::kProperty) || key.empty() || IsCallbackName(key)) continue;
    const Node value = entry.last();
    const Node inner = value.Is(Syntax::kCall) ? value.child(1) : value;
    if (kEnvelopes.Has(key)) {
      if (inner.Is(Syntax::kObject)) AddPayloadKeys(inner, keys);
      continue;
    }
    // `{folderId: folder.id}` says which folder; `{folderId: value}` moves something.
    const bool addresses = (key.ends_with("Id") || key.ends_with("_id") || key.ends_with("Slug")) &&
                           (value.text() == "id" || value.text() == key);
    if (!kPlumbing.Has(key) && !addresses) keys.push_back(key);
  }
}

std::vector<std::string_view> KeysSentBy(Node call) {
  std::vector<std::string_view> keys;
  for (Node argument = call.child(1); argument; argument = argument.next()) {
    if (argument.Is(Syntax::kObject)) AddPayloadKeys(argument, keys);
    // change("priority", value)
    const std::string_view text = argument.text();
    const bool is_constant =
        argument.Is(Syntax::kString) || (argument.Is(Syntax::kMember) && IsCapitalised(text));
    static const NameSet kMethods = "GET POST PUT PATCH DELETE get post put patch delete */* *.*";
    if (is_constant && argument.next() && !Contains(text, " ") && !kMethods.Has(text))
      keys.push_back(text);
  }
  return keys;
}

Words WordsOfAttribute(std::string_view name) {
  static const NameSet kNoise =
      "id ids html ref original is has should enable enabled new next selected current value val "
      "values input select dropdown picker switch toggle checkbox combobox custom option options "
      "button menu item on control";
  Words words = WithoutWordsIn(SplitWords(name), kNoise);
  return words.size() <= kMaxAttributeWords ? words : Words();
}

/// "status" for `<OrderStatusDropdown>`. Empty for any other kind of element.
Words AttributePickedBy(Node element) {
  static const NameSet kPickers = "dropdown picker select selector";
  const Words words = SplitWords(element.text());
  if (!element.Is(Syntax::kElement) || words.size() < 2 || !kPickers.Has(words.back())) return {};
  const Words picked = {words.end()[-2]};
  return NamesOnlyAttribute(picked) ? picked : Words();
}

}  // namespace

Words WithoutLayout(Words words) {
  static const NameSet kLayout =
      "app component common shared ui layout main general inner wrapper action actions row rows "
      "table card tab tabs menu dropdown combobox panel cell screen scene core base navbar nav "
      "sidebar header footer toolbar popover popup widget mobile desktop top bar default danger "
      "factory collapsible accordion switcher columns step1 step2 step3 step4 renderer "
      "autocomplete picker failure";
  static const Words kEmptyState = {"empty", "state"};
  const auto empty =
      std::search(words.begin(), words.end(), kEmptyState.begin(), kEmptyState.end());
  if (empty != words.end()) words.erase(empty, empty + std::ssize(kEmptyState));
  words = WithoutWordsIn(std::move(words), kLayout);
  // Elsewhere they are part of a noun, as in "price list prices".
  static const NameSet kEndings = "list detail details block blocks grid editor listing";
  while (!words.empty() && kEndings.Has(words.back())) words.pop_back();
  return words;
}

Words WithoutViewWords(Words words) {
  static const NameSet kViewWords =
      "filter filters search searchbar sort sorting pagination paginator input applied select "
      "filtering selection selector query param key value back multi debounced box results display";
  return WithoutWordsIn(std::move(words), kViewWords);
}

bool SaysNothing(const Words& words) {
  static const NameSet kWeak =
      "attribute batch operation action all auto automatically config configuration current detail "
      "entity entry everything field filter info input it item list more next none number one "
      "option pending preference property record request result saved selected selection setting "
      "string trigger them value";
  return std::all_of(words.begin(), words.end(),
                     [](const std::string& word) { return kWeak.Has(Singular(word)); });
}

bool NamesOnlyAttribute(const Words& words) {
  static const NameSet kAttributes =
      "body color date default description done draft event expire expiry icon layout limit method "
      "mode name permission position pref preview read rule runtime scope security size status "
      "text timeout title type unread visibility width";
  return words.size() == 1 && kAttributes.Has(Singular(words.front()));
}

std::string_view NameOfPlace(Node node) {
  const std::string_view name = NameOf(ComponentAround(node));
  const std::string_view stem = StemOfFile(node.file().path());
  return name.empty() ? stem : WithoutPrefix(name, stem);
}

std::vector<Words> PlacesAround(Node node) {
  const std::string& path = node.file().path();
  std::vector<std::string_view> names = {NameOfPlace(node), StemOfFile(path)};
  for (std::string_view folder = DirName(path); !folder.empty(); folder = DirName(folder)) {
    // Above these, folders are named after the app and not after its parts.
    if (BaseName(folder) == "src" || BaseName(folder) == "app") break;
    if (!NamesKindOfCode(BaseName(folder))) names.push_back(BaseName(folder));
  }
  std::vector<Words> places;
  for (const std::string_view name : names) {
    // A router's groups and parameters, such as "(all)" and "[id]", are not the app's own words.
    const std::string_view own = name.substr(0, name.find_first_of("([$"));
    Words words = WithoutLayout(ParsePhrase(own, false).object);
    // At the start of a name these are the app's things, as in `PageFilters`.
    static const NameSet kAlsoThings = "view page client service store";
    if (const Words all = SplitWords(own);
        all.size() > 1 && kAlsoThings.Has(all.front()) && SaysNothing(WithoutViewWords(words)))
      words = {all.front()};
    if (!words.empty() && std::find(places.begin(), places.end(), words) == places.end())
      places.push_back(std::move(words));
  }
  return places;
}

Words SubjectAround(Node node) {
  for (Words& place : PlacesAround(node)) {
    place = WithoutViewWords(std::move(place));
    if (SaysNothing(place) || NamesOnlyAttribute(place)) continue;
    static const NameSet kEndsNoun = "item entry fields";
    while (SaysNothing({place.back()}) && !kEndsNoun.Has(place.back())) place.pop_back();
    return place;
  }
  return {};
}

Words AttributeSetBy(const Action& action) {
  const Effect* main = action.trace.Main();
  if (main == nullptr || action.control.commit == Commit::kSubmit || action.fields.size() > 1)
    return {};
  for (Node call : main->trail) {
    // A hook that only notices the change is given its own options.
    if (&call.file() != &action.binding.node.file() || call.first().text().starts_with("use"))
      break;
    const std::vector<std::string_view> keys = KeysSentBy(call);
    if (keys.size() > 1) break;
    if (keys.size() == 1) return WordsOfAttribute(keys.front());
  }
  const Node control = action.binding.node;
  if (action.control.IsPlainClick()) return AttributePickedBy(control);
  const bool is_field = !action.fields.empty() && action.control.commit != Commit::kOther;
  for (const std::string_view name :
       {is_field ? action.fields.front().param : std::string_view(),
        AttributeOf(control, "name").first().text(), BoundValueOf(control).text()}) {
    if (Words words = WordsOfAttribute(name); !words.empty()) return words;
  }
  return AttributePickedBy(control);
}

}  // namespace toolsweep
