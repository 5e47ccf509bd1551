#include "support/cache_folder.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "support/files.h"
#include "support/hash.h"
#include "support/version.h"

namespace toolsweep {

fs::path CacheFolder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return fs::path(cache) / "toolsweep";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / ".cache/toolsweep" : fs::path();
}

fs::path PrepareCacheEntry(const fs::path& name) {
  const fs::path folder = CacheFolder();
  if (folder.empty()) return {};
  std::error_code failure;
  fs::create_directories(folder.parent_path(), failure);
  // Entries quote the user's source.
  mkdir(folder.c_str(), S_IRWXU);
  fs::create_directories((folder / name).parent_path(), failure);
  return folder / name;
}

std::uint64_t EditionOfProgram() {
  struct stat program {};
  stat("/proc/self/exe", &program);
  return HashOf(fmt::format("{} {} {} {}", kVersion, program.st_size, program.st_mtim.tv_sec,
                            program.st_mtim.tv_nsec));
}

void KeepInCache(const fs::path& name, std::string_view bytes) {
  KeepPiecesInCache(name, {&bytes, 1});
}

std::string KeepPiecesInCache(const fs::path& name, std::span<const std::string_view> pieces) {
  std::string hash = HashHexOfAll(pieces);
  const fs::path path = PrepareCacheEntry(name);
  if (path.empty()) return hash;
  std::error_code failure;
  const fs::path temporary = fmt::format("{}.{}.tmp", path.native(), gettid());
  // A stream of C++ would make a system call for each piece of over a kilobyte.
  if (std::FILE* file = std::fopen(temporary.c_str(), "we")) {
    std::array<char, 1 << 16> buffer;
    std::setvbuf(file, buffer.data(), _IOFBF, buffer.size());
    for (const std::string_view piece : pieces) {
      if (!piece.empty()) std::fwrite(piece.data(), 1, piece.size(), file);
    }
    std::fputs(hash.c_str(), file);
    std::fclose(file);
  }
  // Renaming over a file makes ext4 write the new one out at once.
  fs::remove(path, failure);
  fs::rename(temporary, path, failure);
  return hash;
}

std::optional<std::string> ReadFromCache(const fs::path& name) {
  constexpr std::size_t kHashDigits = 16;
  try {
    std::optional<std::string> entry =
        CacheFolder().empty() ? std::nullopt : ReadFileIfExists(CacheFolder() / name);
    if (!entry || entry->size() < kHashDigits) return std::nullopt;
    const std::string hash = entry->substr(entry->size() - kHashDigits);
    entry->resize(entry->size() - kHashDigits);
    if (HashHex(*entry) == hash) return entry;
  } catch (const std::runtime_error&) {
    // As good as missing.
  }
  return std::nullopt;
}

void PruneCache(const fs::path& folder) {
  if (CacheFolder().empty()) return;
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(CacheFolder() / folder, failure);
       entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
    if (entry->is_regular_file(failure) && entry->last_write_time(failure) < oldest)
      fs::remove(*entry, failure);
  }
}

}  // namespace toolsweep
