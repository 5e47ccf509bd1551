#include "worker/inventory/elements/displays.h"

#include <algorithm>
#include <map>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/tools/marker_site.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxDisplaysPerFile = 4;
constexpr std::size_t kLeastMembersOfRecord = 3;

/// Parts of the page that steer it, or that are only there for a moment.
bool NamesFurniture(std::string_view name) {
  static const NameSet kWords =
      "nav navbar navigation sidebar breadcrumb* menu menus menubar dropdown select selector "
      "selection combobox autocomplete listbox picker popover tooltip command palette toolbar "
      "pagination pager paginator filter filters skeleton loader loading placeholder toast* "
      "dialog modal drawer sheet footer legend switcher stepper wizard onboarding editor chart "
      "diagram canvas suggestions hits avatar radio upsell toaster snackbar* flash_messages toc "
      "seekbar dropzone empty";
  static const NameSet kControls = "*Input *Field Input* input*";
  return HasWord(name, kWords) || kControls.Has(name);
}

/// What a loop runs over when it builds the page rather than showing data.
bool NamesScaffolding(std::string_view name) {
  static const NameSet kNouns =
      "action actions breadcrumbs buttons cells children choices colors columns crumbs days emojis "
      "errors features fields filters headers icons inputs keys languages locales months options "
      "parts providers routes sections segments shortcuts sizes slots steps suggestions tabs "
      "themes flashes headings toasts values variants warnings weeks Array range";
  const Words words = SplitWords(name);
  // `errorList` is `errors` by another name.
  if (words.size() > 1 && words.back() == "list" && kNouns.Has(words[words.size() - 2] + "s")) {
    return true;
  }
  static const NameSet kAnywhere = "errors error_messages validation_messages header_groups";
  return kNouns.Has(name) || HasWord(name, kAnywhere) ||
         (!words.empty() && kNouns.Has(words.back())) || NamesFurniture(name);
}

bool IsFurniture(Node element) {
  static const NameSet kClasses =
      "pagination breadcrumb breadcrumbs dropdown nav navbar tabs modal";
  const Node classes = AttributeOf(element, AttributeOf(element, "class") ? "class" : "className");
  return element.Is(Syntax::kElement) &&
         (NamesFurniture(element.text()) || HasWord(classes.first().text(), kClasses) ||
          AttributeOf(element, "aria-live"));
}

bool IsInPlainView(Node element) {
  for (Node node = element.parent(); node; node = node.parent()) {
    if (MapCallOf(node) || IsFurniture(node)) return false;
    // A function in an object renders a cell or a part of another component.
    if (node.Is(Syntax::kProperty) && !node.parent().Is(Syntax::kClass)) return false;
    if (IsComponent(node)) return !NamesFurniture(NameOf(node));
  }
  return true;
}

/// The list itself in `orders.filter(isOpen).slice(0, 5)` or `Object.values(orders ?? {})`.
Node ListBehind(Node expression) {
  static const NameSet kNarrowing = "filter slice sort toSorted reverse toReversed concat flat";
  static const NameSet kWrapping = "values entries from sortBy orderBy toJS";
  while (true) {
    const std::string_view name = expression.Is(Syntax::kCall) ? expression.first().text() : "";
    if (expression.Is(Syntax::kBinary)) {
      expression = expression.first();
    } else if (kNarrowing.Has(name) ||
               (expression.Is(Syntax::kArray) && expression.first().Is(Syntax::kSpread))) {
      expression = expression.first().first();
    } else if (kWrapping.Has(name) && expression.child(1)) {
      expression = expression.child(1);
    } else {
      return expression;
    }
  }
}

/// True unless the value is written down in the source.
bool IsLiveData(Context& context, Node expression) {
  const std::string_view root = ChainRoot(expression).text();
  const bool is_named = ChainRoot(expression).Is(Syntax::kThis) ||
                        (ChainRoot(expression).Is(Syntax::kIdentifier) && !IsCapitalised(root));
  if (!is_named) return false;
  bool is_live = false;
  ForEachOption(context.evaluator().Evaluate(expression), [&](const Value& value) {
    // A list that starts empty is filled later.
    const bool starts_empty = value.Is(Value::Kind::kArray) && value.operands.empty();
    const bool maps_constants = value.is_call && value.base != nullptr &&
                                value.base->self != nullptr && !value.base->self->operands.empty();
    is_live = is_live || starts_empty || (value.IsChain() && !maps_constants) ||
              value.Is(Value::Kind::kUndefined) || value.Is(Value::Kind::kInstance);
  });
  return is_live;
}

bool MentionsSecret(Node code) {
  static const NameSet kSecrets =
      "secret secrets token tokens password passwords passkey passkeys credential credentials "
      "api_key api_keys apikey apikeys private_key access_key ssh_key license_key recovery_codes "
      "backup_codes totp otp jwt card_number iban env";
  Node skipped;
  for (Node node : code.subtree()) {
    if (skipped.Contains(node)) continue;
    // What a handler or a hidden input holds is not shown, and a marker is named after a tool.
    if ((node.Is(Syntax::kAttribute) && IsCallbackName(node.text())) ||
        AttributeOf(node, "type").first().text() == "hidden") {
      skipped = node;
    } else if (!Contains(node.text(), "csrf") && !Contains(node.text(), kMarkerPrefix) &&
               HasWord(node.text(), kSecrets)) {
      return true;
    }
  }
  return HasWord(code.file().path(), kSecrets) || HasWord(NameOf(ComponentAround(code)), kSecrets);
}

/// Also looks into the components that it renders and the columns that it is given.
bool MayShowSecret(Context& context, const Display& display) {
  if (MentionsSecret(display.element) || MentionsSecret(display.data)) return true;
  if (display.kind == Display::Kind::kTable) return MentionsSecret(display.element.file().root());
  const std::string_view root = ChainRoot(display.data).text();
  for (Node node : display.element.subtree()) {
    const bool gets_data = node == display.element || Contains(node.first().next().source(), root);
    if (!node.Is(Syntax::kElement) || IsHost(node) || !gets_data) continue;
    const std::optional<Rendering> inside = RenderingOf(context, {node});
    if (inside && MentionsSecret(inside->component.last())) return true;
  }
  return false;
}

/// True for what stands between tags, or is handed to a component that only shows it.
bool IsShown(Node use) {
  static const NameSet kShowing = "value text title label subtitle description content date amount";
  Node node = use;
  for (; node && !node.parent().Is(Syntax::kElement); node = node.parent()) {
    const Node holder = node.parent();
    const bool decides =
        (holder.Is(Syntax::kConditional) || holder.text() == "&&") && holder.first() == node;
    if (decides || holder.Is(Syntax::kFunction)) return false;
  }
  if (!node || node.Is(Syntax::kSpread) || node.Is(Syntax::kTag)) return false;
  return !node.Is(Syntax::kAttribute) ||
         (kShowing.Has(node.text()) && !IsHost(node.parent()) && !IsInputElement(node.parent()));
}

void AddMember(std::vector<std::string>& members, Node member) {
  const std::string_view name = member.text();
  const bool is_method = member.parent().Is(Syntax::kCall) && member.parent().first() == member;
  if (name != "length" && !(is_method && IsStandardMethod(name)) &&
      std::find(members.begin(), members.end(), name) == members.end())
    members.emplace_back(name);
}

/// The element that a loop's callback gives, looking through fragments and conditions.
Node RowElementOf(Node callback) {
  Node row = callback.last();
  if (row.Is(Syntax::kBlock)) row = row.last().Is(Syntax::kReturn) ? row.last().first() : Node();
  while (row && (!row.Is(Syntax::kElement) || row.text().empty())) {
    const std::vector<Node> content =
        row.Is(Syntax::kElement) ? ContentOf(row) : std::vector<Node>();
    if (content.size() > 1) return row;
    const bool is_choice = row.Is(Syntax::kConditional) || row.Is(Syntax::kBinary);
    row = is_choice ? row.child(1) : content.empty() ? Node() : content.front();
  }
  return row;
}

/// Choices and decorations repeat too, but are no entries of a list.
bool LooksLikeRow(Node row) {
  static const NameSet kNot =
      "option optgroup th td col span img path svg meta link script style source button label "
      "avatar badge chip pill tag icon radio checkbox tab trigger route cell head field input "
      "marker line bar area dot column";
  return !kNot.Has(TagNoun(row)) && !NamesFurniture(row.text()) && !IsInputElement(row);
}

std::optional<Display> DisplayOfLoop(Context& context, Node callback) {
  const Node call = MapCallOf(callback);
  Display display{.element = RowElementOf(callback), .data = ListBehind(call.first().first())};
  const Node named = display.data.Is(Syntax::kCall) ? display.data.first() : display.data;
  if (!display.element || !LooksLikeRow(display.element) || NamesScaffolding(named.text()) ||
      !IsInPlainView(call) || call.parent().Is(Syntax::kAttribute)) {
    return std::nullopt;
  }
  const Node item = callback.first().first().first();
  bool hands_item_on = false;
  for (Node node : display.element.subtree()) {
    const Declaration* declared = DeclarationOf(node);
    if (declared == nullptr || !item.Contains(declared->node)) continue;
    const Node holder = node.parent();
    if (IsShown(node)) AddMember(display.members, holder.Is(Syntax::kMember) ? holder : node);
    const bool is_prop =
        holder.Is(Syntax::kSpread) || (holder.Is(Syntax::kAttribute) && holder.text() != "key");
    hands_item_on = hands_item_on || (is_prop && !IsHost(holder.parent()));
  }
  const bool shows_item = hands_item_on || !display.members.empty();
  return shows_item && IsLiveData(context, display.data) ? std::optional(display) : std::nullopt;
}

std::optional<Display> DisplayOfTable(Context& context, Node element) {
  static const NameSet kTables =
      "*Table *table *DataGrid *Datagrid DataList PaginatedList Virtuoso";
  static const NameSet kData = "data rows dataSource items value table query";
  if (!kTables.Has(element.text())) return std::nullopt;
  for (Node attribute : element.children()) {
    if (!attribute.Is(Syntax::kAttribute) || !kData.Has(attribute.text())) continue;
    const Node data = ListBehind(attribute.first());
    if (IsInPlainView(element) && IsLiveData(context, data))
      return Display{Display::Kind::kTable, element, data};
  }
  return std::nullopt;
}

/// The records of which a component shows several members outside any loop.
void AddRecords(Context& context, const SourceFile& file, std::vector<Display>& displays) {
  static const NameSet kNotRecords =
      "props t m i18n intl styles classes form field errors error theme config settings copy "
      "labels messages texts content item row column option state store env window this site meta";
  std::map<std::pair<std::uint32_t, std::string_view>, Display> records;
  for (Node node : file.root().subtree()) {
    const Node record = node.first();
    const bool is_plain = record.Is(Syntax::kIdentifier) || record.first().Is(Syntax::kThis) ||
                          (record.Is(Syntax::kMember) && kNotRecords.Has(record.first().text()));
    if (!node.Is(Syntax::kMember) || !is_plain || kNotRecords.Has(record.text()) || !IsShown(node))
      continue;
    const Node function = node.Enclosing(Syntax::kFunction);
    // A helper that renders, or a component called a row, serves a list.
    static const NameSet kEntries = "*Item *Row render*";
    if (!IsInPlainView(node) || FormAround(node) ||
        (kEntries.Has(NameOf(function)) && NameOf(function) != "render"))
      continue;
    Display& display = records[{function.index(), record.text()}];
    if (!display.data) display = {Display::Kind::kRecord, node.Enclosing(Syntax::kElement), record};
    while (display.element && !display.element.Contains(node))
      display.element = display.element.Enclosing(Syntax::kElement);
    AddMember(display.members, node);
  }
  for (auto& entry : records) {
    Display& display = entry.second;
    if (display.element && display.members.size() >= kLeastMembersOfRecord &&
        IsLiveData(context, display.data))
      displays.push_back(std::move(display));
  }
}

}  // namespace

bool IsTuckedAway(Context& context, Node node) {
  return std::ranges::any_of(Surroundings(context, node), [](Node around) {
    return IsFurniture(around) || (IsComponent(around) && NamesFurniture(NameOf(around)));
  });
}

std::vector<Display> FindDisplays(Context& context, const SourceFile& file) {
  std::vector<Display> displays;
  for (Node node : file.root().subtree()) {
    std::optional<Display> display;
    if (MapCallOf(node)) display = DisplayOfLoop(context, node);
    if (node.Is(Syntax::kElement)) display = DisplayOfTable(context, node);
    if (display) displays.push_back(std::move(*display));
  }
  AddRecords(context, file, displays);
  std::erase_if(displays, [&](const Display& display) {
    // What another template contributes is read as part of that one.
    return note::Has(display.element, note::kGuest) || MayShowSecret(context, display);
  });
  displays.resize(std::min(displays.size(), kMaxDisplaysPerFile));
  return displays;
}

}  // namespace toolsweep
