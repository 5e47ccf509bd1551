#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace toolsweep {

namespace fs = std::filesystem;

/// Owns a file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd() { Close(); }

  void Close();
  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

/// Throws an Error of the form "cannot <action> <path>: <errno's text>".
[[noreturn]] void ThrowSystemError(std::string_view action, const fs::path& path);

inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

/// Throws unless `path` is a readable, regular file of at most `max_bytes`.
std::string ReadFile(const fs::path& path, std::size_t max_bytes = kMaxFileBytes);
/// As ReadFile, but a symbolic link gives nothing.
std::optional<std::string> ReadUnlessLink(const std::string& path, std::size_t max_bytes);
std::optional<std::string> ReadFileIfExists(const fs::path& path);
/// Whether ReadFileIfExists would give `content`, without holding a second copy of it.
bool FileHolds(const fs::path& path, const std::optional<std::string>& content);

/// The one way we write a file: to `<path><suffix>`, synced, renamed, and the folder synced. After
/// a crash the file is whole, old or new. Creates folders, and keeps the owner and permissions.
void PublishFile(const fs::path& path, std::string_view bytes, std::string_view suffix = ".tmp");

/// Renames, and syncs the folder that now holds the file.
void RenameDurably(const fs::path& from, const fs::path& to);

/// By its spelling alone: relative, and leading neither above the root nor into git's own folder.
bool IsRepositoryPath(std::string_view relative);

/// `root / relative`. Throws if that, or a symbolic link on the way, leads outside `root` or into
/// git's own folder.
fs::path PathInside(const fs::path& root, std::string_view relative);

/// A folder that only this user can enter, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace toolsweep
