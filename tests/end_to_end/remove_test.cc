#include <csignal>

#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class Remove : public NotesSite {
 protected:
  void AddTools(const std::vector<std::string>& pages, const std::string& policy) const {
    Approve(pages, {policy});
    Sweep({"integrate"});
  }

  std::string TakeOut(const std::string& page, int status = 0) const {
    return Sweep({"remove", IdOf(ToolOf(page))}, status);
  }

  std::string FilesChangedSinceTheStart() const {
    return repo_.Shell(
        "git diff --name-only $(git rev-list --max-parents=0 HEAD); git ls-files -o -- . "
        "':!.webmcpify'");
  }

  void Hook(const std::string& name, const std::string& script) const {
    repo_.Write(".git/hooks/" + name, "#!/bin/sh\n" + script + "\n");
    repo_.Shell("chmod +x .git/hooks/" + name);
  }
};

TEST_F(Remove, APageIsRestoredAtOnceAndTheSetupGoesWithTheLastTool) {
  AddTools({"theme", "search"}, "commit-per-batch");
  TakeOut("theme");
  EXPECT_THAT(FilesChangedSinceTheStart(), Not(HasSubstr("theme")));
  EXPECT_TRUE(repo_.Has("webmcp/index.js"));
  EXPECT_EQ(ToolOf("theme")["status"], "rejected");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));

  TakeOut("search");
  EXPECT_EQ(FilesChangedSinceTheStart(), "");
  EXPECT_FALSE(repo_.Has("webmcp"));
  EXPECT_EQ(repo_.Shell("git status --porcelain"), "?? .webmcpify/\n");
  for (const Json& paths : Json(State()["pipeline"]["setup"])) EXPECT_EQ(paths, Json::array());
  EXPECT_THAT(TakeOut("search"), HasSubstr("was not in the code"));
  EXPECT_THAT(Sweep({"remove", "nothing"}, 2), HasSubstr("no tool is named nothing"));
}

TEST_F(Remove, UncommittedWorkOnTheSameLineStaysAndIsNotCommitted) {
  const std::string page = repo_.Read("theme.html");
  AddTools({"theme"}, "commit-per-batch");
  repo_.Shell("sed -i 's/Toggle dark/Flip dark/' theme.html");
  TakeOut("theme");
  EXPECT_EQ(repo_.Read("theme.html"), ReplaceAll(page, "Toggle dark", "Flip dark"));
  EXPECT_EQ(repo_.Shell("git show HEAD:theme.html"), page);
  EXPECT_EQ(repo_.Shell("git status --porcelain"), " M theme.html\n?? .webmcpify/\n");
}

TEST_F(Remove, UndoesWhatACommitHookMadeOfTheInsertion) {
  Hook("pre-commit",
       R"(sed -i -E 's/ (data-mcp\S+) (class="theme")>(.*)</\n  \1\n  \2\n>\n  \3\n</' theme.html)"
       "\ngit add theme.html");
  AddTools({"theme"}, "commit-per-batch");
  EXPECT_THAT(repo_.Read("theme.html"), HasSubstr("<button\n"));
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
  TakeOut("theme");
  EXPECT_EQ(FilesChangedSinceTheStart(), "");
}

TEST_F(Remove, AfterDoneItLeavesTheRunDoneAndTheReportCurrent) {
  AddTools({"theme"}, "no-commit");
  EditState([](Json& state) {
    state["pipeline"]["phase"] = "audit";
    for (Json& tool : state["tools"]) tool["status"] = IsWired(tool) ? "verified" : "rejected";
  });
  Sweep({"run"});
  TakeOut("theme");
  EXPECT_EQ(PhaseNow(), "done");
  EXPECT_EQ(FilesChangedSinceTheStart(), "");
  EXPECT_THAT(repo_.Read(".webmcpify/report.md"), Not(HasSubstr("verified, ")));
}

TEST_F(Remove, IsFinishedByTheNextCommandAfterBeingKilledInTheCommit) {
  AddTools({"theme"}, "commit-per-batch");
  Hook("pre-commit", "rm \"$0\"; kill -9 $(cat .git/pid); exit 1");
  const std::string line = fmt::format("echo $$ >.git/pid; exec {} remove {}",
                                       ToolsweepProgram().string(), IdOf(ToolOf("theme")));
  EXPECT_EQ(RunCommand(ShellCommand(line, repo_.root()), std::chrono::minutes(5)).status,
            128 + SIGKILL);
  repo_.Shell("while [ -e .git/index.lock ] && [ $((n+=1)) -lt 100 ]; do sleep 0.1; done");
  TakeOut("theme");
  EXPECT_EQ(FilesChangedSinceTheStart(), "");
  EXPECT_EQ(repo_.Shell("git status --porcelain"), "?? .webmcpify/\n");
}

TEST_F(Remove, TheRuntimeStaysWhileSomeoneStillLoadsItTheirOwnWay) {
  AddTools({"theme"}, "no-commit");
  repo_.Shell("sed -i 's|\"./webmcp|\"/webmcp|' theme.html");
  EXPECT_THAT(TakeOut("theme"), HasSubstr("has been rewritten, so it stays"));
  EXPECT_THAT(repo_.Read("webmcp/index.js"), HasSubstr("exposeTools([\n])"));
}

TEST_F(Remove, NoPathInTheManifestLeadsOutOfTheRepositoryOrIntoGit) {
  const TempRepo outside(FileMap{{"file", "toolsweep"}});
  fs::create_directory_symlink(outside.root(), repo_.root() / "link");
  AddTools({"theme"}, "no-commit");
  repo_.Write(".git/file", "toolsweep");
  const Json sound = State();
  for (const fs::path& path :
       {outside.root() / "file", fs::path("link/file"), fs::path(".git/file"),
        fs::relative(outside.root() / "file", repo_.root())}) {
    EditState([&](Json& state) {
      state = sound;
      for (Json& tool : state["tools"]) {
        if (IsWired(tool)) tool["edits"].push_back({{"path", path}, {"text", "toolsweep"}});
      }
    });
    EXPECT_THAT(TakeOut("theme", 2), HasSubstr("leads outside"));
  }
  EXPECT_EQ(outside.Read("file") + repo_.Read(".git/file"), "toolsweeptoolsweep");
}

}  // namespace
}  // namespace toolsweep
