#include "worker/verify/verifier.h"

#include "shards/secrets.h"
#include "support/text.h"
#include "worker/verify/crawl/crawler.h"
#include "worker/verify/failure.h"
#include "worker/verify/repair/search.h"
#include "worker/verify/tool_check.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxDetailBytes = 900;

/// Text from the page, made safe for a manifest and a terminal. Null if it is empty.
Json Reportable(const std::string& text) {
  if (text.empty()) return nullptr;
  // Hidden first: a secret that has been cut in two would not be found.
  return Shorten(OneLine(Trim(HideSecrets(text))), kMaxDetailBytes);
}

Json ResultOf(const Json& assignment, const ToolReport& report) {
  Json failure;
  if (!report.detail.empty())
    failure = {{"check", report.check}, {"detail", Reportable(report.detail)}};
  return {{"id", StringAt(Member(assignment, "tool"), "id")},
          {"outcome", report.outcome},
          {"url", report.place.empty() ? Json() : Json(report.place)},
          {"checks", report.passed},
          {"failure", failure},
          {"wrote", report.wrote},
          {"leftBehind", Reportable(report.left_behind)}};
}

std::string BlockedOriginsHint(Session& session) {
  const std::set<std::string> blocked = session.page().BlockedOrigins();
  if (blocked.empty()) return "";
  return fmt::format(
      ". The page was kept from reaching {}; add what the app needs to app.backendOrigins",
      Join({blocked.begin(), blocked.end()}, ", "));
}

/// A login that expires in the middle of a check is no fault of the tool, which gets a second try.
void CheckSignedIn(Session& session, ToolChecker& checker, const Json& assignment,
                   ToolReport& report) {
  session.sign_in().Begin();
  const int serial = session.sign_in().serial();
  checker.Check(assignment, report);
  if (serial == 0 || report.outcome != "failed" || IsTrue(assignment, "production")) return;
  try {
    session.sign_in().RememberTokens();
    session.Open(session.app().UrlOf(report.place));
  } catch (const PageError&) {
    return;  // The failure that is in the report says more.
  }
  if (session.sign_in().serial() == serial || !report.left_behind.empty()) return;
  report = {};
  checker.Check(assignment, report);
}

void CheckAll(Session& session, const Json& spec, std::vector<ToolReport>& reports,
              std::size_t& next) {
  const Json& assignments = Member(spec, "tools");
  Json page_tools = assignments;
  for (const Json& tool : Member(spec, "neighbours")) page_tools.push_back({{"tool", tool}});
  ToolChecker checker(session, page_tools);
  for (; next < reports.size(); ++next) {
    ToolReport& report = reports[next];
    if (IsTrue(assignments[next], "writes")) {
      Json finished = Json::array();
      if (next > 0) finished.push_back(ResultOf(assignments[next - 1], reports[next - 1]));
      HideSecretsIn(finished);
      session.host().Ask({{"write", IdOf(assignments[next]["tool"])},
                          {"browser", session.browser().version()},
                          {"results", finished}});
    }
    try {
      CheckSignedIn(session, checker, assignments[next], report);
    } catch (const Blocker& blocker) {
      // "blocked" would say that the tool was never tried, and invite a second write.
      if (report.wrote) {
        report.outcome = "failed";
        report.detail = blocker.what();
      }
      throw Blocker("{}{}", blocker.what(), BlockedOriginsHint(session));
    }
    if (!report.detail.empty()) report.detail += BlockedOriginsHint(session);
  }
  session.Park();
}

}  // namespace

Verifier::Verifier(Host& host) : host_(host) {}

Verifier::~Verifier() { EndBrowser(); }

Json Verifier::Run(const Json& spec) {
  const auto sign_in = [](Session& session) {
    session.sign_in().Begin();
    return Json::object();
  };
  const std::string task = StringAt(spec, "task");
  const auto crawl = [&](Session& session) { return CrawlPages(session, spec); };
  const auto repair = [&](Session& session) { return SearchForRepair(session, spec); };
  Json result = task == "login"    ? RunTask(spec, sign_in)
                : task == "crawl"  ? RunTask(spec, crawl)
                : task == "repair" ? RunTask(spec, repair)
                                   : Verify(spec);
  // What it pressed may have changed the browser's storage.
  if (task == "crawl" || task == "repair") sessions_.clear();
  HideSecretsIn(result);
  return result;
}

Json Verifier::RunTask(const Json& spec, const std::function<Json(Session&)>& task) {
  try {
    Session& session = SessionFor(spec, AppSettings::From(spec));
    try {
      Json result = task(session);
      session.Park();
      result["browser"] = browser_->version();
      return result;
    } catch (const Blocker& blocker) {
      throw Error("{}{}", blocker.what(), BlockedOriginsHint(session));
    }
  } catch (const Error& error) {
    EndBrowser();
    return {{"blocker", Reportable(error.what())}};
  }
}

Json Verifier::Verify(const Json& spec) {
  const Json& assignments = Member(spec, "tools");
  std::vector<ToolReport> reports(assignments.is_array() ? assignments.size() : 0);
  std::string version;
  std::string blocker;
  try {
    const AppSettings app = AppSettings::From(spec);
    for (std::size_t next = 0; next < reports.size();) {
      Session& session = SessionFor(spec, app);
      version = browser_->version();
      try {
        CheckAll(session, spec, reports, next);
      } catch (const BrowserLost& loss) {
        // It costs the tool that was under way, which is never run again: it may have written.
        EndBrowser();
        if (next == reports.size()) break;
        reports[next].outcome = "failed";
        reports[next++].detail = loss.what();
      }
    }
  } catch (const Error& error) {
    blocker = error.what();
    EndBrowser();
  }

  Json results = Json::array();
  for (std::size_t i = 0; i < reports.size(); ++i)
    results.push_back(ResultOf(assignments[i], reports[i]));
  return {{"browser", Reportable(version)}, {"blocker", Reportable(blocker)}, {"results", results}};
}

Session& Verifier::SessionFor(const Json& spec, const AppSettings& app) {
  if (headed_ != IsTrue(spec, "headed")) EndBrowser();
  headed_ = IsTrue(spec, "headed");
  try {
    if (browser_) browser_->devtools().Call("", "Browser.getVersion");
  } catch (const BrowserLost&) {
    EndBrowser();  // It died between jobs, which is no tool's fault.
  }
  if (!browser_) browser_ = std::make_unique<Browser>(headed_);

  const std::string key =
      CompactJson(Json::array({Member(spec, "app"), app.root.string(), app.role}));
  if (!sessions_.contains(key))
    sessions_.emplace(key, std::make_unique<Session>(*browser_, host_, app));
  return *sessions_.at(key);
}

void Verifier::EndBrowser() {
  sessions_.clear();
  browser_.reset();
}

}  // namespace toolsweep
