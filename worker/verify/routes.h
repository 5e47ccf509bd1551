#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

/// How many pages of one route are looked at.
inline constexpr std::size_t kPlacesToTry = 3;

/// The places that the page at a place links to. A place is a path such as "/a/1" or "/#/a/1".
using LinkReader = std::function<std::vector<std::string>(const std::string& place)>;

/// A few places that fit a route pattern, likeliest first, or none. A parameter takes its value
/// from `params`, or else from the links on the pages above it. Optional parameters and `*` are
/// left out. Only those pages are read: no link is followed for its own sake, since one may sign
/// out.
std::vector<std::string> PlacesFor(std::string_view route,
                                   const std::map<std::string, std::string>& params,
                                   const LinkReader& links_on);

/// The routes and places to look for a tool on, as `role`: where the crawl saw it, its own routes,
/// and last where the crawl saw it as somebody else.
std::vector<std::string> RoutesToTry(const Json& tool, const std::string& role);

/// `links_on`, with the links on the pages of the tool's `linkedFrom` routes as a last resort.
LinkReader WithCrawledLinks(const Json& tool, const std::map<std::string, std::string>& params,
                            const LinkReader& links_on);

/// -1 unless the whole of `place` fits `route`. Otherwise, the higher the more exactly.
int FitOfRoute(std::string_view place, std::string_view route);

/// Whether an address or a control's name says that it signs out, destroys or changes something.
/// Some apps do that on a plain GET.
bool IsHazardous(std::string_view words);

/// The same for a link's text, which may also be the title of somebody's entry.
bool IsHazardousLink(std::string_view text);

/// Whether `place` ends with segments that fit `pattern`. What comes before them is taken for a
/// base path, which analysis often cannot see.
bool EndsWithPattern(std::string_view place, std::string_view pattern);

}  // namespace toolsweep
