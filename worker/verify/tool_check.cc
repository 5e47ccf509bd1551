#include "worker/verify/tool_check.h"

#include "shards/tool_kind.h"
#include "worker/verify/contract.h"
#include "worker/verify/failure.h"
#include "worker/verify/form_tool.h"
#include "worker/verify/routes.h"
#include "worker/verify/trial.h"

namespace toolsweep {
namespace {

// How long after its page has settled a tool may still appear.
constexpr Millis kPatienceIfRequired{2500};
constexpr Millis kPatienceOtherwise{800};

}  // namespace

void ToolChecker::Check(const Json& assignment, ToolReport& report) {
  try {
    RunChecks(assignment, report);
  } catch (const CheckFailed& failure) {
    report.outcome = "failed";
    report.check = failure.check();
    report.detail = failure.what();
  } catch (const Untestable& reason) {
    report.detail = reason.what();
  } catch (const PageError& error) {
    // Until the tool has been found, a page that does not load is not its fault.
    if (!report.passed.empty()) report.outcome = "failed";
    report.detail = error.what();
  }
  // A write may have added or removed what the links lead to.
  if (report.wrote) links_.clear();
}

void ToolChecker::RunChecks(const Json& assignment, ToolReport& report) {
  const Json& tool = Member(assignment, "tool");
  const std::string presence = StringAt(assignment, "presence", "required");
  const bool required = presence != "optional" && presence != "forbidden";

  const bool found =
      FindOnItsPage(tool, required ? kPatienceIfRequired : kPatienceOtherwise, report);
  // A role that must lack a row's tool proves nothing on an empty list either.
  const std::unique_ptr<Seeding> seeding = found ? nullptr : SeedFor(tool, report.place);
  if (!found && !seeding) {
    if (required)
      throw CheckFailed("registration", "not registered on {}: {}", report.place,
                        WhyMissing(tool, report.place));
    RequireWorkingPage(report.place);
    report.outcome = "absent";
    return;
  }
  if (presence == "forbidden") {
    const std::string& role = session_.app().role;
    throw CheckFailed("registration", "registered on {} for {}, who should not have it",
                      report.place, role.empty() ? "a visitor" : "role " + role);
  }
  report.passed.emplace_back("registration");

  const Json registered = session_.page().tools().at(StringAt(tool, "id"));
  IsDeclarative(tool) ? CheckDeclaredForm(tool, registered) : CheckSchema(tool, registered);
  report.passed.emplace_back("schema");
  // A form cannot carry hints.
  if (!IsDeclarative(tool)) CheckAnnotations(tool, registered);
  report.passed.emplace_back("annotations");

  Trial(session_, tool, session_.app().UrlOf(report.place), IsTrue(assignment, "production"),
        report)
      .Run();
  report.outcome = "passed";
}

bool ToolChecker::FindOnItsPage(const Json& tool, Millis patience, ToolReport& report) {
  const std::string route = StringAt(tool, "route", "/");
  std::vector<std::string> tried;
  const LinkReader links_on = WithCrawledLinks(tool, session_.app().route_params, [this](const std::string& place) { return LinksOn(place); });
  for (const std::string& candidate : RoutesToTry(tool, session_.app().role)) {
    for (const std::string& place : PlacesFor(candidate, session_.app().route_params, links_on)) {
      if (std::ranges::count(tried, place) > 0) continue;
      report.place = tried.emplace_back(place);
      session_.Show(session_.app().UrlOf(place));
      if (session_.AwaitTool(StringAt(tool, "id"), patience)) return true;
    }
  }
  if (tried.empty()) {
    throw Untestable(
        "no link leads to a page of the route {}; add test data, or name one in app.routeParams",
        route);
  }
  // The likeliest page best explains why it is missing.
  report.place = tried.front();
  session_.Show(session_.app().UrlOf(report.place));
  return false;
}

/// Null if no other tool of the page adds an entry that makes this one appear.
std::unique_ptr<Seeding> ToolChecker::SeedFor(const Json& tool, const std::string& place) {
  const std::string name = StringAt(tool, "id");
  for (const Json& assignment : assignments_) {
    const Json& creator = Member(assignment, "tool");
    if (!CanSeed(creator) || !session_.page().tools().contains(StringAt(creator, "id"))) continue;
    auto seeding = std::make_unique<Seeding>(session_, creator, name);
    if (session_.page().tools().contains(name)) return seeding;
    seeding.reset();
    session_.Open(session_.app().UrlOf(place));
  }
  return nullptr;
}

const std::vector<std::string>& ToolChecker::LinksOn(const std::string& place) {
  if (const auto known = links_.find(place); known != links_.end()) return known->second;
  session_.Show(session_.app().UrlOf(place));
  std::vector<std::string> links = StringsAt(session_.probe().Ask("overview"), "links");
  // A parent route often redirects to its first child.
  links.insert(links.begin(), session_.page().url());
  for (std::string& link : links) link = session_.app().PlaceIn(link);
  return links_[place] = std::move(links);
}

/// A broken page has no tools either, which must not count as keeping one from a role.
void ToolChecker::RequireWorkingPage(const std::string& place) {
  BrowserPage& page = session_.page();
  const int status = page.DocumentStatus();
  if (status >= 500) throw Untestable("{} was answered with HTTP {}", place, status);
  if (status >= 400) return;
  if (page.shows_error_page()) throw Untestable("{} leads to a page that does not load", place);
  if (IsTrue(session_.probe().Ask("overview"), "blank")) {
    throw Untestable("{} stays blank {}", place, page.script_error());
  }
}

std::string ToolChecker::WhyMissing(const Json& tool, const std::string& place) {
  BrowserPage& page = session_.page();
  if (page.DocumentStatus() >= 400)
    return fmt::format("the page was answered with HTTP {}", page.DocumentStatus());

  std::string reason = "the page has no tool of that name";
  if (const Json& drive = Member(tool, "drive"); drive.is_object())
    reason = session_.probe().Ask("whyUnavailable", {drive});
  if (session_.app().PlaceIn(page.url()) != place)
    reason += fmt::format("; the app went on to {}", PlaceOf(page.url()));
  if (!page.script_error().empty()) reason += "; a script threw " + page.script_error();
  return reason;
}

}  // namespace toolsweep
