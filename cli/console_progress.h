#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "coordinator/phases/progress.h"

namespace toolsweep {

/// On a terminal, one line that is redrawn. In a log, plain lines: at most one a second.
class ConsoleProgress : public Progress {
 public:
  explicit ConsoleProgress(std::FILE* out);
  ~ConsoleProgress() override { ClearLine(); }

  void Begin(std::string_view activity, std::size_t total) override;
  void Step(std::string_view item) override;
  void Note(std::string_view text) override;

  /// Call before anything else prints.
  void ClearLine();

 private:
  using Clock = std::chrono::steady_clock;

  void Draw();
  void Write(std::string_view text);

  std::FILE* out_;
  bool live_;
  bool drawn_ = false;
  std::string activity_;
  std::string item_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  Clock::time_point began_;
  Clock::time_point shown_;
};

}  // namespace toolsweep
