#include "support/git/command.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/error.h"
#include "support/path_spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

// Long, because a commit waits for hooks and for a passphrase.
constexpr std::chrono::minutes kGitTimeLimit{30};

/// What to do about a complaint that git leaves without advice.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kGitAdvice = {{
    {"repository extension", "The repository was made by a newer git. Put that one first on PATH."},
    {"repo version", "The repository was made by a newer git. Put that one first on PATH."},
    {"index file", "Git's index is damaged. Move it away, and `git reset` builds a new one."},
    {"index uses", "Git's index is damaged, or a newer git wrote it."},
    {"not a git repository", "Repair it, or remove that .git to work without git."},
    {"a valid repository", "Repair it, or remove that .git to work without git."},
    {"git-lfs", "The repository needs Git LFS. See that git-lfs is installed."},
}};

bool WritesToRepository(std::string_view verb) {
  return verb == "commit" || verb == "update-index" || verb == "hash-object" || verb == "reset";
}

Command GitCommand(const fs::path& root, const GitArguments& arguments) {
  Command command{.folder = root};
  // Inside a hook these describe the hook's own folder, which need not be ours.
  for (const char* variable : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                               "GIT_LITERAL_PATHSPECS", "GIT_ICASE_PATHSPECS"}) {
    if (std::getenv(variable) == nullptr) continue;
    if (command.arguments.empty()) command.arguments = {"env"};
    command.arguments.insert(command.arguments.end(), {"-u", variable});
  }
  // Without optional locks, reading the status does not rewrite the index.
  command.arguments.insert(command.arguments.end(), {"git", "--no-optional-locks"});
  const std::string& verb = arguments.front();
  if (WritesToRepository(verb)) {
    // By default git does not sync a commit, and the manifest is about to name it.
    command.arguments.insert(command.arguments.end(), {"-c", "core.fsync=all"});
  } else {
    command.environment["LANGUAGE"] = "en";
  }
  for (const std::string& argument : arguments) command.arguments.push_back(PathBytes(argument));
  // What writes must end with us, unless signing may need the terminal. Reading needs no guard.
  command.foreground =
      !WritesToRepository(verb) || (verb == "commit" && isatty(STDERR_FILENO) != 0);
  return command;
}

[[noreturn]] void ThrowGitFailure(const fs::path& root, const std::string& verb,
                                  const CommandResult& result) {
  // Only a commit's hooks say why on the standard output.
  std::string cause = result.timed_out
                          ? "it did not finish"
                          : LastLines((verb == "commit" ? result.out : "") + result.err, 20);
  for (const auto& [complaint, advice] : kGitAdvice) {
    if (verb == "commit" || !Contains(result.err, complaint)) continue;
    cause.append("\n").append(advice);
    break;
  }
  throw Error("git {} failed in {}:\n{}", verb, root.string(), cause);
}

}  // namespace

CommandResult RunGit(const fs::path& root, const GitArguments& arguments, std::string_view input) {
  Command command = GitCommand(root, arguments);
  Fd file;
  if (!input.empty()) {
    file = Fd(memfd_create("input", MFD_CLOEXEC));
    if (pwrite(file.get(), input.data(), input.size(), 0) != std::ssize(input)) {
      ThrowSystemError("write", "git's input");
    }
    command.descriptors[STDIN_FILENO] = file.get();
  }
  return RunCommand(std::move(command), kGitTimeLimit);
}

CommandResult AskGit(const fs::path& root, const GitArguments& arguments, std::string_view input) {
  CommandResult result = RunGit(root, arguments, input);
  if (!result.ok() && result.status != 1) ThrowGitFailure(root, arguments.front(), result);
  return result;
}

std::string GitOutput(const fs::path& root, const GitArguments& arguments, std::string_view input) {
  CommandResult result = RunGit(root, arguments, input);
  if (!result.ok()) ThrowGitFailure(root, arguments.front(), result);
  return std::move(result.out);
}

std::vector<std::string> PathsInGitOutput(std::string_view output) {
  std::vector<std::string> paths;
  for (std::string_view path : Split(output, '\0')) paths.push_back(PathText(path));
  return paths;
}

GitArguments WithLiteralPaths(GitArguments arguments, const std::vector<std::string>& paths) {
  arguments.emplace_back("--");
  for (const std::string& path : paths) arguments.push_back(":(literal)" + path);
  return arguments;
}

std::string ListIndex(const fs::path& root, const std::vector<std::string>& paths) {
  GitArguments arguments = {"ls-files", "-z", "-v", "--stage"};
  // A folder that a sparse index leaves out then stays one entry, which no path inside it matches.
  if (paths == std::vector<std::string>{"."}) arguments.emplace_back("--sparse");
  return GitOutput(root, WithLiteralPaths(std::move(arguments), paths));
}

std::vector<IndexEntry> IndexEntries(std::string_view listing) {
  const std::vector<std::string_view> records = Split(listing, '\0');
  std::vector<IndexEntry> entries;
  entries.reserve(records.size());
  // Each record is "<tag> <mode> <object> <stage>\t<path>".
  for (std::string_view record : records) {
    const std::size_t tab = record.find('\t');
    entries.push_back({.path = PathText(record.substr(tab + 1)),
                       .mode = record.substr(2, 6),
                       .object = record.substr(9, tab - 11),
                       .skips_work_tree = record[0] == 'S' || record[0] == 's',
                       .assumed_unchanged = record[0] >= 'a'});
  }
  return entries;
}

}  // namespace toolsweep
