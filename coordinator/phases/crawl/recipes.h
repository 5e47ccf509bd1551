#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// How to come to a page of `route` while there is no record to show on it, as
/// [{"run": tool}, {"follow": route}]. Null if none of the tools creates such a record.
Json RecipeForRoute(const std::string& route, const std::vector<Json*>& tools);

/// How to give a tool that acts on a row an entry in its empty list, as [{"run": tool}], or null.
Json RecipeForRow(const Json& tool, const std::vector<Json*>& tools);

/// What helps verification to come to a tool's page.
class PageHints {
 public:
  /// Its tools must stay where they are meanwhile.
  explicit PageHints(Manifest& manifest);

  /// A few routes whose pages may link to the tool's although they are not above it: the one that
  /// the crawl came from, and those about the same thing, as /jobs/:id is for /edit-job/:id.
  std::vector<std::string> LinkingRoutes(const Json& tool) const;

  /// The tool that its recipe runs, if that is in the code and may run without asking. Else null.
  Json* CreatorFor(const Json& tool) const;

 private:
  const Manifest& manifest_;
  std::map<std::string, Json*> tools_;

  std::map<const Json*, std::set<std::string>> routes_;
};

}  // namespace toolsweep
