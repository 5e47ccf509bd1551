#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "proto/toolsweep.pb.h"
#include "support/file_index.h"
#include "support/files.h"

namespace toolsweep {

/// The files of a run, as workers may see them. Safe to use from any thread. Nothing is read or
/// hashed until a remote worker asks for it.
class SharedFiles {
 public:
  /// Nothing in the folder `credentials` is served, should it lie in the repository.
  SharedFiles(fs::path root, const std::vector<std::string>& paths, fs::path credentials);

  wire::FileList List(bool with_root) const;
  wire::FileReply Read(const wire::FileRequest& request);
  const FileIndex& index();

 private:
  std::string ContentOf(const std::string& path);
  std::string HashOf(const std::string& path);

  const fs::path root_;
  const fs::path credentials_;
  std::string joined_paths_;
  std::once_flag indexed_;
  std::optional<FileIndex> index_;
  std::mutex mutex_;  ///< Guards hashes_.
  std::unordered_map<std::string, std::string> hashes_;
};

}  // namespace toolsweep
