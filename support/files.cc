#include "support/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <tuple>

#include "support/aftermath.h"
#include "support/durable.h"
#include "support/error.h"
#include "support/passing_fault.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Without O_NONBLOCK, opening a named pipe would wait for a writer.
constexpr int kReadFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK;

std::string ReadOpened(const Fd& fd, const std::string& path, std::size_t max_bytes) {
  struct stat status {};
  if (!fd || fstat(fd.get(), &status) != 0) ThrowSystemError("read", path);
  if (!S_ISREG(status.st_mode)) throw Error("cannot read {}: not a regular file", path);
  if (static_cast<std::size_t>(status.st_size) > max_bytes) {
    throw Error("cannot read {}: larger than the limit of {} MiB", path, max_bytes >> 20);
  }
  std::string bytes(status.st_size, '\0');
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    ssize_t count = read(fd.get(), bytes.data() + filled, bytes.size() - filled);
    if (count < 0) ThrowSystemError("read", path);
    if (count == 0) break;
    filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

void WriteAndSync(const Fd& fd, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    ssize_t written = write(fd.get(), bytes.data(), bytes.size());
    if (written < 0) ThrowSystemError("write", path);
    bytes.remove_prefix(written);
  }
  if (fsync(fd.get()) != 0) ThrowSystemError("sync", path);
}

}  // namespace

void Fd::Close() {
  if (fd_ >= 0) close(std::exchange(fd_, -1));
}

void ThrowSystemError(std::string_view action, const fs::path& path) {
  for (const int passing : {EIO, EMFILE, ENFILE, ENOMEM, ESTALE, EINTR, ETIMEDOUT}) {
    if (errno == passing) had_passing_fault = true;
  }
  throw Error("cannot {} {}: {}", action, path.string(), std::strerror(errno));
}

std::string ReadFile(const fs::path& path, std::size_t max_bytes) {
  return ReadOpened(Fd(open(path.c_str(), kReadFlags)), path.native(), max_bytes);
}

std::optional<std::string> ReadUnlessLink(const std::string& path, std::size_t max_bytes) {
  const Fd fd(open(path.c_str(), kReadFlags | O_NOFOLLOW));
  if (!fd && errno == ELOOP) return std::nullopt;
  return ReadOpened(fd, path, max_bytes);
}

std::optional<std::string> ReadFileIfExists(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  return ReadFile(path);
}

bool FileHolds(const fs::path& path, const std::optional<std::string>& content) {
  if (!content || !fs::exists(path)) return ReadFileIfExists(path) == content;
  const Fd fd(open(path.c_str(), kReadFlags));
  std::array<char, 1 << 16> piece;
  for (std::string_view rest = *content;;) {
    const ssize_t count = fd ? read(fd.get(), piece.data(), piece.size()) : -1;
    if (count < 0) ThrowSystemError("read", path);
    if (count == 0) return rest.empty();
    if (!rest.starts_with(std::string_view(piece.data(), count))) return false;
    rest.remove_prefix(count);
  }
}

void PublishFile(const fs::path& path, std::string_view bytes, std::string_view suffix) {
  CreateFoldersDurably(fs::absolute(path).parent_path());
  const fs::path temporary = path.string().append(suffix);
  // Unlinking first, with O_EXCL, keeps a link of that name from redirecting the write.
  unlink(temporary.c_str());
  Fd fd(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!fd) ThrowSystemError("write", path);
  try {
    struct stat old {};
    if (stat(path.c_str(), &old) == 0) {
      // Only root may give a file away, and for anyone else the result is what any editor leaves.
      std::ignore = fchown(fd.get(), old.st_uid, old.st_gid);
      fchmod(fd.get(), old.st_mode & 07777);
    }
    WriteAndSync(fd, bytes, path);
    RenameDurably(temporary, path);
  } catch (const Error&) {
    unlink(temporary.c_str());
    throw;
  }
}

void RenameDurably(const fs::path& from, const fs::path& to) {
  const fs::path folder = fs::absolute(to).parent_path();
  CreateFoldersDurably(folder);
  if (rename(from.c_str(), to.c_str()) != 0) ThrowSystemError("write", to);
  SyncFolder(folder);
}

bool IsRepositoryPath(std::string_view relative) {
  const std::string path = "/" + AsciiLower(JoinPath("", relative)) + "/";
  return !relative.starts_with('/') && !path.starts_with("/../") && !Contains(path, "/.git/") &&
         relative.find('\0') == std::string_view::npos;
}

fs::path PathInside(const fs::path& root, std::string_view relative) {
  fs::path path = fs::weakly_canonical(root / PathBytes(relative));
  if (!IsRepositoryPath(path.lexically_relative(fs::canonical(root)).native())) {
    throw InputError("the path {} leads outside {}", relative, root.string());
  }
  return path;
}

TempDir::TempDir() {
  std::string name = TemporaryNamePrefix() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) ThrowSystemError("create", name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace toolsweep
