#include "coordinator/phases/crawl/crawl.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <list>
#include <set>

#include "coordinator/phases/crawl/findings.h"
#include "coordinator/phases/crawl/recognition.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/inventory.h"
#include "coordinator/phases/roles/login_proposal.h"
#include "coordinator/phases/roles/sign_in.h"
#include "coordinator/phases/verify/running_apps.h"
#include "shards/roles.h"
#include "shards/scope.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kCrawlTimePerRoute{60};

/// Such a page is for visitors, and to somebody who is signed in it looks like an expired login.
bool IsRouteForVisitors(const std::string& route) {
  static const RE2 identity(
      R"((?i)/(log.?in|sign.?(in|up)|register|forgot[\w-]*|connexion|anmelden)(\.html)?(/|$))");
  return RE2::PartialMatch(route, identity);
}

std::vector<std::string> RoutesToCrawl(const Json& survey, const std::vector<Json*>& tools) {
  std::set<std::string> routes = {"/"};
  for (const Json& route : Member(survey, "routes")) routes.insert(StringAt(route, "path"));
  for (const Json* tool : tools) routes.insert(StringAt(*tool, "route"));
  if (routes.contains("/#/")) routes.erase("/");
  // The catch-all is the page that says "not found".
  std::erase_if(routes, [](const std::string& route) {
    return !route.starts_with('/') || route == "/*" || route == "/#/*";
  });
  return {routes.begin(), routes.end()};
}

/// What the inventory knows that helps a crawl, or keeps it from harm.
Json CrawlHints(const std::vector<Json*>& tools) {
  std::set<std::string> openers;
  std::set<std::string> avoid;
  for (const Json* tool : tools) {
    const std::vector<std::string> captions = StringsAt(*tool, "captions");
    if (captions.size() > 1 && !IsGated(*tool)) openers.insert(FoldCaption(captions.front()));
    const Json& effects = Member(*tool, "effects");
    if (MutationOf(*tool) == Mutation::kServer && effects.is_array() && !effects.empty() &&
        StringAt(effects.front(), "method") == "GET") {
      avoid.insert(StringAt(effects.front(), "path"));
    }
  }
  avoid.erase("");
  return {{"task", "crawl"}, {"openers", openers}, {"avoid", avoid}};
}

class AppCrawl {
 public:
  /// `app` is the manifest's entry, and it answers at `base_url`.
  AppCrawl(Run& run, Json& app, std::string base_url, const Json& survey,
           const std::vector<Json*>& tools)
      : run_(run),
        app_(app),
        base_url_(std::move(base_url)),
        hints_(CrawlHints(tools)),
        findings_{.routes = RoutesToCrawl(survey, tools)} {
    for (const Json* tool : tools) {
      if (Member(*tool, "drive").is_object())
        drives_[StringAt(*tool, "route", "/")][IdOf(*tool)] = Member(*tool, "drive");
    }
  }

  /// Returns the blockers.
  std::vector<std::string> Crawl() {
    // Where analysis saw no login form, the visitor may meet one.
    if (!Member(app_, "authModel").contains("form")) {
      LoginKeeper nobody(run_.root(), app_);
      CrawlAs({""}, nobody);
      if (const Json& form = Member(findings_.by_role[""], "loginForm"); form.is_object())
        app_["authModel"]["form"] = form;
    }
    ProposeLogins(run_.manifest());
    LoginKeeper keeper(run_.root(), Reachable());
    std::vector<std::string> roles = RolesWithLogin(app_);
    if (!findings_.by_role.contains("")) roles.emplace_back();
    CrawlAs(roles, keeper);
    // A role without a link to a page may still be let in.
    roles.clear();
    for (const auto& [role, crawl] : findings_.by_role) {
      if (!crawl.is_null() && !PlacesOfOthers(role).empty()) roles.push_back(role);
    }
    CrawlAs(roles, keeper);
    return {blockers_.begin(), blockers_.end()};
  }

  const CrawlFindings& findings() const { return findings_; }

 private:
  Json Reachable() const {
    Json app = app_;
    app["baseUrl"] = base_url_;
    return app;
  }

  /// By route, a page that others were shown and this role has not tried.
  std::map<std::string, std::string> PlacesOfOthers(const std::string& role) const {
    std::map<std::string, std::string> places;
    for (const auto& other : findings_.by_role) {
      for (const Json& page : Member(other.second, "pages")) {
        const std::string route = StringAt(page, "route");
        if (StringAt(page, "outcome") == "shown" && Contains(route, ":"))
          places.emplace(route, StringAt(page, "place"));
      }
    }
    for (const Json& page : Member(findings_.by_role.at(role), "pages"))
      places.erase(StringAt(page, "route"));
    return places;
  }

  Job JobFor(const std::string& role, LoginKeeper& keeper) const {
    const bool is_second = findings_.by_role.contains(role);
    const auto places = is_second ? PlacesOfOthers(role) : std::map<std::string, std::string>();
    Json spec = hints_;
    for (const std::string& route : findings_.routes) {
      Json& entry = spec["routes"].emplace_back(Json{{"route", route}});
      if (const auto drives = drives_.find(route); drives != drives_.end())
        entry["drives"] = drives->second;
      if (places.contains(route)) entry["place"] = places.at(route);
      entry["skip"] =
          is_second ? !places.contains(route) : !role.empty() && IsRouteForVisitors(route);
    }
    Job job = JobAsRole(run_, Reachable(), keeper, role, std::move(spec));
    job.time_limit += kCrawlTimePerRoute * std::ssize(findings_.routes);
    return job;
  }

  // Each job signs in by itself, and not beforehand, so that the page after the login cannot write.
  void CrawlAs(const std::vector<std::string>& roles, LoginKeeper& keeper) {
    if (roles.empty()) return;
    std::vector<Job> jobs;
    jobs.reserve(roles.size());
    for (const std::string& role : roles) jobs.push_back(JobFor(role, keeper));
    run_.progress().Begin("crawl " + AppName(app_), jobs.size());
    run_.workers().Run(std::move(jobs), [&](JobResult& result) {
      const std::string& role = roles[result.index];
      run_.progress().Step(role.empty() ? "visitor" : role);
      Json crawl = AnswerOfBrowserJob(result);
      Json& known = findings_.by_role[role];
      if (crawl.contains("blocker")) {
        blockers_.insert(fmt::format("The crawl stopped: {}.", StringAt(crawl, "blocker")));
      } else if (known.is_null()) {
        known = std::move(crawl);
      } else {
        for (Json& page : crawl["pages"]) known["pages"].push_back(std::move(page));
      }
    });
  }

  Run& run_;
  Json& app_;
  const std::string base_url_;
  const Json hints_;
  CrawlFindings findings_;
  std::map<std::string, Json> drives_;
  std::set<std::string> blockers_;
};

/// Replaces the app's entries of an earlier crawl.
void RecordCrawledRoutes(Run& run, const Json& app, const CrawlFindings& findings,
                         const std::vector<Json*>& tools) {
  Manifest& manifest = run.manifest();
  // Another program's coverage, in a shape of its own, is not ours to add to.
  if (!Member(manifest.document(), "routeCoverage").is_array()) return;
  auto& coverage = manifest.document()["routeCoverage"].get_ref<Json::array_t&>();
  std::vector<const Json*> accounted;
  accounted.reserve(coverage.size());
  for (const Json& entry : coverage) accounted.push_back(&Member(entry, "withoutTool"));
  const Json entries = DescribeCrawledRoutes(findings, AppName(app), tools, accounted);
  const auto is_old = [&](const Json& entry) { return StringAt(entry, "crawled") == AppName(app); };
  const auto place = std::ranges::find_if(coverage, is_old) - coverage.begin();
  std::erase_if(coverage, is_old);
  coverage.insert(coverage.begin() + place, entries.begin(), entries.end());

  std::size_t reached = 0;
  std::set<std::string> missed;
  for (const Json& entry : entries) {
    const Json& pages = Member(entry, "pages");
    const auto is_shown = [](const Json& page) { return StringAt(page, "outcome") == "shown"; };
    reached += std::any_of(pages.begin(), pages.end(), is_shown) ? 1 : 0;
    for (const Json& control : Member(entry, "missed")) missed.insert(StringAt(control, "element"));
  }
  const std::string summary = fmt::format(
      "reached {} of {} in {}, and found {} that the inventory lacks", reached,
      Count(findings.routes.size(), "route"), AppName(app), Count(missed.size(), "control"));
  run.progress().Note(fmt::format("The crawl {}.", summary));
  manifest.Log("crawl: " + summary);
}

std::vector<std::string> CrawlApp(Run& run, Json& app, const Json& survey) {
  Manifest& manifest = run.manifest();
  const Scope scope = ScopeOf(manifest);
  std::vector<Json*> tools;
  // Tools outside the scope account for their controls, but stay as they are.
  std::list<Json> outside;
  for (Json& tool : manifest.tools()) {
    if (&manifest.AppOf(tool) != &app) continue;
    tools.push_back(scope.HoldsTool(tool) ? &tool : &outside.emplace_back(tool));
  }
  if (!scope.IsWhole() && outside.size() == tools.size()) return {};

  std::optional<RunningApp> running;
  try {
    running.emplace(run, app);
  } catch (const Error& error) {
    return {fmt::format("The app does not start: {}.", error.what())};
  }
  AppCrawl crawl(run, app, running->server().base_url(), survey, tools);
  std::vector<std::string> blockers = crawl.Crawl();
  const auto& by_role = crawl.findings().by_role;
  // What an earlier crawl learnt is worth more than nothing.
  if (std::ranges::all_of(by_role, [](const auto& entry) { return entry.second.is_null(); }))
    return blockers;
  RecordSightings(crawl.findings(), tools);
  RecordCrawledRoutes(run, app, crawl.findings(), tools);
  const auto needs_login = [](const Json* tool) { return Member(*tool, "auth") != "none"; };
  if (by_role.size() == 1 && std::ranges::any_of(tools, needs_login)) {
    run.progress().Note(
        fmt::format("{} was crawled only as a visitor. {}", AppName(app), HowToAddLogin(app, "")));
  }
  return blockers;
}

}  // namespace

bool RunCrawl(Run& run) {
  const std::vector<AppSurvey> surveys = SurveyRepository(run);
  bool complete = true;
  FollowBuiltFiles(run, [&] {
    for (std::size_t i = 0; i < surveys.size(); ++i) {
      Json& app = *run.manifest().Apps()[i];
      const std::vector<std::string> blockers = CrawlApp(run, app, surveys[i].survey);
      // Verification needs the same app and logins, and so clears these once they work.
      run.manifest().SetBlockers("verify " + AppName(app), blockers);
      complete &= blockers.empty();
      run.Save();
    }
  });
  return complete;
}

}  // namespace toolsweep
