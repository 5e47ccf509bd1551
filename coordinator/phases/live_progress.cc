#include "coordinator/phases/live_progress.h"

#include <fstream>

#include "shards/state_dir.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::milliseconds kLiveWritePause{400};
/// A file that has not been written for so long is a dead command's.
constexpr std::chrono::seconds kLiveSilence{10};
constexpr std::size_t kLiveNotes = 50;
constexpr std::size_t kLiveNoteBytes = 600;

/// By its suffix, the next holder of the lock knows it for ours and clears it away.
fs::path LiveProgressFile(const fs::path& root) { return root / kStateFolder / "progress.tmp"; }

}  // namespace

LiveProgress::~LiveProgress() {
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  ending_.notify_one();
  if (writer_.joinable()) writer_.join();
}

void LiveProgress::Publish(const fs::path& root) {
  writer_ = std::thread(&LiveProgress::KeepWriting, this, LiveProgressFile(root));
}

void LiveProgress::Watch(std::function<Json()> workers) {
  const std::lock_guard lock(mutex_);
  workers_ = std::move(workers);
}

void LiveProgress::Begin(std::string_view activity, std::size_t total) {
  next_.Begin(activity, total);
  const std::lock_guard lock(mutex_);
  activity_ = activity;
  item_.clear();
  done_ = 0;
  total_ = total;
}

void LiveProgress::Step(std::string_view item) {
  next_.Step(item);
  const std::lock_guard lock(mutex_);
  item_ = item;
  ++done_;
}

void LiveProgress::Note(std::string_view text) {
  next_.Note(text);
  const std::lock_guard lock(mutex_);
  notes_.push_back(Shorten(OneLine(text), kLiveNoteBytes));
  if (notes_.size() > kLiveNotes) notes_.pop_front();
}

Json LiveProgress::Describe() const {
  return {{"seconds", (Clock::now() - started_) / std::chrono::seconds(1)},
          {"activity", activity_},
          {"item", item_},
          {"done", done_},
          {"total", total_},
          {"notes", notes_},
          {"workers", workers_ ? workers_() : Json::array()}};
}

void LiveProgress::KeepWriting(const fs::path& file) {
  const fs::path draft = fs::path(file).concat(".tmp");
  std::error_code ignored;
  bool written = false;
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, kLiveWritePause, [&] { return ended_; })) {
    const std::string text = CompactJson(Describe());
    lock.unlock();
    std::ofstream(draft) << text;
    fs::rename(draft, file, ignored);
    written = true;
    lock.lock();
  }
  if (written) fs::remove(file, ignored);
}

Json ReadLiveProgress(const fs::path& root) {
  const fs::path file = LiveProgressFile(root);
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(file, missing);
  if (missing || fs::file_time_type::clock::now() - written > kLiveSilence) return nullptr;
  const Json live = Json::parse(std::ifstream(file), nullptr, /*allow_exceptions=*/false);
  return live.is_object() ? live : Json();
}

}  // namespace toolsweep
