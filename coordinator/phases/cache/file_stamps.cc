#include "coordinator/phases/cache/file_stamps.h"

#include <sys/stat.h>

#include <array>

#include "support/error.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/path_spelling.h"

namespace toolsweep {
namespace {

using WallClock = std::chrono::system_clock;

/// 0 also if the file was changed so near to `moment`, or after it, that a further write might get
/// the same times.
std::uint64_t StampBefore(const std::string& file, WallClock::time_point moment) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return 0;
  const timespec& changed = status.st_ctim;
  const std::chrono::milliseconds tick(changed.tv_nsec == 0 ? 2000 : 10);
  if (WallClock::from_time_t(changed.tv_sec) + std::chrono::nanoseconds(changed.tv_nsec) + tick >=
      moment)
    return 0;
  const std::array<std::int64_t, 6> fields = {
      changed.tv_sec,         changed.tv_nsec, status.st_mtim.tv_sec,
      status.st_mtim.tv_nsec, status.st_size,  static_cast<std::int64_t>(status.st_ino)};
  return HashOf({reinterpret_cast<const char*>(fields.data()), sizeof(fields)});
}

std::uint64_t HashOfContent(const FileIndex& files, FilePlace file) {
  try {
    return HashOf(files.Read(files.paths()[file]));
  } catch (const Error& error) {
    return ~HashOf(error.what());
  }
}

}  // namespace

FileStamps::FileStamps(const FileIndex& files, const Json& earlier)
    : files_(files), stamps_(files.paths().size()) {
  for (std::size_t at = 0; at + 2 < earlier.size(); at += 3) {
    const auto file = earlier[at].get<FilePlace>();
    const Stamp before{earlier[at + 1], earlier[at + 2]};
    Stamp& now = stamps_.at(file);
    now = {SettledStampOf(file), before.content};
    if (now.status != 0 && now.status == before.status) continue;

    now.content = HashOfContent(files, file);
    if (now.content != before.content) changed_.push_back(file);
  }
}

std::uint64_t FileStamps::SettledStampOf(FilePlace file) const {
  return StampBefore(files_.root().native() + '/' + PathBytes(files_.paths()[file]), start_);
}

Json FileStamps::Record(const std::vector<FilePlace>& files) const {
  Json record = Json::array();
  for (const FilePlace file : files) {
    Stamp stamp = stamps_[file];
    // An old status can only make a file look changed. An old hash could hide a change.
    if (stamp.status == 0 || stamp.content != 0) stamp.status = SettledStampOf(file);
    record.push_back(file);
    record.push_back(stamp.status);
    record.push_back(stamp.status == 0 ? 0 : stamp.content);
  }
  return record;
}

}  // namespace toolsweep
