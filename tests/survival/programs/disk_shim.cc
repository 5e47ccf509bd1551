// Preloaded into toolsweep, this asks the test before each call that changes the test disk. It
// sits below all of the program's code, so no way of writing a file can go round it.
//
// A question is "<call> <path>". The answer is the errno to fail with, or 0 to go ahead.

#undef _FORTIFY_SOURCE

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

const char* DiskRoot() {
  // Git, the browser and the app inherit the library too, but are not under test.
  static const char* const root = std::strcmp(program_invocation_short_name, "toolsweep") == 0
                                      ? std::getenv("TEST_DISK_ROOT")
                                      : nullptr;
  return root;
}

std::string PathOfDescriptor(int fd) {
  std::array<char, PATH_MAX> target{};
  const std::string link =
      fd == AT_FDCWD ? "/proc/self/cwd" : "/proc/self/fd/" + std::to_string(fd);
  return readlink(link.c_str(), target.data(), target.size() - 1) > 0 ? target.data() : "";
}

/// Empty for what is not on the test disk. Without a `name`, the descriptor's own path.
std::string PathOnDisk(int fd, const char* name = nullptr) {
  if (DiskRoot() == nullptr) return "";
  std::string path = name != nullptr && name[0] == '/' ? name : PathOfDescriptor(fd);
  if (name != nullptr && name[0] != '/') path.append("/").append(name);
  return path.starts_with(DiskRoot()) ? path : "";
}

/// Sets errno if so.
bool Fails(const char* call, const std::string& path) {
  if (path.empty()) return false;
  sockaddr_un address{.sun_family = AF_UNIX};
  std::snprintf(address.sun_path, sizeof address.sun_path, "%s", std::getenv("TEST_DISK_SOCKET"));
  const std::string question = std::string(call) + ' ' + path;
  const int test = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  int error = 0;
  if (connect(test, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 &&
      send(test, question.data(), question.size(), MSG_NOSIGNAL) > 0) {
    recv(test, &error, sizeof error, 0);
  }
  close(test);
  if (error != 0) errno = error;
  return error != 0;
}

int OpenOnDisk(int folder, const char* name, int flags, va_list rest) {
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  if ((flags & (O_CREAT | O_TRUNC)) != 0 && Fails("create", PathOnDisk(folder, name))) return -1;
  return syscall(SYS_openat, folder, name, flags, creates ? va_arg(rest, int) : 0);
}

int SyncOnDisk(int fd) {
  const std::string path = PathOnDisk(fd);
  if (path.empty()) return syscall(SYS_fsync, fd);
  return Fails("sync", path) ? -1 : 0;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" {

int open(const char* name, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int fd = OpenOnDisk(AT_FDCWD, name, flags, rest);
  va_end(rest);
  return fd;
}

ssize_t write(int fd, const void* bytes, size_t size) {
  if (!Fails("write", PathOnDisk(fd))) return syscall(SYS_write, fd, bytes, size);
  // A write that fails may have been carried out in part.
  const int error = errno;
  syscall(SYS_write, fd, bytes, size / 2);
  errno = error;
  return -1;
}

int fsync(int fd) { return SyncOnDisk(fd); }
int fdatasync(int fd) { return SyncOnDisk(fd); }

int rename(const char* from, const char* to) noexcept {
  return Fails("rename", PathOnDisk(AT_FDCWD, to)) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char* name, mode_t mode) noexcept {
  return Fails("mkdir", PathOnDisk(AT_FDCWD, name)) ? -1
                                                    : syscall(SYS_mkdirat, AT_FDCWD, name, mode);
}

int unlinkat(int folder, const char* name, int flags) noexcept {
  return Fails("remove", PathOnDisk(folder, name)) ? -1
                                                   : syscall(SYS_unlinkat, folder, name, flags);
}

int unlink(const char* name) noexcept { return unlinkat(AT_FDCWD, name, 0); }
int rmdir(const char* name) noexcept { return unlinkat(AT_FDCWD, name, AT_REMOVEDIR); }

int remove(const char* name) noexcept {
  if (unlink(name) == 0) return 0;
  return errno == EISDIR ? syscall(SYS_unlinkat, AT_FDCWD, name, AT_REMOVEDIR) : -1;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
