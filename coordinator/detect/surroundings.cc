#include "coordinator/detect/surroundings.h"

#include "support/files.h"
#include "support/paths.h"

namespace toolsweep {

bool IsOnDisk(const FileIndex& files, std::string_view path) {
  std::error_code unreadable;
  return fs::exists(files.root() / path, unreadable);
}

std::vector<std::string> FoldersUpToCheckout(const FileIndex& files, std::string_view folder) {
  std::vector<std::string> folders = {std::string(folder)};
  while (!folder.empty()) folders.emplace_back(folder = DirName(folder));

  const std::size_t inside = folders.size();
  for (fs::path top = fs::absolute(files.root()); top.has_relative_path();
       top = top.parent_path()) {
    if (IsOnDisk(files, JoinPath(folders.back(), ".git"))) return folders;
    folders.push_back(JoinPath(folders.back(), ".."));
  }
  folders.resize(inside);
  return folders;
}

}  // namespace toolsweep
