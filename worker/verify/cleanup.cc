#include "worker/verify/cleanup.h"

#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kResetLimit{5};

/// A fresh copy of the page that shows the token: the tool's own, or the one that it led to.
void ShowEntry(Session& session, const RunTrace& trace) {
  session.Show(trace.url);
  if (!session.probe().Look().Shows(trace.example.token)) session.Show(trace.after.url);
}

/// False if the page offers no way to do it.
bool UndoInPage(Session& session, const RunTrace& trace) {
  const std::string kind = trace.UndoKind();
  const bool removes = kind == "remove" && !trace.example.token.empty();
  const bool redoes = (kind == "restore" || kind == "repeat") && trace.drive().is_object();
  if (!removes && !redoes) return false;
  removes ? ShowEntry(session, trace) : session.Show(trace.url);
  session.MarkDirty();

  // Undoing a client tool must not reach a server either.
  std::optional<Browser::WriteBlock> block;
  if (MutationOf(trace.tool) != Mutation::kServer) block.emplace(session.browser());
  Probe& probe = session.probe();
  bool acted = true;
  try {
    acted = removes ? probe.Act("removeEntry", {trace.example.token, trace.removers_before}) == true
                    : probe.Act("perform", {trace.drive(), trace.RowKeys(), trace.example.previous})
                          .is_null();
  } catch (const PageError&) {
    // The control submitted a form, and the page has gone. The caller checks the result.
  }
  probe.Settle();
  return acted;
}

/// Empty on success.
std::string RunReset(Session& session) {
  const AppSettings& app = session.app();
  Command command = ShellCommand(app.reset_command, app.app_folder);
  command.environment["TOOLSWEEP_BASE_URL"] = app.base_url;
  const CommandResult result = RunCommand(command, kResetLimit);
  session.MarkDirty();
  if (result.timed_out) return "app.resetCommand did not end in time";
  if (result.ok()) return "";
  return fmt::format("app.resetCommand ended with status {}: {}", result.status,
                     LastLines(result.out + result.err, 3));
}

}  // namespace

Cleanup CleanUp(Session& session, const RunTrace& trace, std::size_t signs) {
  const auto is_gone = [&] { return CountSigns(session, trace) < signs; };
  const bool is_client = MutationOf(trace.tool) == Mutation::kClient;
  std::string problem;

  if (is_client) {
    RestoreStorage(session, trace);
    if (signs == 0) return {.confirmed = session.probe().Look().stored == trace.before.stored};
    if (is_gone() || (UndoInPage(session, trace) && is_gone())) return {.confirmed = true};
    return {.left_behind = DescribeLeftovers(trace) + ", in the test browser only"};
  }

  // An effect that cannot be seen cannot be seen to go, and undoing blindly is one more write.
  if (signs > 0 && UndoInPage(session, trace)) {
    if (is_gone()) return {.confirmed = true};
    problem = fmt::format("the effect is still there after the undo ({})", trace.UndoKind());
  }
  if (!session.app().reset_command.empty()) {
    problem = RunReset(session);
    if (problem.empty() && signs == 0) return {};
    if (problem.empty() && is_gone()) return {.confirmed = true};
    if (problem.empty()) problem = "the effect is still there after app.resetCommand";
  }
  return {.problem = problem, .left_behind = DescribeLeftovers(trace)};
}

void RestoreStorage(Session& session, const RunTrace& trace) {
  session.MarkDirty();
  // Away from the app, which may save its state as it unloads.
  session.page().Navigate(session.app().origins[0].Origin().append(kEmptyPagePath));
  session.page().ReplaceCookies(trace.cookies_before);
  session.probe().Ask("writeStorage", {trace.storage_before});
}

std::string DescribeLeftovers(const RunTrace& trace) {
  return fmt::format("the effect of {} on {} with {}", StringAt(trace.tool, "id"),
                     PlaceOf(trace.url), CompactJson(trace.example.input));
}

}  // namespace toolsweep
