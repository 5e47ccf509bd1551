#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace toolsweep {

/// Decides where a crawl goes next. It has no browser.
class CrawlFrontier {
 public:
  struct Stop {
    std::string route;
    std::string place;
    std::string from;  ///< The route of the page that links to it, if one does.
  };

  /// `params` are values for route parameters, and `avoid` patterns of addresses that write.
  CrawlFrontier(std::vector<std::string> routes, std::map<std::string, std::string> params,
                std::vector<std::string> avoid);

  /// Linked pages come before the others, so that what a link says is known before its address is
  /// loaded. Each place is given once, and a few for each route.
  std::optional<Stop> Next();

  /// The route still tells which places are its own, but is not visited.
  void Skip(const std::string& route);

  /// `is_hazard`: the link's words or attributes say that it does something.
  void AddLink(const std::string& from, const std::string& place, bool is_hazard);

  /// Counts a place as seen that the app went to by itself. Empty if it was, or is not wanted.
  std::optional<Stop> Arrive(const std::string& place);

  /// The route that describes the place best, or empty.
  std::string RouteOf(const std::string& place) const;

  /// Whether a route with a parameter lies below this one, and nothing leads to it.
  bool HasUnreachedChild(const std::string& route) const;

  /// The routes that were left alone because loading them may do harm.
  std::vector<std::string> Avoided() const;
  const std::set<std::string>& undeclared() const { return undeclared_; }

 private:
  bool IsSafe(const std::string& place) const;
  bool Take(const Stop& stop);

  std::vector<std::string> routes_;
  std::map<std::string, std::string> params_;
  std::vector<std::string> avoid_;
  std::vector<Stop> links_;
  std::size_t next_link_ = 0;
  std::set<std::string> linked_;
  std::set<std::string> linked_routes_;
  std::set<std::string> hazards_;
  std::set<std::string> visited_;
  std::set<std::string> undeclared_;
  std::map<std::string, std::size_t> visits_;
};

}  // namespace toolsweep
