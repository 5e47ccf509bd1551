#include "support/file_index.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "support/error.h"
#include "support/files.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsPrunedFolder(const fs::path& folder) {
  const std::string name = folder.filename();
  if (name == "node_modules") return true;
  // Remix keeps source in .server and .client.
  if (name.starts_with('.')) return name != ".server" && name != ".client";
  // Elsewhere than beside a package.json, these names may be routes.
  const bool output = name == "dist" || name == "build" || name == "out" || name == "coverage";
  return output && fs::exists(folder.parent_path() / "package.json");
}

class Checkout final : public FileIndex::Source {
 public:
  explicit Checkout(fs::path root) : root_(std::move(root)), prefix_(root_ / "") {}

  std::string Read(std::string_view path) override {
    try {
      const std::string file = prefix_ + PathBytes(path);
      std::optional<std::string> content = ReadUnlessLink(file, kMaxSourceBytes);
      if (std::error_code missing; !content)
        content =
            ReadFile(fs::exists(file, missing) ? Follow(path) : fs::path(file), kMaxSourceBytes);
      if (content->starts_with("version https://git-lfs.github.com/spec/")) {
        throw Error("cannot read {}: Git LFS has not fetched it. Run `git lfs pull`", path);
      }
      return std::move(*content);
    } catch (const Error& error) {
      throw Error("{}", ReplaceAll(ReplaceAll(error.what(), prefix_, ""), root_.native(),
                                   "the repository"));
    }
  }

  bool IsLinked(std::string_view path) override {
    const fs::path file = root_ / PathBytes(path);
    return fs::weakly_canonical(file) != file;
  }

  /// The index's own, which stay where they are when it moves.
  std::span<const std::string> sorted_paths;

 private:
  /// A link must not show what git ignores.
  fs::path Follow(std::string_view link) const {
    fs::path file = PathInside(root_, link);
    const std::string target = PathText(file.lexically_relative(fs::canonical(root_)).native());
    if (fs::is_regular_file(file) && !std::ranges::binary_search(sorted_paths, target)) {
      throw Error("cannot read {}: a link to an ignored file", link);
    }
    return file;
  }

  fs::path root_;
  std::string prefix_;
};

}  // namespace

struct FileIndex::Listing {
  explicit Listing(std::vector<std::string> all) : paths(std::move(all)) {
    SortUniquePaths(paths);
    std::erase_if(paths, [](const std::string& path) {
      return path.starts_with("node_modules/") || toolsweep::Contains(path, "/node_modules/") ||
             path.starts_with(".webmcpify/");
    });
    places.reserve(paths.size());
    for (const std::string& path : paths) places.emplace(path, places.size());
  }

  std::vector<std::string> paths;
  absl::flat_hash_map<std::string_view, std::size_t> places;
};

FileIndex::FileIndex(fs::path root, std::vector<std::string> paths)
    : FileIndex(std::make_shared<Checkout>(root), std::move(paths)) {
  root_ = std::move(root);
  static_cast<Checkout&>(*source_).sorted_paths = listing_->paths;
}

FileIndex::FileIndex(std::shared_ptr<Source> source, std::vector<std::string> paths)
    : source_(std::move(source)), listing_(std::make_shared<Listing>(std::move(paths))) {}

FileIndex FileIndex::ReadThrough(std::shared_ptr<Source> source) const {
  FileIndex index(std::move(source), {});
  index.listing_ = listing_;
  return index;
}

const std::vector<std::string>& FileIndex::paths() const { return listing_->paths; }

std::optional<std::size_t> FileIndex::PlaceOf(std::string_view path) const {
  const auto found = listing_->places.find(path);
  return found == listing_->places.end() ? std::nullopt : std::optional(found->second);
}

FileIndex FileIndex::Walk(const fs::path& root) {
  std::vector<std::string> paths;
  const std::size_t prefix = (root / "").native().size();
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    std::error_code broken_link;
    if (entry->is_regular_file(broken_link)) {
      paths.push_back(PathText(entry->path().native().substr(prefix)));
    } else if (IsPrunedFolder(entry->path())) {
      entry.disable_recursion_pending();
    }
  }
  return {root, std::move(paths)};
}

std::span<const std::string> FileIndex::Under(std::string_view folder) const {
  if (folder.ends_with('/')) folder.remove_suffix(1);
  const std::vector<std::string>& all = paths();
  if (folder.empty() || folder == ".") return all;
  // '0' is the character after '/'.
  auto first = std::lower_bound(all.begin(), all.end(), std::string(folder) + '/');
  return {first, std::lower_bound(first, all.end(), std::string(folder) + '0')};
}

std::string FileIndex::Read(std::string_view path) const {
  if (!Contains(path)) throw Error("cannot read {}: not a file of this repository", path);
  return source_->Read(path);
}

}  // namespace toolsweep
