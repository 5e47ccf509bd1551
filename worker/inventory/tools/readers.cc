#include "worker/inventory/tools/readers.h"

#include <fmt/format.h>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/tools/description.h"
#include "worker/inventory/tools/locators.h"
#include "worker/inventory/tools/markers.h"
#include "worker/inventory/tools/naming.h"
#include "worker/inventory/tools/rows.h"
#include "worker/inventory/tools/subject.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxNamedMembers = 6;
constexpr int kMaxLevelsAround = 3;

/// The thing in `visibleOrderIds`, `useGetOrdersQuery` or `OrderRow`; empty if it names none.
Words ThingNamedBy(std::string_view name) {
  static const NameSet kNoise =
      "all visible filtered sorted paginated paged displayed shown current active loaded fetched "
      "flat get find fetch ids idx index el elem node nodes edge edges obj object objects res "
      "response loader props model models memo ordered grouped key keys many infinite "
      "suspense swr value values state selector context lite raw typed initial formatted qs array "
      "arrays tree trees single prev source sources flattened mapped virtual stack box flex old "
      "fragment fragments grid sortable virtualizer item1 item2 searched";
  Words words = WithoutViewWords(WithoutLayout(ParsePhrase(name, false).object));
  std::erase_if(words, [](const std::string& word) { return kNoise.Has(word); });
  static const NameSet kCounted = "items records entry entries";
  while (words.size() > 1 && !kCounted.Has(words.back()) && SaysNothing({words.back()}))
    words.pop_back();
  // `CustomerGroupCustomers` lists customers.
  if (const Words all = WithoutLayout(SplitWords(ReplaceAll(name, "Section", "")));
      words.size() > 1 && !all.empty() && all.back() == words.front())
    words.push_back(all.back());
  if (words.size() > 1 && words.front() == "settings") words.erase(words.begin());
  // "inherited" or "unpinned" alone says which, not what.
  const bool is_adjective = words.size() == 1 && words[0].ends_with("ed") && words[0] != "feed";
  return SaysNothing(words) || is_adjective ? Words() : words;
}

/// A loop's variable is often cut short: `im`, `inv`.
bool IsAbbreviation(std::string_view name) {
  constexpr std::size_t kLongest = 3;
  static const NameSet kWords =
      "ad app bid bot bug car faq fee job log map pet pin run tag tax url";
  return name.size() <= kLongest && !kWords.Has(name);
}

/// `useOrders` in `const {data} = useOrders()`, and `orders` in `trpc.orders.list.useQuery()`.
Words ThingLoadedInto(Node data) {
  const Node root = ChainRoot(data);
  const Declaration* declared = root.file().Lookup(root.text(), root);
  const Node variable = declared != nullptr ? declared->node.Enclosing(Syntax::kVariable) : Node();
  if (!variable || !variable.first().Contains(declared->node)) return {};
  for (Node link = variable.child(1); link; link = link.first()) {
    static const NameSet kGeneric = "useState useMemo *Table useSelector useContext *LoaderData";
    if (link.Is(Syntax::kCall) && !kGeneric.Has(link.first().text())) continue;
    const bool is_name = link.Is(Syntax::kMember) || link.Is(Syntax::kIdentifier);
    if (!is_name || IsStandardMethod(link.text())) break;
    if (Words thing = ThingNamedBy(link.text()); !thing.empty()) return thing;
  }
  return {};
}

/// A component that others fill with any data says nothing by the folder that it lies in.
Words ThingOfPlace(Node element) {
  static const NameSet kOfFolder = "index.* page.* +page.* _index.* route.* list.* root.* show.*";
  const Words own = ThingNamedBy(NameOfPlace(element));
  const bool is_of_folder = own.empty() && kOfFolder.Has(BaseName(element.file().path()));
  return is_of_folder ? ThingNamedBy(Join(SubjectAround(element), " ")) : own;
}

Words ThingShownBy(const Display& display) {
  const Node data = display.data.Is(Syntax::kCall) ? display.data.first() : display.data;
  const bool is_rows = display.kind == Display::Kind::kRows;
  const Node item = display.element.Enclosing(Syntax::kFunction).first().first().first();
  // `top3` says which, and the loop's variable says what.
  if (const Words thing = ThingNamedBy(item.text());
      is_rows && !thing.empty() && data.text().find_first_of("0123456789") != std::string::npos)
    return Qualified(ThingNamedBy(data.text()), thing);
  for (const std::string_view name :
       {data.text(), is_rows && !IsAbbreviation(item.text()) ? item.text() : "",
        IsHost(display.element) || !is_rows ? "" : display.element.text()}) {
    if (Words thing = ThingNamedBy(name); !thing.empty()) return thing;
  }
  const Words place = ThingOfPlace(display.element);
  return place.empty() ? ThingLoadedInto(data) : place;
}

/// The element that a component gives last, which is its usual one.
Node RootElementOf(Node component) {
  const Node render = component.Find(Syntax::kFunction, "render");
  Node root = (render ? render : component).last();
  if (root.Is(Syntax::kBlock))
    root = root.last().Is(Syntax::kReturn) ? root.last().first() : Node();
  while (root.Is(Syntax::kElement) && root.text().empty()) {
    std::vector<Node> content = ContentOf(root);
    std::erase_if(content, [](Node node) { return IsDialog(node); });
    root = content.size() == 1 ? content.front() : Node();
  }
  return root.Is(Syntax::kElement) ? root : Node();
}

/// The element itself or, if nothing else renders that component, the root of what it renders.
std::optional<Locator> LocateWhole(Context& context, Node element) {
  // What a helper or a script makes takes no plain attribute.
  if (note::Has(element, note::kMarking) || note::Has(element, note::kMarkerName))
    return std::nullopt;
  for (int level = 0; element && !element.text().empty() && level < kMaxLevelsAround; ++level) {
    const std::optional<Rendering> inside = RenderingOf(context, {element});
    if (std::optional<Locator> locator = LocateElement(context, {element});
        locator && locator->marked == element && locator->literal.empty())
      return locator;
    const bool is_own = inside && context.SoleCallSite(inside->component) == element;
    element = is_own ? RootElementOf(inside->component) : Node();
  }
  return std::nullopt;
}

/// The nearest element around it that can take a marker.
std::optional<Locator> LocateAround(Context& context, Node element) {
  int levels = 0;
  for (Node node : Surroundings(context, element)) {
    if (node == element || !node.Is(Syntax::kElement) || node.text().empty()) continue;
    if (std::optional<Locator> locator = LocateWhole(context, node)) return locator;
    if (++levels == kMaxLevelsAround) break;
  }
  return std::nullopt;
}

std::string DescribeDisplay(const Display& display, const Phrase& phrase, bool by_row) {
  std::vector<std::string> members;
  for (const std::string& member : display.members) {
    const bool is_news =
        !SaysNothing({member}) && member != "row" && !HasNoun(phrase.object, member);
    if (member.size() > 1 && is_news && members.size() < kMaxNamedMembers)
      members.push_back(Join(SplitWords(member), " "));
  }
  const std::string with = members.empty() ? "" : fmt::format(", with {}", Join(members, ", "));
  const std::string_view what = display.kind == Display::Kind::kRecord
                                    ? "the details that the page shows"
                                : by_row ? "the key and text of each row that the page shows"
                                         : "the text of the list that the page shows";
  return fmt::format("{}: reads {}{}.{} Changes no data.", Spoken(phrase), what, with,
                     WhereItIs(display.element, phrase));
}

}  // namespace

std::optional<Reader> ReaderOf(Context& context, const Display& display,
                               std::string_view identity) {
  const bool is_record = display.kind == Display::Kind::kRecord;
  Phrase phrase{is_record ? "get" : "list", ThingShownBy(display)};
  if (phrase.object.empty()) return std::nullopt;
  // Most groups are only the way in which a page arranges something else.
  if (phrase.object.size() == 1 && HasNoun(phrase.object, "group") &&
      !HasWord(NameOfPlace(display.element), "group groups"))
    return std::nullopt;
  if (NamesOnlyAttribute(phrase.object) || phrase.object == Words{"summary"})
    phrase.object = Qualified(SubjectAround(display.element), phrase.object);
  if (phrase.object.size() > 1 && phrase.object.front() == "list")
    phrase.object.erase(phrase.object.begin());
  // What repeats is read by the tool of the outermost list.
  const Node outside = display.kind == Display::Kind::kRows
                           ? display.element.Enclosing(Syntax::kFunction).parent()
                           : display.element;
  if (RowRendererOf(context, outside) || IsTuckedAway(context, outside)) return std::nullopt;
  phrase.object.back() = (is_record ? Singular : Plural)(phrase.object.back());

  std::optional<Locator> locator = LocateWhole(context, display.element);
  const bool by_row = locator && display.kind == Display::Kind::kRows;
  if (!locator) locator = LocateAround(context, display.element);
  if (!locator) return std::nullopt;

  Reader reader{CandidateIds(phrase, {}, display.element),
                DescribeDisplay(display, phrase, by_row)};
  MarkerWriter writer(context, reader.ids.front(), identity);
  reader.drive = {{"read", writer.Selector(*locator, "", by_row)}};
  if (by_row) reader.drive["row"] = true;
  reader.markers = writer.markers();
  return reader;
}

}  // namespace toolsweep
