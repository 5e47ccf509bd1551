#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "worker/survey/route_tree.h"

namespace toolsweep {

/// A URL pattern that a browser can visit.
struct Page {
  std::string path;  ///< With the app's base.
  Access access;     ///< With the guards of all layouts around it.
  std::string_view file;
};

struct PageReach {
  static constexpr std::size_t kPagesPerFile = 5;

  std::vector<Page> pages;
  /// Positions in `pages`, of the page that most directly renders the file first.
  std::unordered_map<ImportGraph::Module*, std::vector<std::size_t>> pages_of_file;
};

/// One breadth-first walk from all routes at once, in which a file takes the first few pages to
/// arrive. So the cost is linear in the size of the app, however many routes it has.
PageReach FindPageReach(const RouteTree& tree, ImportGraph& graph);

}  // namespace toolsweep
