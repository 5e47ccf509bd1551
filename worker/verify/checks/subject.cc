#include "worker/verify/checks/subject.h"

#include <algorithm>

#include "shards/secrets.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kRequestsKept = 100;
constexpr std::size_t kEvidenceLineBytes = 500;

/// Secrets are hidden first: one that has been cut in two would not be found.
std::string EvidenceLine(const std::string& text) {
  return Shorten(OneLine(HideSecrets(text)), kEvidenceLineBytes);
}

/// Without queries and bodies, which may hold secrets, and without assets that loaded.
Json ListRequests(const std::vector<Request>& requests) {
  std::vector<std::string> lines;
  for (const Request& request : requests) {
    if (!request.CarriesData() && !request.IsWrite() && request.Succeeded()) continue;
    const Url url = Url::Parse(request.url).value_or(Url{});
    if (url.path == kEmptyPagePath) continue;
    const std::string outcome = request.status != 0     ? std::to_string(request.status)
                                : request.error.empty() ? "no answer"
                                                        : request.error;
    lines.push_back(
        EvidenceLine(fmt::format("{} {}{} {}", request.method, url.Origin(), url.path, outcome)));
  }
  const auto kept = static_cast<std::ptrdiff_t>(std::min(lines.size(), kRequestsKept));
  return std::vector(lines.end() - kept, lines.end());
}

/// Whether a request that was kept from its origin is the likely cause. Most pages can do without
/// fonts and widgets, so it must be the failed request itself, or the page must have got nothing.
bool IsDueToBlockedOrigin(Session& session, const Finding& finding) {
  using enum Diagnosis;
  const Diagnosis diagnosis = finding.diagnosis();
  bool blocked_data = false;
  bool blocked_script = false;
  bool got_data = false;
  for (const Request& request : session.RequestsSinceLoad()) {
    const bool is_blocked = request.status == 0 && !session.page().MayReach(request.url);
    if (request.IsTelemetry()) continue;
    if (is_blocked && (diagnosis == kWriteRefused || diagnosis == kReadFailed) &&
        std::string_view(finding.what()).starts_with(request.Summary() + " got no answer")) {
      return true;
    }
    blocked_data |= is_blocked && request.CarriesData();
    blocked_script |= is_blocked && request.type == "Script";
    got_data |= request.IsFetch() && request.Succeeded();
  }
  if (diagnosis == kPageBroken || diagnosis == kAppUnreachable)
    return blocked_data || blocked_script;
  return (diagnosis == kControlMissing || diagnosis == kNoTestData) && blocked_data && !got_data;
}

}  // namespace

bool Docket::Attempt(Subject& subject, const std::function<void()>& checks) {
  latest_ = &subject.report;
  try {
    checks();
    return true;
  } catch (const Blocker& blocker) {
    subject.report = WithFinding(subject, blocker);
    throw;
  } catch (const Finding& finding) {
    if (!subject.report.done) subject.report = WithFinding(subject, finding);
  } catch (const PageError& error) {
    subject.report =
        WithFinding(subject, Untestable(Diagnosis::kAppUnreachable, "{}", error.what()));
  }
  return false;
}

void Docket::Conclude(Subject& subject, const char* outcome) {
  subject.report.outcome = outcome;
  subject.report.done = true;
}

ToolReport Docket::WithFinding(const Subject& subject, const Finding& finding) {
  BrowserPage& page = session_.page();
  ToolReport report = subject.report;
  // "blocked" would say that the tool was never tried, and invite a second write.
  const bool was_tried = dynamic_cast<const CheckFailed*>(&finding) != nullptr || report.wrote;
  report.outcome = was_tried ? "failed" : "blocked";
  report.done = true;
  report.diagnosis =
      IsDueToBlockedOrigin(session_, finding) ? Diagnosis::kOriginBlocked : finding.diagnosis();
  report.detail = finding.what() + BlockedOriginsHint(session_);
  std::erase(report.passed, report.check);

  try {
    session_.sign_in().RememberTokens();
  } catch (const PageError&) {
    // The page has no storage to hold any.
  }
  report.evidence["requests"] = ListRequests(page.network().requests());
  Json& console = report.evidence["console"] = Json::array();
  for (const std::string& line : page.console().lines()) console.push_back(EvidenceLine(line));
  if (std::string png = page.Screenshot(); !png.empty())
    report.evidence["screenshot"] = std::move(png);
  return report;
}

std::string BlockedOriginsHint(Session& session) {
  const std::set<std::string> blocked = session.page().BlockedOrigins();
  if (blocked.empty()) return "";
  return fmt::format(
      ". The page was kept from reaching {}; add what the app needs to app.backendOrigins",
      Join({blocked.begin(), blocked.end()}, ", "));
}

void NoteBrowserLost(ToolReport& report, const BrowserLost& loss) {
  // It may have gone while a tool that had failed already was being cleaned up after.
  if (report.diagnosis) return;
  report.done = true;
  report.outcome = "failed";
  report.diagnosis = Diagnosis::kBrowserLost;
  report.detail = loss.what();
}

}  // namespace toolsweep
