#include <gmock/gmock.h>
#include <re2/re2.h>

#include <set>

#include "cli/arguments.h"
#include "coordinator/check/drift.h"
#include "support/text.h"
#include "support/version.h"
#include "tests/manual/markdown.h"
#include "tests/testing/errors.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

/// What the parser says to the words that a shell makes of `arguments`, in which "$X" is "1".
std::string RefusalOf(std::string arguments) {
  RE2::GlobalReplace(&arguments, R"(\$\([^)]*\)|\$\{?\w+\}?)", "1");
  RE2::Replace(&arguments, R"(\s[>|&#;].*)", "");
  const std::string words =
      RunCommand(ShellCommand("set -f; printf '%s\\n' " + arguments, {}), std::chrono::minutes(1))
          .out;
  const std::vector<std::string_view> split = Split(words, '\n');
  return ErrorOf([&] { ParseArguments({split.begin(), split.end()}); });
}

std::vector<std::string> AllMatches(const std::string& text, const RE2& pattern) {
  std::vector<std::string> matches;
  re2::StringPiece rest(text);
  for (std::string match; RE2::FindAndConsume(&rest, pattern, &match);) matches.push_back(match);
  return matches;
}

std::set<std::string> AnchorsOf(const std::string& page) {
  std::set<std::string> anchors;
  for (std::string heading : AllMatches(TextOfPage(page), R"((?m)^#+ (.*))")) {
    RE2::GlobalReplace(&heading, R"([^\w -])", "");
    anchors.insert(ReplaceAll(AsciiLower(heading), " ", "-"));
  }
  return anchors;
}

TEST(Manual, EveryExampleInTheHelpAndThePagesParses) {
  for (const Subcommand& command : Subcommands()) {
    for (const UsageExample& example : command.examples) {
      EXPECT_EQ(RefusalOf(std::string(example.arguments)), "no error") << example.arguments;
    }
  }
  for (const std::string& page : ManualPages()) {
    for (const std::string& line : ShellLinesOf(page)) {
      if (!line.starts_with("toolsweep ")) continue;
      EXPECT_EQ(RefusalOf(line.substr(line.find(' '))), "no error") << page << ": " << line;
    }
  }
}

TEST(Manual, NamesEveryCommandOptionAndRuleAndNoOthers) {
  const std::string page = TextOfPage("docs/commands.md");
  std::set<std::string> declared = {"--help", "--version"};
  for (const Subcommand& command : Subcommands()) {
    EXPECT_TRUE(RE2::PartialMatch(page, fmt::format("`{}[ `]", command.name))) << command.name;
    for (const Option* option : command.AllOptions()) {
      if (!option->IsPositional()) declared.emplace(option->name);
    }
  }
  const std::vector<std::string> named = AllMatches(page, R"([` ](--[a-z][a-z-]*))");
  EXPECT_THAT(std::set(named.begin(), named.end()), testing::ContainerEq(declared));

  for (const DriftRule& rule : kDriftRules) {
    EXPECT_TRUE(Contains(TextOfPage("docs/ci.md"), fmt::format("| `{}` |", rule.id))) << rule.id;
  }
  EXPECT_TRUE(Contains(TextOfPage("CHANGELOG.md"), fmt::format("## {}", kVersion)));
}

TEST(Manual, EveryLinkLeadsSomewhereAndTheReadmeToEveryPage) {
  for (const std::string& page : ManualPages()) {
    for (const std::string& link : AllMatches(TextOfPage(page), R"(\]\(([\w./#-]+)\))")) {
      const std::size_t sign = link.find('#');
      const std::string target =
          sign == 0 ? page : (fs::path(page).parent_path() / link.substr(0, sign)).string();
      EXPECT_TRUE(fs::exists(SourceFolder() / target) &&
                  (sign == std::string::npos || AnchorsOf(target).contains(link.substr(sign + 1))))
          << page << " links to " << link;
    }
    if (page.starts_with("docs/")) {
      EXPECT_TRUE(Contains(TextOfPage("README.md"), fmt::format("]({})", page))) << page;
    }
  }
}

}  // namespace
}  // namespace toolsweep
