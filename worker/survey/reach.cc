#include "worker/survey/reach.h"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "support/text.h"

namespace toolsweep {
namespace {

// A page's own components are better found on that page than on one that merely shares a layout
// with it, so the walk sets out this many imports later from the less specific routes.
constexpr std::size_t kLayoutDelay = 2;
constexpr std::size_t kShellDelay = 4;
constexpr std::size_t kCatchAllDelay = 6;

bool IsCatchAll(std::string_view path) { return path.ends_with('*') || path.ends_with("/404"); }

/// Lower is easier for the verifier to visit, and more likely to show all of a layout.
auto VisitCost(const Page& page) {
  return std::tuple(IsCatchAll(page.path), IsForGuests(page.path),
                    std::ranges::count(page.path, ':'), !page.access.roles.empty(),
                    Split(page.path, '/').size());
}

class PageTable {
 public:
  explicit PageTable(const RouteTree& tree) : tree_(tree), shown_on_(tree.routes.size()) {
    const std::vector<Route>& routes = tree.routes;
    std::vector<Access> access(routes.size());
    // The path of a route with an index route, or a list of its own, is shown by that instead.
    std::vector<bool> delegates(routes.size());
    for (std::size_t i = 1; i < routes.size(); ++i) {
      const Route& route = routes[i];
      access[i] = access[route.parent];
      access[i].Narrow(route.access);
      const std::string& above = routes[route.parent].path;
      if (route.path == above || above.ends_with('*')) delegates[route.parent] = true;
      if (route.is_page) paths_.insert(route.path);
    }
    std::vector<std::optional<Page>> best(routes.size());
    for (std::size_t i = routes.size(); i-- > 0;) {
      if ((routes[i].is_page && !(delegates[i] && best[i])) || (i == 0 && !best[i])) {
        best[i] = PageOf(routes[i], access[i]);
        is_own_page_.insert(i);
      }
      std::optional<Page>& own = best[i];
      std::optional<Page>& above = best[routes[i].parent];
      if (own && (!above || VisitCost(*own) <= VisitCost(*above))) above = own;
    }
    for (std::size_t i = 1; i <= routes.size(); ++i) {
      const std::size_t route = i % routes.size();  // The shell last, to keep the pages in order.
      if (const std::optional<Page>& page = best[route]) shown_on_[route] = Intern(*page);
    }
  }

  /// The page on which to look for what the route renders.
  std::optional<std::size_t> ShownOn(std::size_t route) const { return shown_on_[route]; }

  std::size_t DelayOf(std::size_t route) const {
    if (route == 0) return kShellDelay;
    if (!is_own_page_.contains(route)) return kLayoutDelay;
    return IsCatchAll(tree_.routes[route].path) ? kCatchAllDelay : 0;
  }

  std::vector<Page> pages;

 private:
  Page PageOf(const Route& route, const Access& access) const {
    std::string path = route.path;
    // "/files/*" also matches "/files", which is the better address if no other route has it.
    if (path.ends_with("/*") && route.splat_may_be_empty && !paths_.contains(JoinRoute(path, ""))) {
      path = JoinRoute(path, "");
    }
    const bool is_base = path == "/" && !tree_.base.empty() && !tree_.base.ends_with('#');
    return {is_base ? tree_.base : tree_.base + path, access,
            route.files.empty() ? "" : route.files.back()->path};
  }

  std::size_t Intern(const Page& page) {
    const auto [entry, is_new] = positions_.try_emplace(
        std::tuple(page.path, page.access.session, page.access.roles), pages.size());
    if (is_new) pages.push_back(page);
    return entry->second;
  }

  const RouteTree& tree_;
  std::vector<std::optional<std::size_t>> shown_on_;
  std::unordered_set<std::string> paths_;
  std::unordered_set<std::size_t> is_own_page_;
  std::map<std::tuple<std::string, bool, std::vector<std::string>>, std::size_t> positions_;
};

}  // namespace

PageReach FindPageReach(const RouteTree& tree, ImportGraph& graph) {
  PageTable table(tree);
  struct Arrival {
    ImportGraph::Module* file;
    std::size_t page;
  };
  std::vector<std::vector<Arrival>> departures(kCatchAllDelay + 1);
  for (std::size_t route = 0; route < tree.routes.size(); ++route) {
    const std::optional<std::size_t> page = table.ShownOn(route);
    if (!page) continue;
    for (ImportGraph::Module* file : tree.routes[route].files) {
      departures[table.DelayOf(route)].push_back({file, *page});
    }
  }
  std::vector<decltype(VisitCost(Page()))> costs;
  costs.reserve(table.pages.size());
  for (const Page& page : table.pages) costs.push_back(VisitCost(page));

  PageReach reach{.pages = std::move(table.pages)};
  std::vector<Arrival> front;
  for (std::size_t step = 0; step < departures.size() || !front.empty(); ++step) {
    if (step < departures.size()) {
      // Each step keeps the order of the one before, so among equally near pages the easiest wins.
      front.insert(front.end(), departures[step].begin(), departures[step].end());
      std::ranges::stable_sort(front, {},
                               [&](const Arrival& arrival) { return costs[arrival.page]; });
    }
    std::vector<Arrival> next;
    for (const Arrival& arrival : front) {
      std::vector<std::size_t>& pages = reach.pages_of_file[arrival.file];
      if (pages.size() == PageReach::kPagesPerFile || std::ranges::count(pages, arrival.page) > 0) {
        continue;
      }
      pages.push_back(arrival.page);
      graph.ForEachUse(arrival.file, [&](ImportGraph::Module* used) {
        next.push_back({used, arrival.page});
      });
    }
    front = std::move(next);
  }
  return reach;
}

}  // namespace toolsweep
