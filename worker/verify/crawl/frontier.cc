#include "worker/verify/crawl/frontier.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/routes.h"

namespace toolsweep {

CrawlFrontier::CrawlFrontier(std::vector<std::string> routes,
                             std::map<std::string, std::string> params,
                             std::vector<std::string> avoid)
    : routes_(std::move(routes)), params_(std::move(params)), avoid_(std::move(avoid)) {
  // The pages nearest to the top have the menus.
  std::ranges::stable_sort(routes_, {},
                           [](const std::string& route) { return Split(route, '/').size(); });
}

std::optional<CrawlFrontier::Stop> CrawlFrontier::Next() {
  while (next_link_ < links_.size()) {
    if (const Stop& stop = links_[next_link_++]; Take(stop)) return stop;
  }
  // A link to /teams/7 also leads the way to /teams/7/members.
  const LinkReader known_links = [this](const std::string&) {
    return std::vector(linked_.begin(), linked_.end());
  };
  for (const std::string& route : routes_) {
    if (visits_.contains(route)) continue;
    for (const std::string& place : PlacesFor(route, params_, known_links)) {
      const Stop stop{route, place};
      if ((!Contains(route, ":") || RouteOf(place) == route) && Take(stop)) return stop;
    }
  }
  return std::nullopt;
}

void CrawlFrontier::Skip(const std::string& route) { visits_[route] = kPlacesToTry; }

void CrawlFrontier::AddLink(const std::string& from, const std::string& place, bool is_hazard) {
  if (place.empty()) return;
  if (is_hazard) hazards_.insert(place);
  if (!IsSafe(place) || !linked_.insert(place).second) return;
  const std::string route = RouteOf(place);
  if (route.empty()) {
    undeclared_.insert(place);
  } else {
    linked_routes_.insert(route);
    links_.push_back({route, place, from});
  }
}

std::optional<CrawlFrontier::Stop> CrawlFrontier::Arrive(const std::string& place) {
  const Stop stop{RouteOf(place), place};
  if (place.empty() || stop.route.empty() || !Take(stop)) return std::nullopt;
  linked_.insert(place);
  return stop;
}

std::string CrawlFrontier::RouteOf(const std::string& place) const {
  std::string best;
  int best_fit = -1;
  for (const std::string& route : routes_) {
    if (const int fit = FitOfRoute(place, route); fit > best_fit) {
      best = route;
      best_fit = fit;
    }
  }
  return best;
}

bool CrawlFrontier::HasUnreachedChild(const std::string& route) const {
  const std::string prefix = route.ends_with('/') ? route + ":" : route + "/:";
  return std::ranges::any_of(routes_, [&](const std::string& other) {
    return other.starts_with(prefix) && !linked_routes_.contains(other) &&
           !visits_.contains(other) && !IsHazardous(other);
  });
}

std::vector<std::string> CrawlFrontier::Avoided() const {
  std::set<std::string> of_links;
  for (const std::string& place : hazards_) of_links.insert(RouteOf(place));
  std::vector<std::string> avoided;
  for (const std::string& route : routes_) {
    if (!visits_.contains(route) && (!IsSafe(route) || of_links.contains(route)))
      avoided.push_back(route);
  }
  return avoided;
}

bool CrawlFrontier::IsSafe(const std::string& place) const {
  return !IsHazardous(place) && !hazards_.contains(place) &&
         std::ranges::none_of(
             avoid_, [&](const std::string& pattern) { return FitOfRoute(place, pattern) >= 0; });
}

bool CrawlFrontier::Take(const Stop& stop) {
  const auto visits = visits_.find(stop.route);
  const std::size_t most = Contains(stop.route, ":") ? kPlacesToTry : 1;
  if (visits != visits_.end() && visits->second >= most) return false;
  if (!IsSafe(stop.place) || !visited_.insert(stop.place).second) return false;
  ++visits_[stop.route];
  return true;
}

}  // namespace toolsweep
