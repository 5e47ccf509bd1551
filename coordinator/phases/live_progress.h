#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "coordinator/phases/progress.h"
#include "support/files.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// Passes progress on, and keeps a file of it up to date for the review page, which is another
/// process. The file is no state: it is not synced, it goes with this object, a failure to write it
/// stops nothing, and a command that ends within a moment never writes it.
class LiveProgress : public Progress {
 public:
  explicit LiveProgress(Progress& next) : next_(next) {}
  ~LiveProgress() override;

  /// For the holder of the lock on `root`. Call it once.
  void Publish(const fs::path& root);

  /// `workers` is called from another thread until this object ends.
  void Watch(std::function<Json()> workers);

  void Begin(std::string_view activity, std::size_t total) override;
  void Step(std::string_view item) override;
  void Note(std::string_view text) override;

 private:
  using Clock = std::chrono::steady_clock;

  void KeepWriting(const fs::path& file);
  Json Describe() const;

  Progress& next_;
  const Clock::time_point started_ = Clock::now();
  std::thread writer_;

  std::mutex mutex_;  ///< Guards all below.
  std::condition_variable ending_;
  bool ended_ = false;
  std::string activity_;
  std::string item_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  std::deque<std::string> notes_;
  std::function<Json()> workers_;
};

/// {"seconds", "activity", "item", "done", "total", "notes", "workers"} of the command that is at
/// work in `root`. Null if there is none, also if one was killed and left its file.
Json ReadLiveProgress(const fs::path& root);

}  // namespace toolsweep
