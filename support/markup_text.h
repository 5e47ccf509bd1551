#pragma once

#include <string>
#include <string_view>

namespace toolsweep {

/// Text that stays text in an element or a quoted attribute of HTML or XML. Control characters
/// other than line ends, which XML forbids, become spaces.
std::string EscapeMarkup(std::string_view text);

}  // namespace toolsweep
