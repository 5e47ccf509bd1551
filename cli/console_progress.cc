#include "cli/console_progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::milliseconds kRedrawPause{30};
constexpr std::chrono::milliseconds kLogPause{1000};
constexpr std::size_t kBarWidth = 20;

}  // namespace

ConsoleProgress::ConsoleProgress(std::FILE* out) : out_(out), live_(TerminalWidth(out) > 0) {}

void ConsoleProgress::Begin(std::string_view activity, std::size_t total) {
  ClearLine();
  activity_ = activity;
  item_.clear();
  done_ = 0;
  total_ = total;
  began_ = Clock::now();
  if (total_ > 0) Draw();
}

void ConsoleProgress::Step(std::string_view item) {
  item_ = OneLine(item);
  if (++done_ == total_) {
    const std::chrono::duration<double> took = Clock::now() - began_;
    Note(fmt::format("{}: {}/{} in {:.1f} s", activity_, done_, total_, took.count()));
  } else if (Clock::now() - shown_ >= (live_ ? kRedrawPause : kLogPause)) {
    Draw();
  }
}

void ConsoleProgress::Note(std::string_view text) {
  ClearLine();
  Write(OneLine(text) + "\n");
  if (live_ && done_ < total_) Draw();
}

void ConsoleProgress::ClearLine() {
  if (std::exchange(drawn_, false)) Write("\r\x1b[K");
}

void ConsoleProgress::Draw() {
  shown_ = Clock::now();
  if (!live_) {
    return Write(
        fmt::format("{}\n", Trim(fmt::format("{}: {}/{} {}", activity_, done_, total_, item_))));
  }
  const std::string bar(kBarWidth * std::min(done_, total_) / total_, '#');
  const std::string line =
      fmt::format("{} [{:<{}}] {}/{} {}", activity_, bar, kBarWidth, done_, total_, item_);
  Write("\r\x1b[K" + Shorten(line, std::max<std::size_t>(TerminalWidth(out_), 2) - 1));
  drawn_ = true;
}

// A reader that has gone away is no reason to stop in the middle of a batch, so errors are ignored.
void ConsoleProgress::Write(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), out_);
  std::fflush(out_);
}

}  // namespace toolsweep
