#include "tests/testing/program.h"

namespace toolsweep {

fs::path ToolsweepProgram() {
  return fs::read_symlink("/proc/self/exe").parent_path() / "toolsweep";
}

fs::path SourceFolder() { return SOURCE_FOLDER; }

Command ToolsweepCommand(const fs::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {ToolsweepProgram(), "-C", folder});
  return {.arguments = std::move(arguments)};
}

CommandResult Toolsweep(const fs::path& folder, std::vector<std::string> arguments) {
  return RunCommand(ToolsweepCommand(folder, std::move(arguments)), std::chrono::minutes(10));
}

}  // namespace toolsweep
