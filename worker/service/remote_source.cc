#include "worker/service/remote_source.h"

#include <re2/re2.h>

#include <algorithm>

#include "proto/crypto.h"
#include "support/cache_folder.h"
#include "support/error.h"
#include "support/paths.h"

namespace toolsweep {
namespace {

/// Imports mostly stay near, and scans go in order, so these many paths are fetched together.
constexpr std::size_t kNeighbourhood = 256;
constexpr std::size_t kMaxPathsPerRequest = 2048;

std::string CacheNameOf(const std::string& hash) {
  return fmt::format("{}/{}/{}", kSourceCache, hash.substr(0, 2), hash.substr(2));
}

std::optional<std::string> CachedContent(const std::string& hash) {
  std::optional<std::string> content = ReadFromCache(CacheNameOf(hash));
  if (content && Sha256Hex(*content) != hash) content.reset();
  return content;
}

}  // namespace

bool IsSoundReply(const wire::FileRequest& request, const wire::FileReply& reply) {
  static const RE2 digest("[0-9a-f]{64}");
  const auto is_sound = [&](const wire::FileReply::File& file) {
    if (!file.error().empty() || request.want() == wire::FileRequest::WANT_LINKED) return true;
    if (request.want() == wire::FileRequest::WANT_HASH) return RE2::FullMatch(file.hash(), digest);
    return Sha256Hex(file.content()) == file.hash();
  };
  return reply.files_size() > 0 && reply.files_size() <= request.paths_size() &&
         std::all_of(reply.files().begin(), reply.files().end(), is_sound);
}

RemoteSource::RemoteSource(std::vector<std::string> paths, Fetcher fetch)
    : paths_(std::move(paths)), fetch_(std::move(fetch)) {
  std::sort(paths_.begin(), paths_.end());
}

std::string RemoteSource::Read(std::string_view path) {
  if (!known_.contains(path)) ReadAhead(NeighboursOf(path));
  Known& file = known_.find(path)->second;
  if (file.error.empty() && !file.content) file.content = CachedContent(file.hash);
  if (file.error.empty() && !file.content) Request(wire::FileRequest::WANT_CONTENT, {&path, 1});
  if (!file.error.empty()) throw Error("{}", file.error);
  return *std::exchange(file.content, std::nullopt);
}

bool RemoteSource::IsLinked(std::string_view path) {
  wire::FileRequest request;
  request.set_want(wire::FileRequest::WANT_LINKED);
  request.add_paths(std::string(path));
  const wire::FileReply reply = fetch_(std::move(request));
  if (!reply.files(0).error().empty()) throw Error("{}", reply.files(0).error());
  return reply.files(0).linked();
}

void RemoteSource::ReadAhead(std::span<const std::string_view> paths) {
  std::vector<std::string_view> wanted;
  std::copy_if(paths.begin(), paths.end(), std::back_inserter(wanted),
               [&](std::string_view path) { return !known_.contains(path); });
  Request(wire::FileRequest::WANT_HASH, wanted);
  std::erase_if(wanted, [&](std::string_view path) {
    Known& file = known_.find(path)->second;
    if (file.error.empty()) file.content = CachedContent(file.hash);
    return file.content || !file.error.empty();
  });
  Request(wire::FileRequest::WANT_CONTENT, wanted);
}

std::vector<std::string_view> RemoteSource::NeighboursOf(std::string_view path) {
  // Only kinds of file that analysis has asked for, which leaves out images and the like.
  if (!Extension(path).empty()) extensions_read_.emplace(Extension(path));
  const std::size_t position =
      std::lower_bound(paths_.begin(), paths_.end(), path) - paths_.begin();
  const std::size_t first = position - position % kNeighbourhood;
  std::vector<std::string_view> neighbours = {path};
  for (std::size_t i = first; i < std::min(first + kNeighbourhood, paths_.size()); ++i) {
    if (paths_[i] != path && extensions_read_.contains(Extension(paths_[i]))) {
      neighbours.emplace_back(paths_[i]);
    }
  }
  return neighbours;
}

void RemoteSource::Request(wire::FileRequest::Want want, std::span<const std::string_view> paths) {
  while (!paths.empty()) {
    wire::FileRequest request;
    request.set_want(want);
    for (const std::string_view path : paths.first(std::min(paths.size(), kMaxPathsPerRequest))) {
      request.add_paths(std::string(path));
    }
    wire::FileReply reply = fetch_(std::move(request));
    for (wire::FileReply::File& sent : *reply.mutable_files()) {
      Known& file = known_[std::string(paths.front())] = {sent.error(), sent.hash()};
      paths = paths.subspan(1);
      if (want != wire::FileRequest::WANT_CONTENT || !file.error.empty()) continue;
      KeepInCache(CacheNameOf(file.hash), sent.content());
      file.content = std::move(*sent.mutable_content());
    }
  }
}

}  // namespace toolsweep
