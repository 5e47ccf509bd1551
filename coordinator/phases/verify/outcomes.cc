#include "coordinator/phases/verify/outcomes.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "coordinator/phases/heal/back_to_gate.h"
#include "coordinator/phases/heal/repair.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/verify/evidence.h"
#include "shards/roles.h"
#include "support/text.h"
#include "support/url.h"

namespace toolsweep {
namespace {

std::string AsSentence(std::string_view text) {
  std::string sentence(text.substr(0, text.find_last_not_of(". ") + 1));
  if (!sentence.empty()) sentence[0] = static_cast<char>(std::toupper(sentence[0]));
  return sentence + ".";
}

/// The first few lines that match, after a heading. Empty if none does.
std::string Excerpt(std::string_view heading, std::vector<std::string> lines, const RE2& wanted) {
  constexpr std::size_t kLines = 3;
  std::erase_if(lines, [&](const std::string& line) { return !RE2::PartialMatch(line, wanted); });
  lines.resize(std::min(lines.size(), kLines));
  return lines.empty() ? "" : fmt::format(" {}: {}.", heading, Shorten(Join(lines, "; "), 500));
}

/// The origin of a read that nothing answered, or that only a gateway did.
std::string OriginThatIsDown(const std::vector<std::string>& requests) {
  static const RE2 unanswered(R"(GET (\S+) (?:50[234]|.*ERR_CONNECTION_REFUSED.*))");
  for (const std::string& request : requests) {
    std::string address;
    if (!RE2::FullMatch(request, unanswered, &address)) continue;
    if (const std::optional<Url> url = Url::Parse(address)) return url->Origin();
  }
  return "";
}

/// Whether the tool was seen to do harm, and has been tried again with nothing repaired. If it does
/// none this time, that is luck, or there is nothing left to harm.
bool HasUnrepairedFault(Json& tool) {
  using enum Diagnosis;
  const std::vector<Json*> repairs = OpenRepairs(tool);
  return !repairs.empty() && StringAt(*repairs.front(), "kind") == "retry" &&
         IsAnyOf(Member(tool, "failure"), {kDataLost, kDoubleWrite, kWrongRow, kRoleLeak});
}

}  // namespace

void Outcomes::Record(Json& tool, Verdict verdict, const AppServer& server) {
  if (HasUnrepairedFault(tool)) {
    SetStatus(tool, Status::kFailed);
  } else if (verdict.kind == Verdict::Kind::kNeedsLogin) {
    // It was looked for and not found, whatever was seen of it before.
    if (StatusOf(tool) == Status::kVerified) SetStatus(tool, Status::kIntegrated);
    tool.erase("verifiedAgainst");
    HoldForLogin(tool, "");
  } else if (verdict.kind == Verdict::Kind::kVerified) {
    tool["verifiedAgainst"] = std::move(verdict.record);
    tool.erase("failure");
    DiscardEvidence(run_, tool);
    KeepRepairs(tool);
    SetStatus(tool, Status::kVerified);
  } else {
    verdict.record = StoreEvidence(run_, tool, std::move(verdict.record));
    RecordFailure(tool, verdict, server);
  }
  run_.progress().Step(fmt::format("{} {}", IdOf(tool), StatusName(StatusOf(tool))));
}

void Outcomes::RecordFailure(Json& tool, const Verdict& verdict, const AppServer& server) {
  const Json& failure = verdict.record;
  const std::string detail = StringAt(failure, "detail");
  if (verdict.kind == Verdict::Kind::kHeld) {
    if (StatusOf(tool) != Status::kVerified) tool["failure"] = failure;
    std::string cause = StringAt(failure, "diagnosis");
    if (IsDiagnosed(failure, Diagnosis::kLoginFailed)) cause += StringAt(failure, "role");
    const bool is_boot = IsDiagnosed(failure, Diagnosis::kPageBroken) ||
                         IsDiagnosed(failure, Diagnosis::kAppUnreachable);
    return Hold(tool, cause, is_boot ? DescribeBrokenApp(tool, detail, server) : detail);
  }

  // What breaks a tool that was sound is a new fault, unless healing has just done it.
  if (StatusOf(tool) == Status::kVerified && !IsHealing(run_.manifest())) tool["attempts"] = 0;
  tool.erase("verifiedAgainst");
  tool["failure"] = failure;
  if (IsDiagnosed(failure, Diagnosis::kUndeclaredWrite)) return ReturnWriterToGate(run_, tool);
  if (verdict.kind == Verdict::Kind::kUntried && OpenRepairs(tool).empty()) {
    return SkipTool(run_, tool, StringAt(failure, "check"), detail);
  }
  SetStatus(tool, Status::kFailed);
  run_.progress().Note(
      fmt::format("{} failed the {} check: {}", IdOf(tool), StringAt(failure, "check"), detail));
}

std::string Outcomes::DescribeBrokenApp(const Json& tool, const std::string& detail,
                                        const AppServer& server) {
  static const RE2 complaint("(?i)error|exception|uncaught|failed");
  static const RE2 unsuccessful(R"( [45]\d\d$|ERR_)");
  const std::string printed = server.LastOutput();
  return fmt::format(
      "{}{}{}{}", AsSentence(detail),
      Excerpt("Console", EvidenceLines(run_, tool, "console"), complaint),
      Excerpt("Failed requests", EvidenceLines(run_, tool, "requests"), unsuccessful),
      printed.empty() ? "" : " Its start command last printed: " + printed);
}

void Outcomes::Hold(Json& tool, std::string cause, std::string why) {
  if (StatusOf(tool) == Status::kFailed) SetStatus(tool, Status::kIntegrated);
  held_[&tool] = {std::move(cause), std::move(why)};
}

void Outcomes::HoldForLogin(Json& tool, const std::string& role) {
  Hold(tool, "login " + role,
       "Verification needs a login. " + HowToAddLogin(run_.manifest().AppOf(tool), role));
}

void Outcomes::HoldIfBackEndIsDown(const std::vector<Json*>& tools, const AppServer& server) {
  std::map<std::string, std::vector<Json*>> by_origin;
  for (Json* tool : tools) {
    if (StatusOf(*tool) != Status::kFailed) continue;
    by_origin[OriginThatIsDown(EvidenceLines(run_, *tool, "requests"))].push_back(tool);
  }
  by_origin.erase("");
  for (const auto& [origin, failed] : by_origin) {
    // The app's own server also answers for its pages, and one endpoint of it may be at fault.
    if (failed.size() == 1 && server.base_url().starts_with(origin)) continue;
    const std::string detail = fmt::format("the back end at {} does not answer", origin);
    for (Json* tool : failed) {
      (*tool)["failure"].update({{"diagnosis", InfoOf(Diagnosis::kAppUnreachable).name},
                                 {"blame", "environment"},
                                 {"detail", detail}});
      Hold(*tool, origin, DescribeBrokenApp(*tool, detail, server));
    }
  }
}

const std::string* Outcomes::WhyHeld(const Json& tool) const {
  const auto held = held_.find(&tool);
  return held == held_.end() ? nullptr : &held->second.why;
}

void Outcomes::Save() {
  struct Shared {
    std::string why;
    std::vector<std::string> ids;
  };
  Manifest& manifest = run_.manifest();
  std::map<const Json*, std::map<std::string, Shared>> by_app_and_cause;
  for (const auto& [tool, held] : held_) {
    Shared& shared = by_app_and_cause[&manifest.AppOf(*tool)][held.cause];
    if (shared.ids.empty()) shared.why = held.why;
    shared.ids.push_back(IdOf(*tool));
  }
  for (const Json* app : manifest.Apps()) {
    std::vector<std::string> blockers;
    for (const auto& [cause, shared] : by_app_and_cause[app]) {
      blockers.push_back(fmt::format("{} That holds up {}.", AsSentence(shared.why),
                                     Shorten(Join(shared.ids, ", "), 200)));
    }
    manifest.SetBlockers("verify " + AppName(*app), blockers);
  }
  run_.Save();
}

}  // namespace toolsweep
