#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class SiteOnTerminal : public NotesSite {
 protected:
  /// Runs a shell line on a real pseudo-terminal, at which `keys` are typed. Gives what it shows.
  std::string Type(const std::string& keys, const std::string& line,
                   int expected_status = 0) const {
    const TempDir home;
    Command command = ShellCommand(
        fmt::format("printf %s {} | script -qec {} /dev/null", ShellWord(keys), ShellWord(line)),
        repo_.root());
    command.environment = {{"PATH", fmt::format("{}:{}", ToolsweepProgram().parent_path().string(),
                                                std::getenv("PATH"))},
                           {"HOME", home.path()},
                           {"SHELL", "/bin/sh"},
                           {"TERM", "xterm"},
                           {"CI", ""},
                           {"NO_COLOR", ""}};
    const CommandResult result = RunCommand(command, std::chrono::minutes(5));
    EXPECT_EQ(result.status, expected_status) << result.out << result.err;
    return result.out;
  }
};

TEST_F(SiteOnTerminal, RunOffersTheGateAndGoesOnWithTheAnswers) {
  Sweep({"inventory"});
  Serve();
  // Here, the tool that reads, not the client tool, the write with a note, the rest, the policy.
  Type("h\nyes\n\na\n\nNotes are public\ny\ny\nn\ny\n", "toolsweep run");
  EXPECT_EQ(PhaseNow(), "done");
  EXPECT_EQ(ToolOf("search")["status"], "verified");
  EXPECT_EQ(ToolOf("theme")["status"], "rejected");
  EXPECT_EQ(ToolOf("notes")["status"], "verified");
  EXPECT_EQ(ToolOf("notes")["approval"]["note"], "Notes are public");
  EXPECT_EQ(State()["pipeline"]["commitPolicy"], "commit-per-batch");
}

TEST_F(SiteOnTerminal, LeavingTheGateKeepsTheAnswersSoFar) {
  EXPECT_THAT(Type("h\n", "CI=true toolsweep run", 3), Not(HasSubstr("Decide now")));
  EXPECT_THAT(Type("\n", "toolsweep run", 3), HasSubstr("Decide now"));
  EXPECT_EQ(ToolOf("search")["status"], "discovered");
  Type("h\ny\n\x04", "toolsweep run", 3);
  EXPECT_EQ(ToolOf("search")["status"], "approved");
  EXPECT_EQ(ToolOf("notes")["status"], "discovered");
}

TEST_F(SiteOnTerminal, RunOffersTheReviewPageAndAsksAgainWhileToolsAreUndecided) {
  EXPECT_THAT(Type("b\n\nl\n", "toolsweep run", 3),
              testing::ContainsRegex("http://127.0.0.1:[0-9]+/.*press Enter.*Decide now"));
}

TEST_F(SiteOnTerminal, ColourIsOnlyForATerminalWithoutNoColor) {
  EXPECT_THAT(Type("", "toolsweep --help"), HasSubstr("\x1b[1mUsage"));
  EXPECT_THAT(Type("", "export NO_COLOR=1; toolsweep --help; toolsweep vrify", 2),
              Not(HasSubstr("\x1b")));
  EXPECT_THAT(Sweep({"--help"}), Not(HasSubstr("\x1b")));
}

TEST_F(SiteOnTerminal, EachShellCompletesACommandAnOptionAndATool) {
  Sweep({"inventory"});
  const auto keys = [&](const std::string& setup, const std::string& page) {
    return fmt::format("{}\ntoolsweep appr\t{}\t--no\tfine\nexit\n", setup,
                       IdOf(ToolOf(page)).substr(0, 3));
  };
  Type(keys("source <(toolsweep completion bash)", "search"), "bash --norc -i");
  EXPECT_EQ(ToolOf("search")["status"], "approved");
  Type(keys("autoload -U compinit; compinit -u -D; source <(toolsweep completion zsh)", "theme"),
       "zsh -f -i");
  EXPECT_EQ(ToolOf("theme")["status"], "approved");

  const std::string in_fish = Type("", R"(fish -Nc 'toolsweep completion fish | source
    complete -C "toolsweep appr"; complete -C "toolsweep approve "; complete -C "toolsweep approve --no"')");
  EXPECT_THAT(in_fish,
              testing::AllOf(HasSubstr("approve\t"), HasSubstr(IdOf(ToolOf("notes")) + "\t"),
                             HasSubstr("--note\t")));
}

TEST_F(SiteOnTerminal, AMistypedIdGetsASuggestion) {
  Sweep({"inventory"});
  const Json tool = ToolOf("notes");
  for (const char* command : {"approve", "reject", "remove", "retry", "explain"}) {
    EXPECT_THAT(Sweep({command, IdOf(tool) + "z"}, 2),
                HasSubstr(fmt::format("Did you mean `{}`?", IdOf(tool))));
  }
  const std::string area = tool["area"];
  EXPECT_THAT(Sweep({"run", "--area", area + "z"}, 2),
              HasSubstr(fmt::format("Did you mean `{}`?", area)));
}

}  // namespace
}  // namespace toolsweep
