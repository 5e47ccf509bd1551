// Attributes that a front end adds to a lowered element, for what its language or its widget
// libraries do to the page and JSX would have spelled out. No source can hold these names.
#pragma once

#include <string_view>

namespace toolsweep {

/// A CSS selector of the real control, below the element that takes the marker.
inline constexpr std::string_view kPartHint = "hint part";

/// A CSS selector that finds a field within its form, for a name that is no `name` in the page.
inline constexpr std::string_view kFieldHint = "hint field";

/// On a menu, panel or dialog. The attribute begins where the element that opens it does.
inline constexpr std::string_view kOpenerHint = "hint opener";

}  // namespace toolsweep
