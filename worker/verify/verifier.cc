#include "worker/verify/verifier.h"

#include "shards/secrets.h"
#include "support/text.h"
#include "worker/verify/crawl/crawler.h"
#include "worker/verify/failure.h"
#include "worker/verify/recipe.h"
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

Diagnosis DiagnosisOf(const Error& error) {
  if (const auto* finding = dynamic_cast<const Finding*>(&error)) return finding->diagnosis();
  if (dynamic_cast<const BrowserLost*>(&error) != nullptr) return Diagnosis::kBrowserLost;
  if (dynamic_cast<const PageError*>(&error) != nullptr) return Diagnosis::kAppUnreachable;
  // What is left is a browser that is missing, or too old.
  return Diagnosis::kNoWebMcp;
}

Json NameOf(const std::optional<Diagnosis>& diagnosis) {
  return diagnosis ? Json(InfoOf(*diagnosis).name) : Json();
}

Json ResultOf(const Json& assignment, const ToolReport& report) {
  Json failure;
  if (report.diagnosis) {
    failure = {{"check", report.check},
               {"diagnosis", NameOf(report.diagnosis)},
               {"detail", Reportable(report.detail)}};
    failure.update(report.evidence);
  }
  return {{"id", IdOf(Member(assignment, "tool"))},
          {"outcome", report.outcome},
          {"url", TextOrNull(report.place)},
          {"checks", report.passed},
          {"unproven", report.unproven},
          {"failure", failure},
          {"wrote", report.wrote},
          {"leftBehind", Reportable(report.left_behind)}};
}

/// Has the coordinator record each write before it starts, along with the results so far. So
/// whatever is lost afterwards, at most one write has an unknown outcome.
ToolChecker::Announcer AnnouncerFor(Session& session, const Json& assignments,
                                    const std::vector<ToolReport>& reports,
                                    std::set<std::size_t>& sent) {
  return [&](const Json& assignment) {
    if (!IsTrue(assignment, "writes")) return;
    Json results = Json::array();
    for (std::size_t at = 0; at < reports.size(); ++at) {
      if (reports[at].done && sent.insert(at).second)
        results.push_back(ResultOf(assignments[at], reports[at]));
    }
    HideSecretsIn(results);
    session.host().Ask({{"write", IdOf(Member(assignment, "tool"))},
                        {"browser", session.browser().version()},
                        {"results", std::move(results)}});
  };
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
      throw Blocker(blocker.diagnosis(), "{}{}", blocker.what(), BlockedOriginsHint(session));
    }
  } catch (const Error& error) {
    EndBrowser();
    return {{"blocker", Reportable(error.what())},
            {"blockerDiagnosis", NameOf(DiagnosisOf(error))}};
  }
}

Json Verifier::Verify(const Json& spec) {
  const Json& assignments = Member(spec, "tools");
  std::vector<ToolReport> reports(assignments.is_array() ? assignments.size() : 0);
  std::string version;
  std::string blocker;
  std::optional<Diagnosis> diagnosis;
  try {
    const AppSettings app = AppSettings::From(spec);
    std::set<std::size_t> sent;
    for (std::size_t losses = 0; !std::ranges::all_of(reports, &ToolReport::done);) {
      Session& session = SessionFor(spec, app);
      version = browser_->version();
      const ToolChecker::Announcer announce = AnnouncerFor(session, assignments, reports, sent);
      std::optional<ToolChecker> checker(std::in_place, session, spec, announce);
      try {
        CheckByRecipes(session, spec, announce, reports);
        if (!std::ranges::all_of(reports, &ToolReport::done)) checker->Run(reports);
        session.Park();
      } catch (const BrowserLost& loss) {
        // It costs the tool that was under way, which is never run again: it may have written.
        if (checker->latest() != nullptr) NoteBrowserLost(*checker->latest(), loss);
        checker.reset();
        if (++losses > reports.size()) throw;
        EndBrowser();
      } catch (const Blocker& error) {
        throw Blocker(error.diagnosis(), "{}{}", error.what(), BlockedOriginsHint(session));
      }
    }
  } catch (const Error& error) {
    blocker = error.what();
    diagnosis = DiagnosisOf(error);
    EndBrowser();
  }

  Json results = Json::array();
  for (std::size_t i = 0; i < reports.size(); ++i)
    results.push_back(ResultOf(assignments[i], reports[i]));
  return {{"browser", Reportable(version)},
          {"blocker", Reportable(blocker)},
          {"blockerDiagnosis", NameOf(diagnosis)},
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
  if (!browser_) browser_ = std::make_unique<Browser>(headed_, host_.Proxy());

  const std::string key = CompactJson(Json::array({Member(spec, "app"), app.role}));
  if (!sessions_.contains(key))
    sessions_.emplace(key, std::make_unique<Session>(*browser_, host_, app));
  return *sessions_.at(key);
}

void Verifier::EndBrowser() {
  sessions_.clear();
  browser_.reset();
}

}  // namespace toolsweep
