#pragma once

#include <string>
#include <vector>

namespace toolsweep {

/// What the last of `words`, which follow the program's name, may become. Each line is a candidate,
/// a tab and its meaning; or ":files" or ":folders", which the shell then lists itself.
std::string CompleteWords(std::vector<std::string> words);

}  // namespace toolsweep
