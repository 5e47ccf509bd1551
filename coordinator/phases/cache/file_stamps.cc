#include "coordinator/phases/cache/file_stamps.h"

#include <cstring>

#include "support/error.h"
#include "support/hash.h"
#include "support/parallel.h"

namespace toolsweep {
namespace {

std::uint64_t HashOfContent(const FileIndex& files, FilePlace file) {
  try {
    return HashOf(files.Read(files.paths()[file]));
  } catch (const Error& error) {
    return ~HashOf(error.what());
  }
}

}  // namespace

FileStamps::FileStamps(const FileIndex& files, std::string_view earlier)
    : files_(files), stamper_(files.root()), stamps_(files.paths().size()) {
  std::vector<std::uint8_t> has_changed(stamps_.size());
  ForEachInParallel(earlier.size() / sizeof(Recorded), [&](std::size_t at) {
    Recorded recorded;
    std::memcpy(&recorded, &earlier[at * sizeof(Recorded)], sizeof(Recorded));
    const auto [file, before] = recorded;
    Stamp& now = stamps_.at(file);
    now = {StampOf(file), before.content};
    if (now.status != Stamper::kUnsettled && now.status == before.status) return;
    now.content = HashOfContent(files, file);
    has_changed[file] = now.content != before.content ? 1 : 0;
  });
  for (FilePlace file = 0; file < has_changed.size(); ++file) {
    if (has_changed[file] != 0) changed_.push_back(file);
  }
}

std::uint64_t FileStamps::StampOf(FilePlace file) const {
  return stamper_.StampOf(files_.paths()[file]);
}

std::string FileStamps::Record(const std::vector<FilePlace>& files) const {
  std::string record(files.size() * sizeof(Recorded), '\0');
  ForEachInParallel(files.size(), [&](std::size_t at) {
    Stamp stamp = stamps_[files[at]];
    // An old status can only make a file look changed. An old hash could hide a change.
    if (stamp.status == Stamper::kUnsettled || stamp.content != 0)
      stamp.status = StampOf(files[at]);
    if (stamp.status == Stamper::kUnsettled || stamp.status == Stamper::kMissing) stamp.content = 0;
    const Recorded recorded{files[at], stamp};
    std::memcpy(&record[at * sizeof(Recorded)], &recorded, sizeof(Recorded));
  });
  return record;
}

}  // namespace toolsweep
