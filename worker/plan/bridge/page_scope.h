#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// A pattern for `drive.page` that matches the addresses of these routes and no others.
std::string PatternOfRoutes(const Json& app, const std::vector<std::string>& routes);

/// The pages of a static site, and which files can show on which of them.
class StaticPages {
 public:
  /// There are none unless the app is a static site.
  StaticPages(Project& project, const Json& app);

  bool IsPage(std::string_view path) const { return scripts_by_page_.contains(path); }

  /// True if `path` is another page, or a script that only other pages load.
  bool IsElsewhere(std::string_view path, std::string_view page) const;

 private:
  std::map<std::string_view, std::set<std::string_view>> scripts_by_page_;
  std::set<std::string_view> scripts_;
};

}  // namespace toolsweep
