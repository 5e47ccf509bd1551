#include "coordinator/phases/cache/file_stamps.h"

#include "support/error.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/parallel.h"
#include "support/path_spelling.h"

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

FileStamps::FileStamps(const FileIndex& files, const Json& earlier)
    : files_(files), stamps_(files.paths().size()) {
  std::vector<std::uint8_t> has_changed(stamps_.size());
  ForEachInParallel(earlier.size() / 3, [&](std::size_t at) {
    const auto file = earlier[3 * at].get<FilePlace>();
    const Stamp before{earlier[3 * at + 1], earlier[3 * at + 2]};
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
  return stamper_.StampOf(files_.root().native() + '/' + PathBytes(files_.paths()[file]));
}

Json FileStamps::Record(const std::vector<FilePlace>& files) const {
  Json::array_t record(3 * files.size());
  ForEachInParallel(files.size(), [&](std::size_t at) {
    Stamp stamp = stamps_[files[at]];
    // An old status can only make a file look changed. An old hash could hide a change.
    if (stamp.status == Stamper::kUnsettled || stamp.content != 0)
      stamp.status = StampOf(files[at]);
    record[3 * at] = files[at];
    record[3 * at + 1] = stamp.status;
    const bool is_known = stamp.status != Stamper::kUnsettled && stamp.status != Stamper::kMissing;
    record[3 * at + 2] = is_known ? stamp.content : 0;
  });
  return record;
}

}  // namespace toolsweep
