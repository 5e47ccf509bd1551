#include "cli/arguments.h"

#include <gmock/gmock.h>

#include "cli/help.h"
#include "tests/testing/errors.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(CommandLine, ValuesArriveAsTheyWereTyped) {
  const Arguments run =
      ParseArguments({"run", "--path", "[id]", "--workers=010", "--path", "a,b", "-C", "/"})
          .value();
  EXPECT_THAT(run.List("--path"), ElementsAre("[id]", "a,b"));
  EXPECT_EQ(run.Number("--workers", 1), 10);
  EXPECT_EQ(run.Root(), "/");
  EXPECT_FALSE(run.Has("--json"));

  EXPECT_THAT(ParseArguments({"reject", "run", "status"})->List("ID"),
              ElementsAre("run", "status"));
  EXPECT_EQ(ParseArguments({"approve", "--note", "-1 café", "a"})->Text("--note"), "-1 café");
  EXPECT_EQ(ParseArguments({"policy", "No-Commit"})->Text("COMMITS"), "no-commit");
}

TEST(CommandLine, EachRefusalNamesTheCauseAndTheNextStep) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> refusals = {
      {{}, "name a command"},
      {{"vrify"}, "Did you mean `verify`?"},
      {{"vrify", "--help"}, "Did you mean `verify`?"},
      {{"--verison"}, "Did you mean `--version`?"},
      {{"run", "--wrokers", "3"}, "Did you mean `--workers`?"},
      {{"approve", "a", "--not=x"}, "Did you mean `--note`?"},
      {{"policy", "nocommit"}, "Did you mean `no-commit`?"},
      {{"--json", "status"}, "`--json` goes after `status`"},
      {{"status", "now"}, "status has no use for `now`"},
      {{"run", "--workers", "1e3"}, "`1e3` is not a whole number"},
      {{"run", "--workers", "1", "--workers", "2"}, "--workers may be given only once"},
      {{"approve", "a", "--note"}, "--note needs a value"},
      {{"status", "--json=no"}, "--json takes no value"},
      {{"approve", "--fill-only"}, "--fill-only requires ID"},
      {{"explain"}, "WHAT is required"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT(ErrorOf<InputError>([&] { ParseArguments(refusal.first); }),
                testing::AllOf(HasSubstr(refusal.second), HasSubstr("--help")));
  }
}

TEST(CommandLine, HelpShowsEveryCommandWithItsOptionsAndAnExample) {
  for (const Subcommand& command : Subcommands()) {
    EXPECT_THAT(ProgramHelp(), HasSubstr(fmt::format("\n  {} ", command.name)));
    const std::string help = CommandHelp(command);
    EXPECT_THAT(help, HasSubstr(fmt::format("Examples\n  toolsweep {}", command.name)));
    for (const Option* option : command.AllOptions()) {
      EXPECT_THAT(help, HasSubstr(fmt::format("\n  {}", option->name)));
    }
  }
}

}  // namespace
}  // namespace toolsweep
