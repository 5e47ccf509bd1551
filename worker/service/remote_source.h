#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "proto/toolsweep.pb.h"
#include "support/file_index.h"

namespace toolsweep {

/// Below the cache folder. Each file in it is named after its content.
inline constexpr const char* kSourceCache = "source";

/// The coordinator's files, by content hash. Asked for one, it learns the hashes of its neighbours
/// too, and fetches those that are not in this machine's cache.
class RemoteSource final : public FileIndex::Source {
 public:
  /// Gives only replies that have passed IsSoundReply.
  using Fetcher = std::function<wire::FileReply(wire::FileRequest)>;

  /// `paths` are all the files of the run.
  RemoteSource(std::vector<std::string> paths, Fetcher fetch);

  std::string Read(std::string_view path) override;
  bool IsLinked(std::string_view path) override;
  void ReadAhead(std::span<const std::string_view> paths) override;

 private:
  struct Known {
    std::string error;
    std::string hash;
    std::optional<std::string> content;  ///< Until it is read. The cache has it after that.
  };

  std::vector<std::string_view> NeighboursOf(std::string_view path);
  void Request(wire::FileRequest::Want want, std::span<const std::string_view> paths);

  std::vector<std::string> paths_;
  Fetcher fetch_;
  std::map<std::string, Known, std::less<>> known_;
  std::set<std::string, std::less<>> extensions_read_;
};

/// It answers at least the first path and no more than all, and any content has the hash given.
bool IsSoundReply(const wire::FileRequest& request, const wire::FileReply& reply);

}  // namespace toolsweep
