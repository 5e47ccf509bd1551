// Regular expressions as JavaScript writes them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace toolsweep {

/// A pattern that needs no `i` flag to match letters of either case.
std::string InEitherCase(std::string_view pattern);

/// Text that is meant to match, in which each open repetition runs `repeats` times. Lookarounds
/// and back references are passed over, so the caller has to check it.
std::string TextForPattern(std::string_view pattern, std::size_t repeats);

}  // namespace toolsweep
