#include "coordinator/check/check.h"

#include <set>

#include "cli/console_progress.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "coordinator/check/sarif.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Lines as a compiler prints them, so that editors and CI logs link to the place.
std::string DriftView(const CheckResult& result, std::FILE* out) {
  if (result.drifts.empty()) {
    return fmt::format("{} Checked {}.\n", Paint(Tone::kGood, "Code and manifest agree.", out),
                       Count(result.tools, "tool"));
  }
  std::string text;
  std::set<const DriftRule*> broken;
  for (const Drift& drift : result.drifts) {
    text += fmt::format("{}:{}: {} {} [{}]\n", OneLine(drift.path), drift.line,
                        Paint(Tone::kBad, "error:", out), OneLine(drift.message), drift.rule().id);
    broken.insert(&drift.rule());
  }
  text += fmt::format("\n{} in {}.\n", Count(result.drifts.size(), "finding"),
                      Count(result.tools, "tool"));
  for (const DriftRule* rule : broken) text += fmt::format("  {}: {}\n", rule->id, rule->remedy);
  return text;
}

Json DriftJson(const CheckResult& result) {
  Json findings = Json::array();
  for (const Drift& drift : result.drifts) {
    findings.push_back({{"rule", drift.rule().id},
                        {"tool", TextOrNull(drift.tool)},
                        {"path", drift.path},
                        {"line", drift.line},
                        {"message", drift.message},
                        {"remedy", drift.rule().remedy}});
  }
  return {
      {"ok", result.drifts.empty()}, {"tools", result.tools}, {"findings", std::move(findings)}};
}

ExitCode ExecuteCheck(const Arguments& arguments) {
  ConsoleProgress progress(stderr);
  const CheckResult result =
      CheckForDrift(RunOptionsFrom(arguments), *ScopeFrom(arguments), progress);
  progress.ClearLine();
  if (arguments.Has("--sarif")) {
    const std::optional<Git> git = Git::Open(arguments.Root());
    PrintResult(PrettyJson(DriftAsSarif(result.drifts, git ? git->prefix() : "")));
    std::fputs(DriftView(result, stderr).c_str(), stderr);
  } else {
    PrintResult(arguments.Has("--json") ? PrettyJson(DriftJson(result))
                                        : DriftView(result, stdout));
  }
  return result.drifts.empty() ? ExitCode::kOk : ExitCode::kFailed;
}

}  // namespace

Subcommand CheckSubcommand() {
  return {
      .name = "check",
      .section = HelpSection::kInspect,
      .rank = 3,
      .purpose = "For CI: fail when code and manifest have drifted apart",
      .details =
          "It finds undecided actions, lost markers, changed contracts and stale evidence. It "
          "needs no browser, runs none of the repository's code and changes nothing.",
      .options = {JsonOption(),
                  {.name = "--sarif",
                   .help = "Print SARIF for code scanning, and the text on standard error",
                   .excludes = "--json"}},
      .groups = {ScopeOptions(), WorkerOptions()},
      .examples = {{"check", "Exit with 1 if anything has drifted"},
                   {"check --sarif --path 'apps/shop/**'", "Report on one app, for code scanning"}},
      .execute = ExecuteCheck,
  };
}

}  // namespace toolsweep
