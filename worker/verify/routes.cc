#include "worker/verify/routes.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>

#include "shards/tool.h"
#include "support/json.h"
#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// As Slug spells them.
constexpr const char* kHazards =
    "(log|sign)-?(out|off)|abmelden|ausloggen|de(connexion|connecter)|cerrar-sesion|uitloggen|sair|"
    "esci|delete|destroy|remove|purge|wipe|erase|clear|flush|revoke|unsubscribe|deactivate|disable|"
    "disconnect|unlink|cancel|leave|reset|toggle|approve|reject|accept|decline|impersonate|"
    "(un)?(publish|follow|archive)|supprimer|loschen|eliminar|borrar|excluir|verwijderen";

/// Also with text in front of it, as in "team-:id".
bool IsParameter(std::string_view segment) { return Contains(segment, ":"); }

bool FitsSegment(std::string_view part, std::string_view segment) {
  return part == segment || part == "*" ||
         (IsParameter(part) && segment.starts_with(part.substr(0, part.find(':'))));
}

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
      if (!value.empty() && !IsHazardous(value) &&
          std::find(values.begin(), values.end(), value) == values.end())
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

std::vector<std::string> RoutesToTry(const Json& tool, const std::string& role) {
  std::vector<std::string> routes = RoutesOfTool(tool);
  for (const Json& page : Member(Member(tool, "seen"), "pages")) {
    const std::string place = StringAt(page, "place");
    const bool is_own = StringAt(page, "role") == role;
    if (is_own) std::erase(routes, place);
    if (std::ranges::count(routes, place) == 0)
      routes.insert(is_own ? routes.begin() : routes.end(), place);
  }
  return routes;
}

LinkReader WithCrawledLinks(const Json& tool, const std::map<std::string, std::string>& params,
                            const LinkReader& links_on) {
  const std::string route = StringAt(tool, "route");
  const auto leads_there = [start = route.substr(0, route.find(':'))](const std::string& link) {
    return link.starts_with(start) && LooksLikeId(link.substr(start.size()));
  };
  return [=, linking = StringsAt(tool, "linkedFrom")](const std::string& place) {
    std::vector<std::string> links = links_on(place);
    if (place != "/" && place != "/#/") return links;
    for (const std::string& other : linking) {
      if (std::ranges::any_of(links, leads_there)) break;
      for (const std::string& page : PlacesFor(other, params, links_on)) {
        if (!IsHazardous(page)) std::ranges::copy(links_on(page), std::back_inserter(links));
      }
    }
    return links;
  };
}

int FitOfRoute(std::string_view place, std::string_view route) {
  const std::vector<std::string_view> actual = Split(place, '/');
  int fit = 1;
  std::size_t at = 0;
  for (const std::string_view part : Split(route, '/')) {
    if (part == "*") return fit - 1;
    const bool fits = at < actual.size() && FitsSegment(part, actual[at]);
    if (!fits && !(IsParameter(part) && part.ends_with('?'))) return -1;
    at += fits ? 1 : 0;
    fit += IsParameter(part) ? 0 : 2;
  }
  return at == actual.size() ? fit : -1;
}

bool IsHazardous(std::string_view words) {
  static const RE2 hazard(fmt::format("(^|-)({})(-|$)", kHazards));
  // A longer segment is a title, as in /articles/how-to-reset-a-router.
  constexpr int kMostHyphens = 2;
  return std::ranges::any_of(Split(words, '/'), [&](std::string_view segment) {
    const std::string slug = Slug(segment);
    const bool is_title = Contains(words, "/") && std::ranges::count(slug, '-') > kMostHyphens;
    return !is_title && RE2::PartialMatch(slug, hazard);
  });
}

bool IsHazardousLink(std::string_view text) {
  static const RE2 hazard(fmt::format("^(se-)?({})(-|$)", kHazards));
  return RE2::PartialMatch(Slug(text), hazard);
}

bool EndsWithPattern(std::string_view place, std::string_view pattern) {
  const std::vector<std::string_view> actual = Split(place, '/');
  const std::vector<std::string_view> wanted = Split(pattern.substr(0, pattern.find('?')), '/');
  if (wanted.empty() || wanted.size() > actual.size()) return wanted.size() == actual.size();
  return std::equal(wanted.rbegin(), wanted.rend(), actual.rbegin(), FitsSegment);
}

}  // namespace toolsweep
