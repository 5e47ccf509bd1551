#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// The places that the page at a place links to. A place is a path such as "/a/1" or "/#/a/1".
using LinkReader = std::function<std::vector<std::string>(const std::string& place)>;

/// A few places that fit a route pattern, likeliest first, or none. A parameter takes its value
/// from `params`, or else from the links on the pages above it. Optional parameters and `*` are
/// left out. Only those pages are read: no link is followed for its own sake, since one may sign
/// out.
std::vector<std::string> PlacesFor(std::string_view route,
                                   const std::map<std::string, std::string>& params,
                                   const LinkReader& links_on);

/// Whether `place` ends with segments that fit `pattern`. What comes before them is taken for a
/// base path, which analysis often cannot see.
bool EndsWithPattern(std::string_view place, std::string_view pattern);

}  // namespace toolsweep
