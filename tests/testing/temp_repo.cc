#include "tests/testing/temp_repo.h"

#include <fstream>

#include "support/error.h"
#include "support/process.h"

namespace toolsweep {

TempRepo::TempRepo(const FileMap& files) {
  for (const auto& [path, content] : files) Write(path, content);
}

void TempRepo::Write(std::string_view path, std::string_view content) const {
  fs::create_directories((root() / path).parent_path());
  std::ofstream(root() / path, std::ios::binary) << content;
}

std::string TempRepo::Shell(const std::string& line) const {
  CommandResult result = RunCommand(ShellCommand(line, root()), std::chrono::minutes(5));
  if (!result.ok()) throw Error("`{}` failed: {}{}", line, result.out, result.err);
  return result.out;
}

void TempRepo::CommitAll() const {
  Shell(
      "git init -q && git config user.name Test && git config user.email test@example.test && "
      "git config commit.gpgsign false && git add -A && git commit -qm snapshot --allow-empty");
}

}  // namespace toolsweep
