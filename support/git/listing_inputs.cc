#include <cstdlib>
#include <set>

#include "support/git.h"
#include "support/git/command.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {

std::vector<std::string> Git::FilesBehindListing() const {
  const fs::path top = fs::weakly_canonical(root_ / RelativePath(prefix_, ""));
  std::set<fs::path> files;
  const std::string own = GitOutput(root_, {"rev-parse", "--git-path", "index", "--git-path",
                                            "info/exclude", "--git-path", "config.worktree"});
  for (const std::string_view path : Split(own, '\n')) files.insert(root_ / path);

  // Each record is an origin such as "file:/etc/gitconfig", or a key.
  const std::string settings =
      GitOutput(top, {"config", "-z", "--list", "--show-origin", "--name-only"});
  for (const std::string_view record : Split(settings, '\0')) {
    if (record.starts_with("file:")) files.insert(top / record.substr(5));
    if (record != "core.excludesfile") continue;
    files.insert(top / Trim(GitOutput(top, {"config", "--path", "core.excludesfile"})));
  }

  // These may come to exist.
  const auto folder_in = [](const char* variable, const fs::path& otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? fs::path(value) : otherwise;
  };
  const fs::path home = folder_in("HOME", "/");
  const fs::path configuration = folder_in("XDG_CONFIG_HOME", home / ".config") / "git";
  files.insert(
      {"/etc/gitconfig", home / ".gitconfig", configuration / "config", configuration / "ignore"});
  for (fs::path up = root_; up != top && up.has_relative_path();)
    files.insert((up = up.parent_path()) / ".gitignore");

  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const fs::path& file : files) paths.push_back(PathText(file.native()));
  return paths;
}

}  // namespace toolsweep
