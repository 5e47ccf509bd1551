#include "coordinator/fanout/shared_files.h"

#include "proto/crypto.h"
#include "support/error.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxFileReplyBytes = std::size_t{4} << 20;

/// Without git nothing says which files are ignored, and one of these may also be committed by
/// mistake. Analysis reads none of them.
bool IsEnvironmentFile(const fs::path& file) {
  const std::string name = file.filename();
  return name == ".env" || name.starts_with(".env.");
}

}  // namespace

SharedFiles::SharedFiles(fs::path root, const std::vector<std::string>& paths, fs::path credentials)
    : root_(std::move(root)), credentials_(std::move(credentials)) {
  for (const std::string& path : paths) joined_paths_.append(path).push_back('\0');
}

wire::FileList SharedFiles::List(bool with_root) const {
  wire::FileList list;
  if (with_root) list.set_root(root_);
  list.set_paths(joined_paths_);
  return list;
}

const FileIndex& SharedFiles::index() {
  std::call_once(indexed_, [&] {
    const std::vector<std::string_view> paths = Split(joined_paths_, '\0');
    index_.emplace(root_, std::vector<std::string>(paths.begin(), paths.end()));
  });
  return *index_;
}

wire::FileReply SharedFiles::Read(const wire::FileRequest& request) {
  wire::FileReply reply;
  std::size_t bytes = 0;
  for (const std::string& path : request.paths()) {
    if (bytes >= kMaxFileReplyBytes) break;
    wire::FileReply::File& file = *reply.add_files();
    try {
      if (request.want() == wire::FileRequest::WANT_LINKED) {
        // Also asked of files that are yet to be made.
        file.set_linked(!IsRepositoryPath(path) || index().IsLinked(path));
      } else if (request.want() == wire::FileRequest::WANT_CONTENT) {
        file.set_content(ContentOf(path));
        file.set_hash(Sha256Hex(file.content()));
      } else {
        file.set_hash(HashOf(path));
      }
    } catch (const std::exception& error) {
      file.set_error(error.what());
    }
    bytes += file.ByteSizeLong();
  }
  return reply;
}

std::string SharedFiles::ContentOf(const std::string& path) {
  std::string content = index().Read(path);
  // By where it really lies, or a link would lead around this.
  const fs::path file = PathInside(root_, path);
  if (!index().Contains(PathText(file.lexically_relative(root_).native()))) {
    throw Error("cannot read {}: a link to an ignored file", path);
  }
  if (IsEnvironmentFile(file) ||
      (!credentials_.empty() && IsWithin(file.native(), credentials_.native()))) {
    throw Error("cannot read {}: it holds secrets", path);
  }
  return content;
}

std::string SharedFiles::HashOf(const std::string& path) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = hashes_.find(path); known != hashes_.end()) return known->second;
  }
  std::string hash = Sha256Hex(ContentOf(path));
  const std::lock_guard lock(mutex_);
  hashes_[path] = hash;
  return hash;
}

}  // namespace toolsweep
