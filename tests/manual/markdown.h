#pragma once

#include <string>
#include <vector>

namespace toolsweep {

/// The manual's pages, relative to the checkout.
std::vector<std::string> ManualPages();

std::string TextOfPage(const std::string& page);

/// The lines of the page's `sh` blocks, joined where they end in a backslash.
std::vector<std::string> ShellLinesOf(const std::string& page);

}  // namespace toolsweep
