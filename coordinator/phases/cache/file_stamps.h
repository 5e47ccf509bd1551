#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"
#include "support/premise.h"
#include "support/stamp.h"

namespace toolsweep {

/// Tells which files have changed since an earlier run, mostly without reading them. It has to be
/// made before any worker reads a file.
class FileStamps {
 public:
  /// `earlier` is empty, or what Record gave for the same list of files.
  FileStamps(const FileIndex& files, std::string_view earlier);

  /// Of those that were recorded. A file that was only touched is left out, if its hash is known.
  const std::vector<FilePlace>& changed() const { return changed_; }

  /// A file that has changed since this object was made is recorded as unknown.
  std::string Record(const std::vector<FilePlace>& files) const;

 private:
  struct Stamp {
    std::uint64_t status = 0;
    std::uint64_t content = 0;  ///< 0 until the file has changed once, as hashing takes a read.
  };

  /// Kept as its bytes, since only this build of toolsweep reads them.
  struct Recorded {
    std::uint64_t file = 0;
    Stamp stamp;
  };

  std::uint64_t StampOf(FilePlace file) const;

  const FileIndex& files_;
  Stamper stamper_;
  std::vector<Stamp> stamps_;
  std::vector<FilePlace> changed_;
};

}  // namespace toolsweep
