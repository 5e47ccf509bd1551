#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/process.h"

// How the parts of `Git` call the program. Arguments are spelt as our paths are; output is bytes.

namespace toolsweep {

using GitArguments = std::vector<std::string>;

CommandResult RunGit(const fs::path& root, const GitArguments& arguments,
                     std::string_view input = {});

/// For commands that answer "no" with status 1. Any other failure throws, and names its cause.
CommandResult AskGit(const fs::path& root, const GitArguments& arguments,
                     std::string_view input = {});

/// Throws unless the command succeeds.
std::string GitOutput(const fs::path& root, const GitArguments& arguments,
                      std::string_view input = {});

/// The paths in the output of a command with `-z`.
std::vector<std::string> PathsInGitOutput(std::string_view output);

/// Route folders have names such as `[id]`, which git would read as patterns.
GitArguments WithLiteralPaths(GitArguments arguments, const std::vector<std::string>& paths);

struct IndexEntry {
  std::string path;
  std::string_view mode;
  std::string_view object;
  bool skips_work_tree = false;
  bool assumed_unchanged = false;
};

std::string ListIndex(const fs::path& root, const std::vector<std::string>& paths);

/// The entries point into `listing`, which comes from ListIndex.
std::vector<IndexEntry> IndexEntries(std::string_view listing);

}  // namespace toolsweep
