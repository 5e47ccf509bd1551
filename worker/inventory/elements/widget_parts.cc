#include "worker/inventory/elements/widget_parts.h"

#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {
namespace {

/// {"dropdown", "menu"} for `DropdownMenuContent`, `DropdownMenu.Trigger` and `DropdownMenu`.
Words FamilyOfPart(Node element) {
  static const NameSet kParts = "root trigger button content items panel options popup list";
  Words words = SplitWords(element.text());
  if (words.size() > 1 && kParts.Has(words.back())) words.pop_back();
  return words;
}

bool IsRootOfFamily(Node node, const Words& family) {
  if (!node.Is(Syntax::kElement) || FamilyOfPart(node) != family) return false;
  return TagNoun(node) == "root" || TagNoun(node) == family.back();
}

Node RootAround(Node part, const Words& family) {
  Node root = part.parent();
  while (root && !IsRootOfFamily(root, family)) root = root.parent();
  return root;
}

}  // namespace

std::string_view ButtonsOfWidget(Node element, std::string_view event) {
  static const NameSet kChanges =
      "onChange onValueChange onPage onPageChange onUpdatePage onUpdateModelValue onTabChange "
      "onCurrentChange onSelectedIndexChange onSelectedTabChange onSelectionChange";
  static const NameSet kPagers = "*Pagination *Paginator *Pager *Paginate Pagination.Root";
  static const NameSet kTabs = "*Tabs *TabGroup Tab.Group Tabs.Root TabsPrimitive.Root";
  static const NameSet kGroups = "*ToggleGroup *ToggleButtonGroup ToggleGroup*.Root *BtnToggle";
  if (IsHost(element) || !kChanges.Has(event)) return {};
  if (kPagers.Has(element.text())) return ":is(button, a)";
  if (kTabs.Has(element.text())) return R"([role="tab"])";
  return kGroups.Has(element.text()) ? ":is(button)" : "";
}

const NameSet* TableMethodsCausing(std::string_view option) {
  static const NameSet kPaging = "nextPage previousPage firstPage lastPage setPageIndex";
  static const NameSet kSorting = "toggleSorting getToggleSortingHandler";
  if (option == "onPaginationChange") return &kPaging;
  return option == "onSortingChange" ? &kSorting : nullptr;
}

bool IsTrigger(Node element) {
  static const NameSet kTriggers =
      "*Trigger *MenuButton *Menu.Button *PopoverButton *Popover.Button *DisclosureButton "
      "Disclosure.Button ComboboxButton Combobox.Button Menu.Target Popover.Target Dropdown.Toggle "
      "*DropdownToggle summary";
  static const NameSet kNotOpeners = "tooltip hover select tabs tab sidebar context";
  return element.Is(Syntax::kElement) && kTriggers.Has(element.text()) &&
         !HasWord(element.text(), kNotOpeners);
}

std::vector<Node> TriggersIn(Node root) {
  const Words family = FamilyOfPart(root);
  std::vector<Node> triggers;
  for (Node node : family.empty() ? Node().subtree() : root.subtree()) {
    if (!node.Is(Syntax::kElement) || node == root) continue;
    const std::string noun = TagNoun(node);
    if ((noun == "trigger" || noun == "button") && FamilyOfPart(node) == family &&
        RootAround(node, family) == root) {
      triggers.push_back(node);
    }
  }
  return triggers;
}

Node RootOfHiddenPart(Node part) {
  static const NameSet kHidden = "content items panel options popup";
  static const NameSet kFamilies =
      "menu popover dropdown combobox listbox disclosure collapsible dialog sheet drawer";
  if (!part.Is(Syntax::kElement) || !kHidden.Has(TagNoun(part))) return {};
  const Words family = FamilyOfPart(part);
  if (!kFamilies.Has(family.back()) || family.front() == "context") return {};
  if (const Node root = RootAround(part, family)) return root;
  // The content may be kept in a variable.
  Node only;
  for (Node node : ComponentAround(part).subtree()) {
    if (!IsRootOfFamily(node, family)) continue;
    if (only) return {};
    only = node;
  }
  return only;
}

bool ToleratesAttributes(Context& context, const Placed& placed) {
  static const NameSet kFragments =
      "Menu Listbox Combobox Disclosure Transition* Tab.Group Switch.Group";
  if (placed.element.text().ends_with("Fragment")) return false;
  if (!PackageOf(context, placed).starts_with("@headlessui/")) return true;
  return !kFragments.Has(placed.element.text()) || !ConstantProp(context, placed, "as").empty();
}

bool IsPortal(Node element) {
  static const NameSet kPortals = "teleport portal overlay";
  if (!element.Is(Syntax::kElement)) return false;
  // A language's own portal is lowered to a fragment, so only the source has its name.
  const std::string_view code = element.source();
  return IsDialog(element) || RootOfHiddenPart(element) ||
         HasWord(code.substr(0, code.find_first_of(" \t\r\n>")), kPortals);
}

}  // namespace toolsweep
