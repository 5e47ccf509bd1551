#include "worker/syntax/languages/vue/widgets.h"

#include <re2/re2.h>

#include <array>
#include <utility>

namespace toolsweep {
namespace {

struct VueWidgetLibrary {
  std::string_view prefix;
  std::string_view package;
  std::string_view button_type;
};

constexpr std::array<VueWidgetLibrary, 9> kVueWidgetLibraries = {{
    {"V", "vuetify", "type"},
    {"El", "element-plus", "nativeType"},
    {"Q", "quasar", "type"},
    {"U", "@nuxt/ui", "type"},
    {"N", "naive-ui", "attrType"},
    {"A", "ant-design-vue", "htmlType"},
    {"B", "buefy", "nativeType"},
    {"Van", "vant", "nativeType"},
    {"T", "tdesign-vue-next", "type"},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kVueWidgetRoles = {{
    {"Btn", "Button"},
    {"Toggle", "Switch"},
    {"TextField", "Input"},
    {"Numberinput", "NumberInput"},
    {"Taginput", "TagInput"},
    {"Datepicker", "DatePicker"},
    {"Datetimepicker", "DatePicker"},
    {"FormGroup", "FormItem"},
    {"FormField", "FormItem"},
    {"Slideover", "Drawer"},
    {"BottomSheet", "Drawer"},
    {"Dropdown", "Menu"},
}};

}  // namespace

VueWidget FindVueWidget(std::string_view tag) {
  for (const VueWidgetLibrary& library : kVueWidgetLibraries) {
    if (!tag.starts_with(library.prefix)) continue;
    std::string_view role = tag.substr(library.prefix.size());
    if (role.size() < 2 || role[0] < 'A' || role[0] > 'Z') continue;
    // Vant's field is an input, where Buefy's holds one.
    if (role == "Field") role = library.prefix == "Van" ? "Input" : "FormItem";
    for (const auto& [own, common] : kVueWidgetRoles) {
      if (role == own) role = common;
    }
    return {library.package, std::string(role), library.button_type};
  }
  return {"vue", std::string(tag), {}};
}

VueModel ModelOfVueComponent(std::string_view role) {
  static const RE2 kShown(
      "(?:Dialog|Modal|Drawer|Sheet|Menu|Popover|Overlay|Snackbar|Tooltip|Sidebar|Confirm)$");
  static const RE2 kNoField(
      "(?:Tabs|Stepper|Steps|Window|Carousel|Collapse|Panels?|Accordion|Form|Fields|Table|Popup|"
      "Draggable|List|Alert|Pagination)$");
  if (RE2::PartialMatch(role, kShown) && role != "SelectMenu" && role != "InputMenu")
    return VueModel::kOpen;
  return RE2::PartialMatch(role, kNoField) ? VueModel::kOther : VueModel::kValue;
}

bool IsVueRowSlot(std::string_view role, std::string_view slot, std::string_view parameters) {
  static const RE2 kRepeater("Table|Column|List|Grid|DataView|Scroll|Draggable|Tree");
  static const RE2 kCell(R"((?i)^(?:item|cell|body|row|option|node)\b|-(?:cell|data)$)",
                         RE2::Latin1);
  static const RE2 kRow(R"(\b(?:row|item|record|element|rowData)\b)", RE2::Latin1);
  if (!RE2::PartialMatch(role, kRepeater) || slot.starts_with("head")) return false;
  return RE2::PartialMatch(slot, kCell) || RE2::PartialMatch(parameters, kRow) ||
         (role.ends_with("Column") && slot == "default");
}

}  // namespace toolsweep
