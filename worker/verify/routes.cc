#include "worker/verify/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kPlacesToTry = 3;

/// Also with text in front of it, as in "team-:id".
bool IsParameter(std::string_view segment) { return Contains(segment, ":"); }

/// Tells "42" from "new", which is more likely a route of its own.
bool LooksLikeId(const std::string& value) {
  return std::any_of(value.begin(), value.end(),
                     [](unsigned char c) { return std::isdigit(c) != 0; });
}

/// The segments that follow `prefix` in links, from the nearest pages at or above it.
std::vector<std::string> SegmentsAfter(const std::string& prefix, const LinkReader& links_on) {
  std::vector<std::string> values;
  for (std::string parent = prefix;; parent.erase(parent.rfind('/'))) {
    for (const std::string& link :
         links_on(parent.empty() || parent.ends_with('#') ? parent + "/" : parent)) {
      if (!link.starts_with(prefix + "/")) continue;
      const std::size_t start = prefix.size() + 1;
      std::string value = link.substr(start, link.find('/', start) - start);
      if (!value.empty() && std::find(values.begin(), values.end(), value) == values.end())
        values.push_back(std::move(value));
    }
    // A menu's link to "new", or to one's own profile, is on every page.
    if (std::ranges::any_of(values, LooksLikeId) || values.size() >= kPlacesToTry || parent.empty())
      break;
  }
  std::stable_partition(values.begin(), values.end(), LooksLikeId);
  return values;
}

}  // namespace

std::vector<std::string> PlacesFor(std::string_view route,
                                   const std::map<std::string, std::string>& params,
                                   const LinkReader& links_on) {
  std::vector<std::string> places = {""};
  for (std::string_view segment : Split(route, '/')) {
    const bool optional = segment == "*" || (IsParameter(segment) && segment.ends_with('?'));
    const std::string_view lead = segment.substr(0, segment.find(':'));
    const std::string name(segment.substr(0, segment.find('?')).substr(segment.find(':') + 1));
    const auto given = IsParameter(segment) ? params.find(name) : params.end();
    if (optional && given == params.end()) continue;

    std::vector<std::string> longer;
    for (const std::string& place : places) {
      if (longer.size() >= kPlacesToTry) break;
      if (given != params.end()) {
        longer.push_back(fmt::format("{}/{}{}", place, lead, given->second));
      } else if (!IsParameter(segment)) {
        longer.push_back(fmt::format("{}/{}", place, segment));
      } else {
        for (const std::string& value : SegmentsAfter(place, links_on)) {
          if (value.starts_with(lead)) longer.push_back(fmt::format("{}/{}", place, value));
        }
      }
    }
    longer.resize(std::min(longer.size(), kPlacesToTry));
    places = std::move(longer);
  }
  for (std::string& place : places) {
    if (place.empty() || route.ends_with('/')) place += '/';
  }
  return places;
}

bool EndsWithPattern(std::string_view place, std::string_view pattern) {
  const std::vector<std::string_view> actual = Split(place, '/');
  const std::vector<std::string_view> wanted = Split(pattern.substr(0, pattern.find('?')), '/');
  if (wanted.empty() || wanted.size() > actual.size()) return wanted.size() == actual.size();
  return std::equal(
      wanted.rbegin(), wanted.rend(), actual.rbegin(),
      [](std::string_view part, std::string_view segment) {
        return part == segment || part == "*" ||
               (IsParameter(part) && segment.starts_with(part.substr(0, part.find(':'))));
      });
}

}  // namespace toolsweep
