// The widget libraries of Vue, whose components need no import and carry a prefix.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace toolsweep {

struct VueWidget {
  std::string_view package;
  /// What the inventory knows such a widget by: "Button" for VBtn and ElButton.
  std::string role;
  /// The attribute that becomes the `type` of a <button>, which is "button" without it.
  std::string_view button_type;
};

/// For a tag in PascalCase that is no component of the app. One without a known prefix keeps its
/// name.
VueWidget FindVueWidget(std::string_view tag);

/// What v-model binds on a component.
enum class VueModel : std::uint8_t {
  kValue,
  kOpen,   // Whether it is shown.
  kOther,  // A tab, a step or a whole form's data, none of which is a field.
};

VueModel ModelOfVueComponent(std::string_view role);

/// True if the component renders that scoped slot once for each row of its data.
bool IsVueRowSlot(std::string_view role, std::string_view slot, std::string_view parameters);

}  // namespace toolsweep
