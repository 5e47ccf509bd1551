#include "tests/survival/checkout.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace toolsweep {

GitCheckout::GitCheckout() : root_(scratch_.root()) {
  for (const auto& [path, content] : NotesPages()) scratch_.Write("origin/" + path, content);
  scratch_.Write("gitconfig",
                 "[user]\nname = Test\nemail = test@example.test\n[init]\ndefaultBranch = main\n"
                 "[protocol \"file\"]\nallow = always\n[uploadpack]\nallowFilter = true\n");
  environment_ = {{"GIT_CONFIG_GLOBAL", scratch_.root() / "gitconfig"},
                  {"GIT_CONFIG_NOSYSTEM", "1"},
                  {"XDG_CACHE_HOME", scratch_.root() / "cache"},
                  {"ORIGIN", "file://" + (scratch_.root() / "origin").string()}};
  InRoot(
      "cd origin; git init -q; git commit -qm first --allow-empty; git add -A; git commit -qm "
      "pages");
}

void GitCheckout::Arrange(const std::string& script) {
  root_ = InRoot("{\n" + script + "\n} >&2; printf %s \"$PWD\"");
}

std::string GitCheckout::InRoot(const std::string& line) const {
  Command command = ShellCommand("set -e; " + line, root_);
  command.environment = environment_;
  CommandResult result = RunCommand(command, std::chrono::minutes(5));
  if (!result.ok()) throw Error("`{}` failed: {}{}", line, result.out, result.err);
  return std::move(result.out);
}

std::string GitCheckout::Sweep(std::vector<std::string> arguments, int expected_status) const {
  const std::string name = arguments.at(0);
  if (name == "inventory" || name == "integrate")
    arguments.insert(arguments.end(), {"--workers", "1"});
  Command command = ToolsweepCommand(root_, std::move(arguments));
  command.environment = environment_;
  const CommandResult result = RunCommand(command, std::chrono::minutes(5));
  EXPECT_EQ(result.status, expected_status) << name << ":\n" << result.err << result.out;
  return result.err + result.out;
}

std::vector<std::string> GitCheckout::FilesWithTools() const {
  std::vector<std::string> files;
  for (const Json state = State(); const Json& tool : state["tools"])
    files.push_back(OwnFile(tool));
  std::sort(files.begin(), files.end());
  return files;
}

void GitCheckout::Decide(const std::vector<std::string>& files, const std::string& policy) const {
  EXPECT_THAT(FilesWithTools(), testing::IsSupersetOf(files));
  for (const Json state = State(); const Json& tool : state["tools"]) {
    if (std::count(files.begin(), files.end(), OwnFile(tool)) > 0) {
      Sweep({"approve", IdOf(tool), "--note", "fine"});
    }
  }
  Sweep({"reject", "--rest"});
  Sweep({"policy", policy});
}

bool GitCheckout::GitHasReftable() const {
  return Contains(InRoot("git init -h 2>&1 || true"), "ref-format");
}

}  // namespace toolsweep
