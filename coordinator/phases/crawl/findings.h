#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/json.h"

namespace toolsweep {

/// What the crawl of one app saw.
struct CrawlFindings {
  std::vector<std::string> routes;
  /// A worker's result by role, as worker/verify/crawl/crawler.h describes it. "" is the visitor. A
  /// role that could not sign in has null.
  std::map<std::string, Json> by_role;
};

/// Sets each tool's `seen`, and narrows the `auth` of an undecided one to the roles that have it.
/// Changes nothing else of a decided tool. `tools` are all of the app's.
void RecordSightings(const CrawlFindings& findings, const std::vector<Json*>& tools);

/// The app's entries of `routeCoverage`: one for each route, with its pages or the reason for
/// having none and the controls that the inventory does not account for, and one for the app as a
/// whole. `accounted` are the `withoutTool` lists of its areas.
Json DescribeCrawledRoutes(const CrawlFindings& findings, const std::string& app,
                           const std::vector<Json*>& tools,
                           const std::vector<const Json*>& accounted);

}  // namespace toolsweep
