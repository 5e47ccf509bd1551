#include <csignal>

#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using Verify = NotesSite;

TEST_F(Verify, ASiteWithoutGitOrAServerReachesDoneAndSkipsTheWriteNobodyAllowed) {
  fs::remove_all(repo_.root() / ".git");
  Approve({"search", "theme", "notes"}, {"no-commit"});
  Sweep({"run"});
  EXPECT_EQ(PhaseNow(), "done");
  EXPECT_TRUE(State()["pipeline"]["baselineSha"].is_null());
  EXPECT_EQ(ToolOf("search")["status"], "verified");
  EXPECT_EQ(ToolOf("theme")["status"], "verified");
  EXPECT_EQ(ToolOf("notes")["status"], "skipped");
  EXPECT_THAT(repo_.Read(".webmcpify/report.md"), HasSubstr("--disposable-data"));
}

TEST_F(Verify, AFileOfTheBuildThatTheServerWritesAgainIsNotFlagged) {
  Approve({"notes"}, {"no-commit", "--disposable-data"});
  Serve();
  SetApp("buildCommand", "echo built >routes.gen");
  on_write_ = [&] {
    repo_.Write("routes.gen", "served");
    return 201;
  };
  EXPECT_THAT(Sweep({"run"}), HasSubstr("Changed by the app's build or server: routes.gen:1"));
}

TEST_F(Verify, ADatabaseThatGitTracksIsListedAndNotFlagged) {
  repo_.Write("db.json", "[]");
  repo_.CommitAll();
  Approve({"notes"}, {"no-commit", "--disposable-data"});
  Serve();
  on_write_ = [&] {
    repo_.Write("db.json", "[1]");
    return 201;
  };
  EXPECT_THAT(Sweep({"run"}), HasSubstr("db.json:1"));
  EXPECT_EQ(State()["pipeline"]["audit"]["built"], Json({"db.json:1"}));
}

TEST_F(Verify, AFailingToolGetsThreeAttemptsIsSkippedAndCanBeRetried) {
  Approve({"notes"}, {"no-commit", "--disposable-data"});
  Serve();
  on_write_ = [] { return 500; };
  Sweep({"run"}, 1);
  EXPECT_EQ(PhaseNow(), "done");
  EXPECT_EQ(ToolOf("notes")["status"], "skipped");
  EXPECT_EQ(ToolOf("notes")["attempts"], 3);
  EXPECT_EQ(writes_received_, 4);
  EXPECT_THAT(BlockersNow(), HasSubstr("500"));

  on_write_ = [] { return 201; };
  Sweep({"retry", IdOf(ToolOf("notes"))});
  Sweep({"run"});
  EXPECT_EQ(ToolOf("notes")["status"], "verified");
  EXPECT_EQ(BlockersNow(), "[]");
}

TEST_F(Verify, AHealedToolIsVerifiedOnceMoreWithAllOthers) {
  Approve({"notes"}, {"no-commit", "--disposable-data"});
  Serve();
  on_write_ = [&] { return writes_received_ == 1 ? 500 : 201; };
  Sweep({"run"});
  EXPECT_EQ(ToolOf("notes")["status"], "verified");
  EXPECT_EQ(ToolOf("notes")["attempts"], 1);
  EXPECT_EQ(writes_received_, 3);
  EXPECT_THAT(CompactJson(State()["log"]), HasSubstr("verify -> heal"));
}

TEST_F(Verify, AnApprovedProductionEffectHappensOnceAndIsMarked) {
  Approve({"notes"}, {"no-commit"});
  Sweep({"approve", IdOf(ToolOf("notes")), "--note", "fine", "--production-effect", "a real note"});
  Serve();
  Sweep({"run"});
  Sweep({"verify"});
  EXPECT_EQ(ToolOf("notes")["status"], "verified");
  EXPECT_EQ(writes_received_, 1);
  EXPECT_THAT(NotesOnServer(), HasSubstr("[webmcpify verification]"));
  Sweep({"reject", IdOf(ToolOf("notes"))});
  Sweep({"run"});
  EXPECT_THAT(repo_.Read(".webmcpify/report.md"), HasSubstr("a real note | " + Today() + " | yes"));
}

TEST_F(Verify, AWriteWhoseOutcomeWasLostInACrashIsNotRepeated) {
  Approve({"notes"}, {"no-commit", "--disposable-data"});
  Serve();
  std::atomic<pid_t> coordinator = 0;
  on_write_ = [&] { return kill(coordinator, SIGKILL) == 0 ? 201 : 500; };
  Child run(ToolsweepCommand(repo_.root(), {"run"}));
  coordinator = run.pid();
  ASSERT_EQ(run.Wait(std::chrono::minutes(5)), 128 + SIGKILL);
  Sweep({"run"}, 1);
  EXPECT_EQ(ToolOf("notes")["status"], "skipped");
  EXPECT_THAT(BlockersNow(), HasSubstr("may have gone out"));
  EXPECT_EQ(writes_received_, 1);
}

TEST_F(Verify, AHarmlessToolThatTurnsOutToWriteIsBlockedAndGoesBackToTheGate) {
  Approve({"theme"}, {"no-commit"});
  Serve();
  Sweep({"integrate"});
  repo_.Write("theme.html", ReplaceAll(repo_.Read("theme.html"), "  show();",
                                       "  show(); fetch('/api/notes', {method: 'POST'});"));
  EXPECT_THAT(Sweep({"run"}, 3), HasSubstr("tried to send POST /api/notes"));
  EXPECT_EQ(PhaseNow(), "gate");
  EXPECT_EQ(ToolOf("theme")["mutating"], "server");
  EXPECT_FALSE(IsWired(ToolOf("theme")));
  EXPECT_EQ(writes_received_, 0);
  Sweep({"approve", "--client"});
  EXPECT_EQ(ToolOf("theme")["status"], "discovered");
}

TEST_F(Verify, RunVerifiesAgainOnlyWhatAChangeAffects) {
  Approve({"search", "notes"}, {"no-commit", "--disposable-data"});
  Serve();
  Sweep({"run"});
  EXPECT_THAT(StringAt(ToolOf("notes")["verifiedAgainst"], "browser"), HasSubstr("Chrome"));

  repo_.Write("search.html",
              ReplaceAll(repo_.Read("search.html"), "Nothing like", "No fruit like"));
  repo_.Write("notes.html", ReplaceAll(repo_.Read("notes.html"), "\n", "\r\n"));
  const Json stale = ToolOf("search")["verifiedAgainst"];
  const fs::path junit = repo_.root() / ".webmcpify/out/results.xml";
  EXPECT_THAT(Sweep({"run", "--junit", junit}), HasSubstr("again: search.html has changed"));
  EXPECT_EQ(PhaseNow(), "done");
  EXPECT_NE(ToolOf("search")["verifiedAgainst"]["files"], stale["files"]);
  EXPECT_THAT(ReadFile(junit), HasSubstr(R"(tests="2" failures="0" errors="0" skipped="0")"));
  EXPECT_EQ(writes_received_, 1);

  Sweep({"verify"});
  EXPECT_EQ(writes_received_, 2);
}

TEST_F(Verify, PagesThatDoNotBootAreOneBlockerWithTheirErrorsAndCostNoAttempt) {
  Approve({"search", "theme"}, {"no-commit"});
  Sweep({"integrate"});
  for (const char* page : {"search.html", "theme.html"}) {
    repo_.Write(page, "<script src='/bundle.js'></script><script>mountTheApp()</script>");
  }
  Sweep({"run"}, 3);
  EXPECT_EQ(State()["pipeline"]["blockers"].size(), 1);
  EXPECT_THAT(BlockersNow(), HasSubstr("mountTheApp is not defined"));
  EXPECT_THAT(BlockersNow(), HasSubstr("/bundle.js 404"));
  EXPECT_EQ(ToolOf("theme")["status"], "integrated");
  EXPECT_EQ(ToolOf("theme")["attempts"], 0);
  EXPECT_THAT(repo_.Read(".webmcpify/junit.xml"), HasSubstr(R"(failures="0" errors="2")"));
}

TEST_F(Verify, AnAddressThatIsNoSecureContextIsRefusedBeforeAnythingStarts) {
  Approve({"search"}, {"no-commit"});
  SetApp("baseUrl", "http://0.0.0.0:1");
  SetApp("startCommand", "touch started");
  EXPECT_THAT(Sweep({"run"}, 3), HasSubstr("is not a secure context"));
  EXPECT_FALSE(repo_.Has("started"));
}

TEST_F(Verify, AnAppThatWillNotStartIsOneBlockerAndShowsNoSecret) {
  Approve({"search", "theme"}, {"no-commit"});
  SetApp("baseUrl", "http://127.0.0.1:1");
  SetApp("startCommand", "echo no database for $NOTES_PASSWORD; exit 7");
  SetApp("authFixtures", {{"member", {{"env", {"NOTES_PASSWORD"}}}}});
  Command command = ToolsweepCommand(repo_.root(), {"run"});
  command.environment["NOTES_PASSWORD"] = "hunter2";
  EXPECT_EQ(RunCommand(command, std::chrono::minutes(5)).status, 3);
  EXPECT_EQ(PhaseNow(), "verify");
  EXPECT_EQ(ToolOf("search")["status"], "integrated");
  EXPECT_EQ(State()["pipeline"]["blockers"].size(), 1);
  EXPECT_THAT(BlockersNow(),
              HasSubstr("status 7. It last printed: no database for $NOTES_PASSWORD"));
}

TEST_F(Verify, ASecondWaveBuildsOnUncommittedWorkAndIgnoresTeammatesCommits) {
  Approve({"search"}, {"no-commit"});
  Sweep({"run"});
  repo_.Shell("echo x >theirs.txt; git add theirs.txt; git commit -qm theirs");
  Sweep({"approve", IdOf(ToolOf("theme"))});
  EXPECT_THAT(Sweep({"run"}), HasSubstr(" 0 flagged"));
  EXPECT_EQ(ToolOf("theme")["status"], "verified");
  EXPECT_EQ(StringAt(State()["pipeline"], "baselineSha") + "\n", repo_.Shell("git rev-parse HEAD"));
}

TEST(Demo, TakesTheExampleMonorepoToDoneInARealBrowser) {
  TempRepo scratch;
  const CommandResult demo =
      RunCommand({.arguments = {SourceFolder() / "examples/run-helpdesk", ToolsweepProgram(),
                                scratch.root() / "demo"}},
                 std::chrono::minutes(12));
  ASSERT_EQ(demo.status, 0) << demo.out << demo.err;

  const Json state = Json::parse(scratch.Read("demo/.webmcpify/manifest.json"));
  EXPECT_EQ(state["pipeline"]["phase"], "done");
  EXPECT_EQ(state["pipeline"]["blockers"], Json::array());
  EXPECT_EQ(state["pipeline"]["audit"]["flagged"], Json::array());
  std::map<Mutation, int> verified;
  std::vector<Json> admin_only;
  for (const Json& tool : state["tools"]) {
    EXPECT_EQ(tool["status"], IsGated(tool) ? "rejected" : "verified") << IdOf(tool);
    if (IsGated(tool)) continue;
    ++verified[MutationOf(tool)];
    if (tool["auth"] == Json({"role:admin"}))
      admin_only.push_back(tool["verifiedAgainst"]["absentFor"]);
  }
  EXPECT_EQ(verified.size(), 3);
  EXPECT_GE(verified[Mutation::kServer], 4);
  EXPECT_THAT(admin_only, testing::ElementsAre(Json({"member", "viewer"})));
  EXPECT_EQ(scratch.Shell("git -C demo status --porcelain"), "");
}

}  // namespace
}  // namespace toolsweep
