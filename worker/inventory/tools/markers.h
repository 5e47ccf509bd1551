#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/inventory/tools/locators.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {

/// Turns the locators of one tool into selectors, and collects the markers that they need.
class MarkerWriter {
 public:
  /// The tool's own markers are named after its `id` and `identity`. A marker inside a shared
  /// component is named after its element, so that every tool uses the same one.
  MarkerWriter(Context& context, std::string_view id, std::string_view identity);

  /// `role` tells the tool's markers apart. `is_row`: its own marker gets the row's key.
  std::string Selector(const Locator& locator, std::string_view role, bool is_row);

  const std::vector<MarkerSite>& markers() const { return markers_; }

 private:
  std::string Mark(Node element, const std::string& prefix, bool is_shared, std::string_view role,
                   std::string key);

  Context& context_;
  std::string stem_;
  std::string hash_;
  std::vector<MarkerSite> markers_;
};

}  // namespace toolsweep
