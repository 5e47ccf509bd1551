#include "cli/console_run.h"

#include "cli/gate_view.h"
#include "cli/leave_to_exit.h"
#include "cli/options.h"
#include "cli/status_view.h"
#include "cli/terminal.h"
#include "coordinator/phases/summary.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {

ConsoleRun::ConsoleRun(const Arguments& arguments)
    : arguments_(arguments), progress_(stderr), run_(RunOptionsFrom(arguments), progress_) {
  if (const std::optional<Scope> scope = ScopeFrom(arguments)) {
    SetScope(manifest(), *scope);
    // A first inventory checks it once there are areas.
    if (!manifest().areas().empty()) CheckScope(manifest());
  }
}

ConsoleRun::~ConsoleRun() { LeaveToExit(manifest()); }

ExitCode ConsoleRun::Finish(const std::string& text, ExitCode code) {
  progress_.ClearLine();
  PrintResult(arguments_.Has("--json") ? PrettyJson(StatusJson(manifest()))
                                       : text + StatusView(manifest()));
  return code;
}

std::string ConsoleRun::GateViewIfWaiting() {
  const bool shown = manifest().phase() == Phase::kGate && !arguments_.Has("--json");
  return shown ? GateView(manifest(), TerminalWidth(stdout)) : "";
}

ExitCode ConsoleRun::CodeForTools() {
  return HasFailedTool(manifest()) ? ExitCode::kFailed : ExitCode::kOk;
}

void ConsoleRun::RequirePhase(Phase earliest) {
  if (manifest().phase() >= earliest) return;
  throw InputError("it is too early to {}: the run is in the {} phase. Next: {}",
                   arguments_.command().name, PhaseName(manifest().phase()),
                   NextCommand(manifest()));
}

std::string DescribeDecision(std::string_view verb, const std::vector<std::string>& ids) {
  return OneLine(fmt::format("{} {}{}{}.", verb, Count(ids.size(), "tool"), ids.empty() ? "" : ": ",
                             Shorten(Join(ids, ", "), 400))) +
         "\n";
}

}  // namespace toolsweep
