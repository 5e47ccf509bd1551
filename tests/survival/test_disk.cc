#include "tests/survival/test_disk.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <fstream>
#include <memory>
#include <random>

#include "support/hash.h"

namespace toolsweep {

Survivors Survivors::Chosen(std::uint32_t seed) {
  if (seed % 3 == 0) return {};
  if (seed % 3 == 1) return {.name = [] { return true; }};
  const auto coin = [random = std::make_shared<std::mt19937>(seed)] {
    return (*random)() % 2 == 0;
  };
  return {coin, coin};
}

fs::path TestDisk::Node::path() const { return fmt::format("/proc/self/fd/{}", handle.get()); }

TestDisk::TestDisk(fs::path root) : root_(std::move(root)) { SyncAll(Hold(root_)); }

void TestDisk::WillWrite(const fs::path& file) {
  if (const ino_t number = Hold(file)) nodes_.at(number).written = true;
}

void TestDisk::Sync(const fs::path& file_or_folder) {
  const ino_t number = Hold(file_or_folder);
  if (number == 0) return;
  Node& node = nodes_.at(number);
  if (node.is_folder) {
    node.synced_entries = EntriesNow(node);
  } else {
    node.synced_bytes = ReadFile(node.path());
  }
}

std::string TestDisk::Digest() {
  std::string all;
  const auto always = [] { return true; };
  for (const Survivors& survivors : {Survivors(), Survivors{always, always}}) {
    Image image;
    AddToImage(Hold(root_), "", survivors, image);
    for (const auto& [path, bytes] : image) all += fmt::format("{} {}\n", path, HashHex(bytes));
  }
  return HashHex(all);
}

void TestDisk::LosePower(const Survivors& survivors) {
  Image image;
  AddToImage(Hold(root_), "", survivors, image);
  for (const auto& entry : EntriesNow(nodes_.at(Hold(root_)))) fs::remove_all(root_ / entry.first);
  for (const auto& [path, bytes] : image) {
    if (path.ends_with('/')) {
      fs::create_directory(root_ / path);
    } else {
      std::ofstream(root_ / path, std::ios::binary) << bytes;
    }
  }
  nodes_.clear();
  SyncAll(Hold(root_));
}

/// 0 if there is no such file any more.
ino_t TestDisk::Hold(const fs::path& path) {
  Fd handle(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!handle || fstat(handle.get(), &status) != 0) return 0;
  nodes_.try_emplace(status.st_ino, Node{std::move(handle), S_ISDIR(status.st_mode)});
  return status.st_ino;
}

TestDisk::Entries TestDisk::EntriesNow(const Node& folder) {
  Entries entries;
  std::error_code removed;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path(), removed)) {
    const std::string name = entry.path().filename();
    if (const ino_t number = name == ".git" ? 0 : Hold(entry.path())) entries[name] = number;
  }
  return entries;
}

void TestDisk::SyncAll(ino_t folder) {
  Node& node = nodes_.at(folder);
  node.synced_entries = EntriesNow(node);
  for (const auto& [name, number] : node.synced_entries) {
    Node& child = nodes_.at(number);
    if (child.is_folder) {
      SyncAll(number);
    } else {
      child.synced_bytes = ReadFile(child.path());
    }
  }
}

void TestDisk::AddToImage(ino_t folder, const std::string& path, const Survivors& survivors,
                          Image& image) {
  // For each name, what it was last synced as and what it is now.
  std::map<std::string, std::pair<ino_t, ino_t>> names;
  for (const auto& [name, number] : nodes_.at(folder).synced_entries) names[name].first = number;
  for (const auto& [name, number] : EntriesNow(nodes_.at(folder))) names[name].second = number;
  for (const auto& [name, numbers] : names) {
    const auto [synced, now] = numbers;
    const ino_t number = synced == now || survivors.name() ? now : synced;
    if (number == 0) continue;
    const Node& node = nodes_.at(number);
    if (node.is_folder) {
      const std::string inner = fmt::format("{}{}/", path, name);
      image[inner];
      AddToImage(number, inner, survivors, image);
    } else {
      image[path + name] =
          node.written && !survivors.data() ? node.synced_bytes : ReadFile(node.path());
    }
  }
}

}  // namespace toolsweep
