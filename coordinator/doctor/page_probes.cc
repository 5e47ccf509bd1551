#include "coordinator/doctor/page_probes.h"

#include <fmt/chrono.h>

#include "support/trial_token.h"

namespace toolsweep {
namespace {

constexpr std::time_t kTimeToRenew = std::time_t{14} * 24 * 60 * 60;

constexpr std::string_view kServeToken =
    "serve it in an Origin-Trial header or a <meta http-equiv=\"origin-trial\"> tag.";

Checkup ProbeLoad(const PageFacts& facts, const std::string& back_end_command) {
  if (facts.status >= 400) {
    // Nobody is signed in, so a refusal may be just what the app should do.
    const bool wants_login = facts.status == 401 || facts.status == 403;
    return {"page", wants_login ? Health::kWarning : Health::kFailed,
            fmt::format("{} answers with HTTP {}.", facts.url.Place(), facts.status),
            wants_login ? "Give each role a login."
                        : "Start what the app depends on, or set baseUrl to its first page."};
  }
  if (!facts.failed_requests.empty()) {
    return {
        "page", Health::kFailed,
        fmt::format("It loads, but its requests fail: {}.", fmt::join(facts.failed_requests, ", ")),
        fmt::format(
            "Start its back end{} and leave it running, or add it to startCommand.",
            back_end_command.empty() ? "" : fmt::format(", perhaps with `{}`,", back_end_command))};
  }
  if (!facts.blocked_origins.empty()) {
    return {"page", Health::kWarning,
            fmt::format("It was kept from reaching {}.", fmt::join(facts.blocked_origins, ", ")),
            "Add those that it cannot work without to backendOrigins, if they hold test data."};
  }
  if (!facts.script_error.empty()) {
    return {"page", Health::kWarning, fmt::format("A script threw: {}", facts.script_error),
            "Open the page in your browser, and see whether it works."};
  }
  return {"page", Health::kOk, fmt::format("{} loads.", facts.url.Place())};
}

Checkup ProbeSecureContext(const PageFacts& facts) {
  const std::string origin = facts.url.Origin();
  if (facts.is_secure) return {"secure-context", Health::kOk, origin + " is a secure context."};
  return {"secure-context", Health::kFailed,
          origin + " is not a secure context, so the browser hides WebMCP.", kSecureContextRemedy};
}

Checkup ProbePermissions(const PageFacts& facts) {
  constexpr std::string_view kProbe = "permissions-policy";
  if (!facts.is_secure) {
    return {kProbe, Health::kSkipped, "The page has no WebMCP to ask.",
            "Give it a secure context first."};
  }
  if (facts.refusal.empty()) return {kProbe, Health::kOk, "The page may register tools."};
  if (facts.refusal == "NotAllowedError") {
    return {kProbe, Health::kFailed,
            fmt::format("The page may not register tools. Permissions-Policy: {}",
                        facts.permissions_policy),
            "Send tools=(self) in that header, or leave `tools` out of it."};
  }
  return {kProbe, Health::kFailed,
          fmt::format("The browser refuses the page's tools with a {}.", facts.refusal),
          "WebMCP needs an origin of its own: do not send `Origin-Agent-Cluster: ?0`, and do not "
          "sandbox the page."};
}

Checkup JudgeToken(const TrialToken& token, const Url& page, std::time_t now) {
  constexpr std::string_view kProbe = "origin-trial";
  const std::string what = fmt::format("The token for {}", token.origin.Origin());
  const std::string date = fmt::format("{:%F}", fmt::gmtime(token.expiry));
  const std::string renew = fmt::format("Renew it, and {}", kServeToken);
  if (token.expiry <= now) {
    return {kProbe, Health::kFailed, fmt::format("{} expired on {}.", what, date), renew};
  }
  if (!token.Covers(page)) {
    return {kProbe, Health::kWarning, fmt::format("{} does not cover {}.", what, page.Origin()),
            "None, if that is where the app runs in production. Otherwise register this origin."};
  }
  const bool ends_soon = token.expiry - now < kTimeToRenew;
  return {kProbe, ends_soon ? Health::kWarning : Health::kOk,
          fmt::format("{} lasts until {}.", what, date), ends_soon ? renew : ""};
}

/// A page may carry several tokens, and the browser needs only one that is good.
Checkup ProbeTokens(const PageFacts& facts, std::time_t now) {
  std::optional<Checkup> best;
  bool has_damaged = false;
  for (const std::string& text : facts.tokens) {
    const std::optional<TrialToken> token = ParseTrialToken(text);
    has_damaged = has_damaged || !token;
    if (!token || token->feature != kWebMcpTrial) continue;
    Checkup checkup = JudgeToken(*token, facts.url, now);
    if (!best || checkup.health < best->health) best = std::move(checkup);
  }
  if (best) return *best;
  if (has_damaged) {
    return {"origin-trial", Health::kFailed, "The page has a token that cannot be read.",
            fmt::format("Copy it again in full, and {}", kServeToken)};
  }
  return {
      "origin-trial", Health::kWarning,
      "The page has no token for WebMCP. Verification needs none, but visitors' browsers do.",
      fmt::format("Before you ship, get one at https://developer.chrome.com/origintrials, and {}",
                  kServeToken)};
}

}  // namespace

std::vector<Checkup> ProbePage(const PageFacts& facts, const std::string& back_end_command,
                               std::time_t now) {
  return {ProbeLoad(facts, back_end_command), ProbeSecureContext(facts), ProbePermissions(facts),
          ProbeTokens(facts, now)};
}

}  // namespace toolsweep
