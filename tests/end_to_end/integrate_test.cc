#include <unistd.h>

#include <csignal>

#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class Integrate : public NotesSite {
 protected:
  std::string Subjects() const { return repo_.Shell("git log --reverse --format=%s"); }
  std::string Changes() const { return repo_.Shell("git status --porcelain -- . ':!.webmcpify'"); }
};

TEST_F(Integrate, CommitsEachBatchByPathWithReadsFirst) {
  repo_.Write("draft.txt", "mine");
  Approve({"search", "notes"}, {"commit-per-batch"});
  Sweep({"integrate"});
  EXPECT_EQ(Subjects(), fmt::format("snapshot\nfeat(webmcp): expose {} (webmcpify)\n"
                                    "feat(webmcp): expose {} (webmcpify)\n",
                                    IdOf(ToolOf("search")), IdOf(ToolOf("notes"))));
  EXPECT_EQ(StringAt(ToolOf("notes"), "batchCommit") + "\n", repo_.Shell("git rev-parse HEAD"));
  EXPECT_EQ(repo_.Shell("git status --porcelain"), "?? .webmcpify/\n?? draft.txt\n");
  EXPECT_EQ(State()["pipeline"]["setup"]["originTrialNoted"], Json({"README.md"}));
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
}

TEST_F(Integrate, OnlyInsertsKeepsLineEndsAndIsIdempotent) {
  const std::string page = "\xEF\xBB\xBF" + ReplaceAll(repo_.Read("theme.html"), "\n", "\r\n");
  repo_.Write("theme.html", page);
  repo_.CommitAll();
  Approve({"theme"}, {"no-commit"});
  Sweep({"integrate"});
  const std::string edited = repo_.Read("theme.html");
  Sweep({"integrate"});
  EXPECT_EQ(repo_.Read("theme.html"), edited);
  EXPECT_THAT(ReplaceAll(edited, "\r\n", ""), Not(HasSubstr("\n")));
  EXPECT_EQ(Subjects(), "snapshot\nsnapshot\n");

  EXPECT_NE(edited, page);
  Sweep({"remove", IdOf(ToolOf("theme"))});
  EXPECT_EQ(repo_.Read("theme.html"), page);
}

TEST_F(Integrate, TheToolThatBreaksTheBuildIsUndoneAndTheOthersStay) {
  Approve({"theme", "notes"}, {"no-commit"});
  SetApp("buildCommand", "if grep -q webmcp theme.html; then echo 'error: no themes'; exit 1; fi");
  Sweep({"integrate"}, 1);
  EXPECT_EQ(ToolOf("notes")["status"], "integrated");
  EXPECT_EQ(ToolOf("theme")["status"], "skipped");
  EXPECT_THAT(BlockersNow(), HasSubstr("error: no themes"));
  EXPECT_THAT(Changes(), Not(HasSubstr("theme.html")));
  EXPECT_EQ(repo_.Shell("grep -rl " + IdOf(ToolOf("theme")) + " webmcp || true"), "");
}

TEST_F(Integrate, AFailureThatWasThereBeforeIsABlockerAndNotTheBatchs) {
  Approve({"theme"}, {"no-commit"});
  SetApp("typecheckCommand", "echo 'error: old'; exit 1");
  Sweep({"integrate"});
  EXPECT_EQ(ToolOf("theme")["status"], "integrated");
  EXPECT_THAT(BlockersNow(), HasSubstr("error: old"));
}

TEST_F(Integrate, AFileThatWasDirtyAtTheBaselineIsNeverTouched) {
  const std::string draft = repo_.Read("theme.html") + "<!-- draft -->";
  repo_.Write("theme.html", draft);
  repo_.Write("README.md", "draft");
  Approve({"theme", "search"}, {"commit-per-batch"});
  Sweep({"integrate"}, 1);
  EXPECT_EQ(repo_.Read("theme.html"), draft);
  EXPECT_EQ(repo_.Read("README.md"), "draft");
  EXPECT_EQ(ToolOf("theme")["status"], "skipped");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
}

TEST_F(Integrate, NeverCommitsTheUsersWork) {
  Approve({"theme"}, {"commit-per-batch"});
  repo_.Shell("echo x >staged.txt; git add staged.txt");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("staged.txt"));
  repo_.Shell("git reset -q; echo '<!-- x -->' >>theme.html");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("uncommitted changes to theme.html"));
  EXPECT_EQ(Subjects(), "snapshot\n");
  EXPECT_FALSE(repo_.Has("webmcp"));
}

TEST_F(Integrate, AnActionThatChangedAfterItsApprovalIsNotWired) {
  Approve({"theme"}, {"no-commit"});
  repo_.Write("theme.html", ReplaceAll(repo_.Read("theme.html"), "  show();",
                                       "  fetch('/api/all', {method: 'DELETE'});"));
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("has changed since it was approved"));
  EXPECT_FALSE(repo_.Has("webmcp"));
}

TEST_F(Integrate, AServerWriteApprovedByEditingItsStatusIsRefused) {
  Approve({}, {"no-commit"});
  EditState([](Json& state) {
    for (Json& tool : state["tools"]) tool["status"] = "approved";
  });
  EXPECT_THAT(Sweep({"run"}, 2), HasSubstr("no approval of its own"));
  EXPECT_EQ(Changes(), "");
}

TEST_F(Integrate, ResumesAfterBeingKilledInTheBuildAndAgainInTheCommit) {
  Approve({"theme"}, {"commit-per-batch", "--commit-state"});
  SetApp("buildCommand",
         "echo $PPID >.git/pid; [ -e .git/once ] || { touch .git/once "
         "webmcp/index.js.toolsweep-tmp; kill -9 $PPID; }");
  repo_.Write(".git/hooks/post-commit", "#!/bin/sh\nrm \"$0\"; kill -9 $(cat .git/pid)\n");
  repo_.Shell("chmod +x .git/hooks/post-commit");
  Sweep({"integrate"}, 128 + SIGKILL);
  EXPECT_EQ(ToolOf("theme")["status"], "approved");
  Sweep({"integrate"}, 128 + SIGKILL);
  Sweep({"integrate"});
  EXPECT_EQ(Split(Subjects(), '\n').size(), 2);
  EXPECT_EQ(StringAt(ToolOf("theme"), "batchCommit") + "\n", repo_.Shell("git rev-parse HEAD"));
  EXPECT_EQ(repo_.Shell("grep -c webmcp/index theme.html"), "1\n");
  EXPECT_EQ(repo_.Shell("git ls-files .webmcpify"), ".webmcpify/manifest.json\n");
  EXPECT_EQ(Changes(), "");
}

TEST_F(Integrate, AHookThatRefusesStopsTheRunUntilItAgrees) {
  Approve({"theme"}, {"commit-per-batch"});
  repo_.Write(".git/hooks/pre-commit", "#!/bin/sh\nrm \"$0\"; echo not today; exit 1\n");
  repo_.Shell("chmod +x .git/hooks/pre-commit");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("not today"));
  EXPECT_EQ(PhaseNow(), "integrate");
  Sweep({"integrate"});
  EXPECT_TRUE(ToolOf("theme")["batchCommit"].is_string());
  EXPECT_EQ(Changes(), "");
}

TEST_F(Integrate, CtrlCTakesTheBatchBackAndLeavesNoProcess) {
  Approve({"theme"}, {"no-commit"});
  SetApp("buildCommand", "sleep 600 & kill -INT $PPID; wait");
  // Every descendant inherits the pipe, so it ends only when they all have.
  Pipe witness;
  Command command = ToolsweepCommand(repo_.root(), {"run", "--workers", "3"});
  command.descriptors[9] = witness.write.get();
  Child run(command);
  witness.write.Close();
  char byte = 0;
  EXPECT_EQ(read(witness.read.get(), &byte, 1), 0);
  EXPECT_EQ(run.Wait(std::chrono::minutes(1)), 128 + SIGINT);
  EXPECT_EQ(Changes(), "");
}

TEST_F(Integrate, RejectingAnIntegratedToolTakesItOut) {
  Approve({"theme", "search"}, {"commit-per-batch"});
  Sweep({"integrate"});
  const std::string id = IdOf(ToolOf("theme"));
  Sweep({"reject", id});
  Sweep({"integrate"});
  EXPECT_EQ(repo_.Shell("grep -rl " + id + " webmcp || true"), "");
  EXPECT_THAT(repo_.Read("theme.html"), Not(HasSubstr("data-mcp")));
  EXPECT_THAT(Subjects(), HasSubstr("chore(webmcp): withdraw " + id));
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
}

TEST_F(Integrate, AToolWhoseActionHasChangedLeavesTheCodeEvenBeforeTheGateIsDecided) {
  Approve({"theme"}, {"no-commit"});
  Sweep({"integrate"});
  const std::string id = IdOf(ToolOf("theme"));
  repo_.Write("theme.html", ReplaceAll(repo_.Read("theme.html"), "  show();",
                                       "  fetch('/api/theme', {method: 'POST'});"));
  Sweep({"inventory"});
  EXPECT_THAT(Sweep({"run"}, 3), HasSubstr("Took " + id + " out"));
  EXPECT_EQ(repo_.Shell("grep -rl " + id + " webmcp || true"), "");
}

TEST_F(Integrate, EditsToTheManifestReachAToolThatIsInTheCode) {
  Approve({"theme"}, {"commit-per-batch"});
  Sweep({"integrate"});
  const std::string page = repo_.Read("theme.html");
  EditState([](Json& state) {
    for (Json& tool : state["tools"]) {
      if (IsWired(tool))
        tool.update({{"id", "flip"}, {"description", "</script>`${x}\"\n"}, {"fillOnly", true}});
    }
  });
  Sweep({"integrate"});
  const std::string table = repo_.Shell("cat webmcp/tools/*");
  for (const char* text : {R"("name": "flip")", R"("</script>`${x}\"\n")", R"("fillOnly": true)"}) {
    EXPECT_THAT(table, HasSubstr(text));
  }
  EXPECT_EQ(repo_.Read("theme.html"), page);
  EXPECT_EQ(Changes(), "");
}

TEST_F(Integrate, TheGateNamesDirtyFilesAndCommittingThemFreesTheirTools) {
  repo_.Shell("echo '<!-- x -->' >>theme.html");
  EXPECT_THAT(Sweep({"run"}, 3), HasSubstr("Commit theme.html before integrating"));
  repo_.Shell("git commit -qam mine");
  Approve({"theme"}, {"no-commit"});
  Sweep({"integrate"});
  EXPECT_EQ(ToolOf("theme")["status"], "integrated");
  EXPECT_EQ(BlockersNow(), "[]");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
}

TEST_F(Integrate, MakesNoCommitThatWouldBeBrokenOrConcludeAMerge) {
  Approve({"theme"}, {"commit-per-batch"});
  repo_.Write(".git/info/exclude", "webmcp/\n");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("git ignores webmcp/"));
  repo_.Shell(
      "rm .git/info/exclude; git merge -q --no-ff --no-commit $(git commit-tree -p HEAD -m x "
      "HEAD^{tree})");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("a merge is in progress"));
  EXPECT_EQ(Subjects(), "snapshot\n");
}

TEST_F(Integrate, KeepsFilesThatAreInItsWay) {
  repo_.Shell("mv README.md real.md; ln -s real.md README.md; echo mine >theme.html.tmp");
  repo_.CommitAll();
  Approve({"theme"}, {"commit-per-batch"});
  repo_.Write(".webmcpify/report.md", "my report");
  Sweep({"integrate"});
  Sweep({"audit"});
  EXPECT_EQ(repo_.Read("theme.html.tmp"), "mine\n");
  EXPECT_EQ(repo_.Read("real.md"), "# Notes\n");
  EXPECT_EQ(repo_.Shell("cat .webmcpify/replaced/*"), "my report");
}

TEST_F(Integrate, AFileThatABuildRewritesIsNeitherBlamedNorCommittedNorLost) {
  repo_.Shell("echo a >routes.gen; echo a >schema.gen");
  repo_.CommitAll();
  repo_.Write("schema.gen", "my work");
  Approve({"theme"}, {"commit-per-batch"});
  SetApp("buildCommand", "echo b | tee routes.gen >schema.gen");
  EXPECT_THAT(Sweep({"integrate"}), HasSubstr("schema.gen changed during the build"));
  EXPECT_EQ(Changes(), " M routes.gen\n M schema.gen\n");
  EXPECT_EQ(repo_.Shell("cat .webmcpify/replaced/*schema.gen"), "my work");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr("Changed by the app's build or server: routes.gen:1"));
  repo_.Write("routes.gen", "edited since");
  EXPECT_THAT(Sweep({"audit"}, 1), HasSubstr("routes.gen:1: no tool"));
}

TEST_F(Integrate, WorkSavedDuringTheBuildStaysOutOfTheCommit) {
  Approve({"theme"}, {"commit-per-batch"});
  SetApp("buildCommand", "echo '<!-- mine -->' >>theme.html");
  Sweep({"integrate"});
  EXPECT_EQ(repo_.Shell("git diff | grep '^[-+][^-+]'"), "+<!-- mine -->\n");
  EXPECT_THAT(repo_.Shell("git show HEAD:theme.html"), HasSubstr("data-mcp-"));
}

TEST_F(Integrate, ABatchIsTakenBackOutOfAFileThatWasEditedAfterACrash) {
  const std::string page = repo_.Read("theme.html");
  Approve({"theme"}, {"no-commit"});
  SetApp("buildCommand", "kill -9 $PPID");
  Sweep({"integrate"}, 128 + SIGKILL);
  repo_.Shell("sed -i 's/Toggle dark/Flip dark/' theme.html");
  Sweep({"reject", IdOf(ToolOf("theme"))});
  Sweep({"integrate"});
  EXPECT_EQ(repo_.Read("theme.html"), ReplaceAll(page, "Toggle dark", "Flip dark"));
  EXPECT_EQ(Changes(), " M theme.html\n");
}

TEST_F(Integrate, AFileThatChangesAfterItWasPlannedIsPlannedAgain) {
  Approve({"theme"}, {"no-commit"});
  // The first build fails, so the batch is taken back to measure the second, which edits the page.
  SetApp("buildCommand",
         "[ -e webmcp ] || [ -e .git/once ] || { touch .git/once; sed -i '1a <!-- mine -->' "
         "theme.html; }; echo 'error: old'; exit 1");
  Sweep({"integrate"});
  EXPECT_EQ(ToolOf("theme")["status"], "integrated");
  EXPECT_THAT(repo_.Read("theme.html"), HasSubstr("<!-- mine -->"));
  EXPECT_THAT(repo_.Read("theme.html"), HasSubstr("<button data-mcp-"));
}

TEST_F(Integrate, TheOrderOfTheManifestsKeysMeansNothing) {
  Approve({"notes"}, {"no-commit"});
  repo_.Write(".webmcpify/manifest.json", nlohmann::json(State()).dump(1));
  Sweep({"integrate"});
  EXPECT_EQ(ToolOf("notes")["status"], "integrated");
}

TEST_F(Integrate, CommitsAreSignedAsTheUserHasConfigured) {
  repo_.Write(
      ".git/sign",
      "#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo my-mark\n");
  repo_.Shell("chmod +x .git/sign; git config gpg.program .git/sign; git config commit.gpgsign 1");
  Approve({"theme"}, {"commit-per-batch"});
  Sweep({"integrate"});
  EXPECT_THAT(repo_.Shell("git cat-file commit HEAD"), HasSubstr("gpgsig my-mark"));
}

TEST_F(Integrate, AToolThatIsEditedToSayLessThanItDoesLeavesTheCode) {
  Approve({"notes"}, {"no-commit"});
  Sweep({"integrate"});
  EditState([](Json& state) {
    for (Json& tool : state["tools"]) tool["annotations"]["readOnlyHint"] = true;
  });
  EXPECT_THAT(Sweep({"audit"}, 1), HasSubstr("fails the security checklist"));
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("`readOnlyHint`"));
  EXPECT_EQ(Changes(), "");
}

}  // namespace
}  // namespace toolsweep
