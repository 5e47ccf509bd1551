#pragma once

#include <string>
#include <string_view>

// A file's name may be any bytes, but the manifest is JSON and holds only Unicode. Inside the
// program a path is therefore spelt in UTF-8, with each stray byte 0xNN as the private-use
// character U+EFNN. Those characters themselves are spelt byte by byte, so no two names meet.

namespace toolsweep {

/// From a name as the disk or git gives it.
std::string PathText(std::string_view bytes);

/// The inverse, for the disk and for git.
std::string PathBytes(std::string_view text);

}  // namespace toolsweep
