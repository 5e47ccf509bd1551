#include "worker/syntax/languages/angular/widgets.h"

#include <algorithm>

#include "support/text.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

constexpr AngularWidget kAngularWidgets[] = {
    {"mat-slide-toggle", "Switch", "[role=switch]"},
    {"p-inputswitch p-toggleswitch p-toggle-switch", "Switch", "input"},
    {"nz-switch", "Switch", "button"},
    {"ion-toggle p-togglebutton", "Switch"},
    {"mat-checkbox p-checkbox", "Checkbox", "input"},
    {"mat-radio-group mat-button-toggle-group ion-radio-group nz-radio-group", "RadioGroup"},
    {"p-selectbutton ion-segment mat-chip-listbox", "RadioGroup"},
    {"mat-radio-button ion-radio", "Radio"},
    {"mat-option ng-option nz-option ion-select-option", "SelectItem"},
    {"mat-button-toggle ion-segment-button mat-chip-option", "SelectItem"},
    {"p-dropdown p-select p-multiselect p-listbox p-treeselect", "Select"},
    {"p-autocomplete nz-autocomplete", "Autocomplete"},
    {"p-calendar p-datepicker ion-datetime", "DatePicker"},
    {"p-inputnumber nz-input-number", "NumberInput"},
    {"p-password", "PasswordInput"},
    {"ion-searchbar", "SearchInput"},
    {"ion-range", "Slider"},
    {"p-button p-splitbutton", "Button", "button"},
    {"ion-button ion-fab-button ion-item-option", "Button"},
    // These only sound like inputs.
    {"mat-autocomplete mat-datepicker mat-date-range-picker mat-timepicker", "Overlay"},
    {"mat-form-field p-iconfield p-icon-field nz-form-item", "FormGroup"},
    {"mat-datepicker-toggle mat-timepicker-toggle mat-select-trigger", "Adornment"},
};

constexpr AngularBuiltInControl kAngularBuiltInControls[] = {
    {"matSort", "matSortChange", "Sort by column", ".mat-sort-header", true},
    {"sortChange", "sortChange", "Sort by column", "th", true},
    {"mat-paginator", "page", "Next page", "[class*=paginator-navigation-next]"},
    {"mat-paginator", "page", "Previous page", "[class*=paginator-navigation-previous]"},
    {"ngb-pagination", "pageChange", "Next page", "[aria-label=Next]"},
    {"ngb-pagination", "pageChange", "Previous page", "[aria-label=Previous]"},
    {"p-paginator paginator", "onPageChange onPage onLazyLoad", "Next page", ".p-paginator-next"},
    {"p-paginator paginator", "onPageChange onPage onLazyLoad", "Previous page",
     ".p-paginator-prev"},
    {"nz-pagination", "nzPageIndexChange", "Next page", ".ant-pagination-next"},
    {"nz-pagination", "nzPageIndexChange", "Previous page", ".ant-pagination-prev"},
    {"pagination-controls", "pageChange", "Next page", ".pagination-next a"},
    {"pagination-controls", "pageChange", "Previous page", ".pagination-previous a"},
};

/// The last quoted word of a bound name, as in `['fas', 'trash']`; else the text itself.
std::string_view LastLiteralIn(std::string_view value) {
  const std::size_t close = value.rfind('\'');
  if (close == std::string_view::npos || close == 0) return value;
  const std::size_t open = value.rfind('\'', close - 1) + 1;
  return value.substr(open, close - open);
}

}  // namespace

const AngularWidget* FindAngularWidget(std::string_view tag) {
  const std::string lower = AsciiLower(tag);
  for (const AngularWidget& widget : kAngularWidgets) {
    if (IsAmong(lower, widget.tags)) return &widget;
  }
  return nullptr;
}

std::span<const AngularBuiltInControl> AngularBuiltInControls() { return kAngularBuiltInControls; }

std::string_view BareAttributeName(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of("[(*"), name.size()));
  name = name.substr(0, name.find_first_of(")]"));
  return name.starts_with("attr.") ? name.substr(name.find('.') + 1) : name;
}

const MarkupAttribute* FindAngularAttribute(const TreeBuilder& builder, const MarkupNode& element,
                                            std::string_view names) {
  for (const MarkupAttribute& attribute : element.attributes) {
    if (IsAmong(BareAttributeName(builder.Slice(attribute.name)), names)) return &attribute;
  }
  return nullptr;
}

std::string_view AngularAttributeText(const TreeBuilder& builder, const MarkupNode& element,
                                      std::string_view names) {
  const MarkupAttribute* attribute = FindAngularAttribute(builder, element, names);
  return attribute != nullptr && attribute->value ? Trim(builder.Slice(*attribute->value)) : "";
}

bool IsAngularElementOf(const TreeBuilder& builder, const MarkupNode& element,
                        std::string_view names) {
  if (element.kind != MarkupNode::Kind::kElement) return false;
  const std::vector<std::string_view> classes =
      Split(AngularAttributeText(builder, element, "class"), ' ');
  return IsAmong(builder.Slice(element.head), names) ||
         FindAngularAttribute(builder, element, names) != nullptr ||
         std::any_of(classes.begin(), classes.end(), [&](std::string_view name) {
           return IsAmong(std::string(".").append(name), names);
         });
}

std::string AngularIconName(const TreeBuilder& builder, const MarkupNode& element) {
  const std::string_view tag = builder.Slice(element.head);
  const bool is_icon =
      tag.ends_with("-icon") || tag == "i-bs" || tag == "i-feather" ||
      Contains(AngularAttributeText(builder, element, "class"), "material-icons") ||
      Contains(AngularAttributeText(builder, element, "class"), "material-symbols");
  if (!is_icon) return {};
  std::string_view name = LastLiteralIn(
      AngularAttributeText(builder, element, "name icon svgIcon fontIcon nzType shape"));
  if (name.empty() && !element.children.empty() &&
      element.children.front().kind == MarkupNode::Kind::kText) {
    name = builder.Slice(element.children.front().span);
  }
  const std::string words = ComponentName(ReplaceAll(name, "-outline", ""));
  return (words.empty() || words.front() < 'A' || words.front() > 'Z' ? "" : words) + "Icon";
}

}  // namespace toolsweep
