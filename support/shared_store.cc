#include "support/shared_store.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>

#include "support/cache_folder.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

constexpr std::uint64_t kMaxStoreBytes = std::uint64_t{64} << 20;

}  // namespace

SharedStore::SharedStore(const fs::path& name, std::uint64_t edition)
    : path_(PrepareCacheEntry(name)), edition_(edition) {
  Open();
  if (CatchUp() && indexed_bytes_ < kMaxStoreBytes) return;
  unlink(path_.c_str());
  Open();
}

void SharedStore::Open() {
  file_ = Fd(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR));
  indexed_bytes_ = 0;
  index_.clear();
}

bool SharedStore::CatchUp() {
  struct stat status {};
  if (fstat(file_.get(), &status) != 0) return false;
  const auto size = static_cast<std::uint64_t>(status.st_size);
  for (Header header; indexed_bytes_ + sizeof(Header) <= size;) {
    const std::uint64_t offset = indexed_bytes_ + sizeof(Header);
    if (pread(file_.get(), &header, sizeof(Header), static_cast<off_t>(indexed_bytes_)) !=
            sizeof(Header) ||
        header.edition != edition_ || header.size > kMaxStoreBytes)
      return false;
    // Its writer may not have finished yet.
    if (offset + header.size > size) break;
    index_[header.key] = {header, offset};
    indexed_bytes_ = offset + header.size;
  }
  return true;
}

std::optional<std::string> SharedStore::Find(std::uint64_t key) {
  if (!index_.contains(key)) CatchUp();
  const auto found = index_.find(key);
  if (found == index_.end()) return std::nullopt;
  const auto& [header, offset] = found->second;
  std::string value(header.size, '\0');
  const bool is_whole = pread(file_.get(), value.data(), value.size(),
                              static_cast<off_t>(offset)) == std::ssize(value) &&
                        HashOf(value) == header.checksum;
  return is_whole ? std::optional(std::move(value)) : std::nullopt;
}

void SharedStore::Add(std::uint64_t key, std::string_view value) {
  if (indexed_bytes_ >= kMaxStoreBytes) return;
  Header header{edition_, key, HashOf(value), value.size()};
  // One call, so that the entries of two processes cannot mingle.
  const std::array<iovec, 2> parts = {
      {{&header, sizeof(Header)}, {const_cast<char*>(value.data()), value.size()}}};
  if (writev(file_.get(), parts.data(), parts.size()) < 0) file_.Close();
}

}  // namespace toolsweep
