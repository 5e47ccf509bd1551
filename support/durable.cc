#include "support/durable.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <set>

#include "support/error.h"
#include "support/files.h"

namespace toolsweep {

void SyncFolder(const fs::path& folder) {
  const Fd fd(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!fd || fsync(fd.get()) != 0) ThrowSystemError("sync", folder);
}

void CreateFoldersDurably(const fs::path& folder) {
  if (fs::is_directory(folder)) return;
  CreateFoldersDurably(folder.parent_path());
  if (mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST) ThrowSystemError("create", folder);
  try {
    SyncFolder(folder.parent_path());
  } catch (const Error&) {
    // The next attempt would take the folder for one that is safely there.
    rmdir(folder.c_str());
    throw;
  }
}

void RemoveDurably(const std::vector<fs::path>& paths) {
  std::set<fs::path> folders;
  for (const fs::path& path : paths) {
    std::error_code error;
    if (fs::remove_all(path, error) > 0) folders.insert(path.parent_path());
    if (error) throw Error("cannot remove {}: {}", path.string(), error.message());
  }
  for (const fs::path& folder : folders) SyncFolder(folder);
}

}  // namespace toolsweep
