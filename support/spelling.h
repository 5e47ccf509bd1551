#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// " Did you mean `verify`?", for the candidate that `word` is most likely a slip or the beginning
/// of; empty if none is near. Letter case, and `-` for `_`, make no difference.
std::string DidYouMean(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace toolsweep
