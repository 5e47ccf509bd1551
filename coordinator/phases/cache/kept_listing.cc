#include "coordinator/phases/cache/kept_listing.h"

#include <dirent.h>
#include <unistd.h>

#include <atomic>
#include <unordered_set>

#include "support/cache_folder.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

// The entry is {"key", "files", "watched": [path, stamp, hash of a folder's names or 0, ...]}.

namespace toolsweep {
namespace {

fs::path ListingEntryOf(const fs::path& root) {
  return fmt::format("inventory/{}.listing", HashHex(root.native()));
}

std::string KeyOfListing() {
  // A sum, since each program that starts us may order the variables in its own way.
  std::uint64_t key = EditionOfProgram();
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (variable.starts_with("GIT_") || variable.starts_with("HOME=") ||
        variable.starts_with("XDG_CONFIG_HOME="))
      key += HashOf(variable);
  }
  return std::to_string(key);
}

std::string OnDisk(const fs::path& root, std::string_view path) {
  return path.starts_with('/') ? PathBytes(path) : root.native() + '/' + PathBytes(path);
}

std::unordered_set<std::string_view> FoldersOf(const std::vector<std::string>& files) {
  std::unordered_set<std::string_view> folders = {""};
  for (std::string_view path : files) {
    while (folders.insert(path = DirName(path)).second) {
    }
  }
  return folders;
}

}  // namespace

KeptListing::FolderEntries KeptListing::ReadFolder(std::string_view path) const {
  const std::string folder = OnDisk(root_, path);
  FolderEntries entries;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  while (const dirent* entry = stream ? readdir(stream.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (name == kStateFolder) continue;
    // A sum, since the order may change.
    entries.hash += HashOf(name) * (entry->d_type + 1);
    entries.has_ignore_rules |= name == ".gitignore";
    const bool is_folder =
        entry->d_type == DT_DIR || (entry->d_type == DT_UNKNOWN &&
                                    fs::is_directory(fs::symlink_status(fs::path(folder) / name)));
    if (is_folder && name != "." && name != ".." && name != ".git" && name != "node_modules")
      entries.folders.push_back(PathText(name));
  }
  return entries;
}

std::optional<Snapshot> KeptListing::Recall() const {
  const std::optional<std::string> text =
      git_ != nullptr ? ReadFromCache(ListingEntryOf(root_)) : std::nullopt;
  const Json listing = text ? ParseJson(*text, "the cache") : Json();
  if (StringAt(listing, "key") != KeyOfListing()) return std::nullopt;

  const Json& watched = listing["watched"];
  std::atomic<bool> has_changed = false;
  ForEachInParallel(watched.size() / 3, [&](std::size_t at) {
    const auto& path = watched[3 * at].get_ref<const std::string&>();
    if (has_changed || watched[3 * at + 1] == stamper_.StampOf(path)) return;
    // Editors save a file by putting another in its place.
    if (watched[3 * at + 2] != ReadFolder(path).hash) has_changed = true;
  });
  if (has_changed) return std::nullopt;
  return Snapshot{.files = FileIndex(root_, StringsAt(listing, "files"))};
}

void KeptListing::ReadAhead() {
  if (git_ == nullptr) return;
  read_ahead_ = std::async(std::launch::async, [this] {
    const std::vector<std::string> files = git_->Tracked();
    TextMap<FolderEntries> folders;
    for (const std::string_view folder : FoldersOf(files)) {
      if (end_of_reading_ahead_.stop_requested()) break;
      folders.emplace(folder, ReadFolder(folder));
    }
    return folders;
  });
}

void KeptListing::Keep(const Snapshot& snapshot) {
  end_of_reading_ahead_.request_stop();
  if (git_ == nullptr || !snapshot.gaps.empty()) return;
  TextMap<FolderEntries> read = read_ahead_.get();
  Json watched = Json::array();
  bool is_settled = true;
  // Only a stamp that is taken after the snapshot can vouch for it.
  const auto watch = [&](const std::string& path, std::uint64_t names) {
    const std::uint64_t stamp = stamper_.StampOf(path);
    is_settled = is_settled && stamp != Stamper::kUnsettled;
    for (Json& field : std::array<Json, 3>{path, stamp, names}) watched.push_back(std::move(field));
  };
  for (const std::string& path : git_->FilesBehindListing()) watch(path, 0);

  // A folder without files may gain some, unless git ignores it.
  const std::unordered_set<std::string_view> known = FoldersOf(snapshot.files.paths());
  for (std::vector<std::string> folders(known.begin(), known.end()); !folders.empty();) {
    std::vector<std::string> unknown;
    for (const std::string& folder : folders) {
      const auto [place, is_new] = EntryOf(read, folder);
      if (is_new) place->second = ReadFolder(folder);
      const FolderEntries& entries = place->second;
      watch(folder, entries.hash);
      if (entries.has_ignore_rules) watch(JoinPath(folder, ".gitignore"), 0);
      for (const std::string& name : entries.folders) {
        if (std::string path = JoinPath(folder, name); !known.contains(path))
          unknown.push_back(std::move(path));
      }
    }
    const std::vector<std::string> ignored = git_->Ignored(unknown);
    const std::unordered_set<std::string_view> is_ignored(ignored.begin(), ignored.end());
    std::erase_if(unknown, [&](const std::string& path) { return is_ignored.contains(path); });
    folders = std::move(unknown);
  }
  if (!is_settled) return;
  Json listing = {{"key", KeyOfListing()}, {"files", nullptr}, {"watched", nullptr}};
  listing["files"] = snapshot.files.paths();
  listing["watched"] = std::move(watched);
  KeepInCache(ListingEntryOf(root_), CompactJson(listing));
}

}  // namespace toolsweep
