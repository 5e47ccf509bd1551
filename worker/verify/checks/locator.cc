#include "worker/verify/checks/locator.h"

#include <algorithm>

#include "shards/tool.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

/// For a tool that need not be there, on a page that may still change without warning.
constexpr Millis kPatienceIfUnsure{800};

}  // namespace

bool ToolLocator::Find(const Json& tool, bool required, ToolReport& report) {
  Session& session = scene_.session();
  const AppSettings& app = session.app();
  const auto patience = [&] {
    if (required) return kPatienceIfRequired;
    const bool is_unsure =
        scene_.probe().pacer().has_channels() || IsTrue(scene_.probe().Ask("overview"), "busy");
    return is_unsure ? kPatienceIfUnsure : Millis{0};
  };
  std::vector<std::string> tried;
  const LinkReader links_on = WithCrawledLinks(
      tool, app.route_params, [this](const std::string& place) { return LinksOn(place); });
  for (const std::string& route : RoutesToTry(tool, app.role)) {
    for (const std::string& place : PlacesFor(route, app.route_params, links_on)) {
      if (std::ranges::count(tried, place) > 0) continue;
      report.place = tried.emplace_back(place);
      scene_.Show(app.UrlOf(place));
      if (scene_.page().tools().contains(IdOf(tool)) ||
          session.AwaitTool(IdOf(tool), patience() + PatienceOf(tool))) {
        return true;
      }
    }
  }
  if (tried.empty()) {
    RequireWorkingPage();
    throw Untestable(
        Diagnosis::kNoTestData,
        "no link leads to a page of the route {}; add test data, or name one in app.routeParams",
        StringAt(tool, "route", "/"));
  }
  // The likeliest page best explains why it is missing.
  report.place = tried.front();
  scene_.Show(app.UrlOf(report.place));
  return false;
}

void ToolLocator::ReportMissing(const Json& tool, const std::string& place) {
  RequireWorkingPage();
  BrowserPage& page = scene_.page();
  if (const std::string refusal = scene_.probe().Ask("whyNoTools"); !refusal.empty()) {
    throw Blocker(Diagnosis::kNoWebMcp,
                  "{} may not register tools ({}); look at its Permissions-Policy and "
                  "Origin-Agent-Cluster headers",
                  place, refusal);
  }
  Diagnosis diagnosis = Diagnosis::kNotRegistered;
  std::string reason = "the page has no tool of that name";
  if (const Json& drive = Member(tool, "drive"); drive.is_object()) {
    const Json why = scene_.probe().Ask("whyUnavailable", {drive});
    diagnosis = FindDiagnosis(StringAt(why, "diagnosis"))->diagnosis;
    reason = StringAt(why, "reason");
  }
  if (page.DocumentStatus() >= 400)
    reason = fmt::format("the page was answered with HTTP {}", page.DocumentStatus());
  if (scene_.session().app().PlaceIn(page.url()) != place)
    reason += fmt::format("; the app went on to {}", PlaceOf(page.url()));
  if (!page.script_error().empty()) reason += "; a script threw " + page.script_error();
  throw CheckFailed(diagnosis, "not registered on {}: {}", place, reason);
}

void ToolLocator::RequireWorkingPage() {
  if (const std::string problem = WhyBroken(scene_.session()); !problem.empty())
    throw Untestable(Diagnosis::kPageBroken, "{}", problem);
}

const std::vector<std::string>& ToolLocator::LinksOn(const std::string& place) {
  if (const auto known = links_.find(place); known != links_.end()) return known->second;
  const AppSettings& app = scene_.session().app();
  scene_.Show(app.UrlOf(place));
  std::vector<std::string> links = StringsAt(scene_.probe().Ask("overview"), "links");
  // A parent route often redirects to its first child.
  links.insert(links.begin(), scene_.page().url());
  for (std::string& link : links) link = app.PlaceIn(link);
  return links_[place] = std::move(links);
}

}  // namespace toolsweep
