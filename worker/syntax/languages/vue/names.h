// How Vue's names become those of JSX.
#pragma once

#include <string>
#include <string_view>

namespace toolsweep {

/// The parameter of a lowered component, and what is left of it for attribute fall-through.
inline constexpr std::string_view kVueProps = "$props";
inline constexpr std::string_view kVueAttrs = "$attrs";
/// What `this` is: a call of this name from "vue", with the options and the props.
inline constexpr std::string_view kVueInstanceMaker = "createInstance";

/// "modelValue" for "model-value".
std::string CamelCase(std::string_view name);

/// The prop through which a component's event reaches its parent. Every spelling of v-model's
/// event is "onChange".
std::string VueEventProp(std::string_view event);

/// The prop that holds a slot's content.
std::string VueSlotProp(std::string_view slot);

/// True for the elements of HTML and SVG. Any other tag is a component, however it is spelt.
bool IsNativeTag(std::string_view tag);

}  // namespace toolsweep
