#include "cli/gate_dialog.h"

#include <algorithm>

#include "cli/console_run.h"
#include "cli/prompt.h"
#include "cli/review_options.h"
#include "cli/terminal.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/transitions.h"
#include "shards/edits.h"
#include "shards/tool_kind.h"
#include "support/text.h"

namespace toolsweep {
namespace {

class GateDialog {
 public:
  explicit GateDialog(const Arguments& arguments) : arguments_(arguments) {
    Decide([](Run&) {});
  }

  void Hold() {
    AskInBulk(Mutation::kNone, "that only read");
    AskInBulk(Mutation::kClient, "that change only the user's own browser");
    AskEachWrite();
    const std::vector<std::string> rest = UndecidedTools(manifest_);
    if (!rest.empty()) {
      ShowList(rest);
      if (!AskYes(fmt::format("Reject the {} left?", Count(rest.size(), "tool")))) return;
      Decide([&](Run& run) { RejectTools(run.manifest(), rest); });
    }
    if (!HasCommitPolicy(manifest_)) AskPolicy();
  }

 private:
  void Decide(const std::function<void(Run&)>& decision) {
    ConsoleRun console(arguments_);
    decision(console.run());
    console.run().Save();
    manifest_ = console.manifest();
    has_git_ = console.run().git() != nullptr;
  }

  /// Those that toolsweep could wire, and that the checklist allows.
  std::vector<std::string> Approvable(Mutation mutation) {
    std::vector<std::string> ids;
    for (const Json* tool : manifest_.ToolsWith(Status::kDiscovered)) {
      if (MutationOf(*tool) != mutation || IsGated(*tool) || WhyUnwired(*tool)) continue;
      if (SecurityFindings(manifest_, *tool).empty()) ids.push_back(IdOf(*tool));
    }
    return ids;
  }

  static void ShowList(const std::vector<std::string>& ids) {
    constexpr std::size_t kMaxBytes = 1000;
    PrintResult(fmt::format("\n  {}\n", WrapText(Shorten(OneLine(Join(ids, ", ")), kMaxBytes), 2)));
  }

  void AskInBulk(Mutation mutation, std::string_view kind) {
    const std::vector<std::string> ids = Approvable(mutation);
    if (ids.empty()) return;
    ShowList(ids);
    if (!AskYes(fmt::format("Approve {} {}?", Count(ids.size(), "tool"), kind))) return;
    Decide([&](Run& run) { ApproveAmong(run.manifest(), ids); });
  }

  void AskEachWrite() {
    const std::vector<std::string> ids = Approvable(Mutation::kServer);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Json& tool = ToolNamed(manifest_, ids[i]);
      PrintResult(fmt::format("\n{} (server write {} of {}, in {})\n  {}\n  {}\n",
                              Paint(Tone::kWarning, OneLine(ids[i])), i + 1, ids.size(),
                              OneLine(OwnFile(tool)),
                              WrapText(OneLine(StringAt(tool, "description")), 2),
                              LeavesLastClick(tool) ? "The last click stays with the user."
                                                    : "Approved, it submits without a click."));
      const char answer =
          AskLetter("[a]pprove, approve to [f]ill only, [R]eject, or [l]eave this and the rest?",
                    "afrl", 'r');
      if (answer == 'l') return;
      if (answer == 'r') {
        Decide([&](Run& run) { RejectTools(run.manifest(), {ids[i]}); });
        continue;
      }
      Approval approval = {.fill_only = answer == 'f'};
      while (approval.note.empty()) approval.note = AskLine("Why may agents do this?");
      Decide([&](Run& run) { ApproveTool(run.manifest(), ids[i], approval); });
    }
  }

  void AskPolicy() {
    PrintResult("\n");
    const bool commits = has_git_ && AskYes("Commit each batch of tools?");
    Policy policy = {.commits = commits ? "commit-per-batch" : "no-commit"};
    policy.commit_state =
        commits && AskYes("Commit the manifest too, for `toolsweep check` in CI?");
    policy.disposable_data = HasDisposableData(manifest_, manifest_.document()["app"]);
    const std::vector<Json*> approved = manifest_.ToolsWith(Status::kApproved);
    const auto writes = [](const Json* tool) { return MutationOf(*tool) == Mutation::kServer; };
    if (!policy.disposable_data && std::any_of(approved.begin(), approved.end(), writes)) {
      PrintResult(
          "Verifying a server write really writes, and a local server may forward to "
          "production.\n");
      policy.disposable_data = AskYes("Is the apps' data disposable?");
    }
    Decide([&](Run& run) { SetPolicy(run.manifest(), policy, has_git_); });
  }

  const Arguments& arguments_;
  Manifest manifest_;  ///< As of the last decision.
  bool has_git_ = false;
};

bool StandsAtGate(const fs::path& root) {
  const std::optional<Manifest> manifest = ReadManifest(root);
  return manifest && manifest->phase() == Phase::kGate;
}

}  // namespace

ExitCode OfferGate(const Arguments& arguments, ExitCode code,
                   const std::function<ExitCode()>& resume) {
  if (arguments.Has("--json") || !CanAskPerson()) return code;
  // It stays up, and follows the rest of the run.
  std::optional<ReviewServer> page;
  try {
    while (code == ExitCode::kWaitingForPerson && StandsAtGate(arguments.Root())) {
      PrintResult("\n");
      const char place = AskLetter("Decide now: [h]ere, in the [b]rowser, or [L]ater?", "hbl", 'l');
      if (place == 'l') break;
      if (place == 'h') {
        GateDialog(arguments).Hold();
      } else {
        if (!page) page.emplace(ReviewOptionsFor(arguments.Root()));
        PrintResult(page->url() + "\n");
        AskLine("Open that address, decide, then press Enter here.");
      }
      code = resume();
    }
  } catch (const PersonLeft&) {
    PrintResult("Your answers so far are saved. Next: toolsweep run\n");
  }
  return code;
}

}  // namespace toolsweep
