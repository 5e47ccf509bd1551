#include "worker/verify/verifier.h"

#include "shards/secrets.h"
#include "support/text.h"
#include "worker/verify/failure.h"
#include "worker/verify/tool_check.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxDetailBytes = 900;

/// Text from the page, made safe for a manifest and a terminal. Null if it is empty.
Json Reportable(std::string text, const std::vector<Secret>& secrets) {
  if (text.empty()) return nullptr;
  for (const Secret& secret : secrets) text = ReplaceAll(text, secret.value, "***");
  return Shorten(OneLine(Trim(text)), kMaxDetailBytes);
}

Json ResultOf(const Json& assignment, const ToolReport& report,
              const std::vector<Secret>& secrets) {
  Json failure;
  if (!report.detail.empty())
    failure = {{"check", report.check}, {"detail", Reportable(report.detail, secrets)}};
  return {{"id", StringAt(Member(assignment, "tool"), "id")},
          {"outcome", report.outcome},
          {"url", report.place.empty() ? Json() : Json(report.place)},
          {"checks", report.passed},
          {"failure", failure},
          {"wrote", report.wrote},
          {"leftBehind", Reportable(report.left_behind, secrets)}};
}

std::string BlockedOriginsHint(Session& session) {
  const std::set<std::string> blocked = session.page().BlockedOrigins();
  if (blocked.empty()) return "";
  return fmt::format(
      ". The page was kept from reaching {}; add what the app needs to app.backendOrigins",
      Join({blocked.begin(), blocked.end()}, ", "));
}

void CheckAll(Session& session, const Json& spec, std::vector<ToolReport>& reports,
              std::size_t& next) {
  const Json& assignments = Member(spec, "tools");
  Json page_tools = assignments;
  for (const Json& tool : Member(spec, "neighbours")) page_tools.push_back({{"tool", tool}});
  ToolChecker checker(session, page_tools);
  for (; next < reports.size(); ++next) {
    ToolReport& report = reports[next];
    try {
      checker.Check(assignments[next], report);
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

Verifier::Verifier() = default;

Verifier::~Verifier() { EndBrowser(); }

Json Verifier::Run(const Json& spec) {
  const Json& assignments = Member(spec, "tools");
  std::vector<ToolReport> reports(assignments.is_array() ? assignments.size() : 0);
  std::vector<Secret> secrets;
  std::string version;
  std::string blocker;
  try {
    const AppSettings app = AppSettings::From(spec);
    secrets = SecretsOf(app.fixture);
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
    results.push_back(ResultOf(assignments[i], reports[i], secrets));
  return {{"browser", Reportable(version, {})},
          {"blocker", Reportable(blocker, secrets)},
          {"results", results}};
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
  if (!sessions_.contains(key)) sessions_.emplace(key, std::make_unique<Session>(*browser_, app));
  return *sessions_.at(key);
}

void Verifier::EndBrowser() {
  sessions_.clear();
  browser_.reset();
}

}  // namespace toolsweep
