#include "cli/terminal.h"

#include <fmt/color.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "support/files.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kWidestText = 100;

fmt::text_style StyleOf(Tone tone) {
  switch (tone) {
    case Tone::kGood:
      return fmt::fg(fmt::terminal_color::green);
    case Tone::kWarning:
      return fmt::fg(fmt::terminal_color::yellow);
    case Tone::kBad:
      return fmt::fg(fmt::terminal_color::red) | fmt::emphasis::bold;
    case Tone::kStrong:
      break;
  }
  return fmt::emphasis::bold;
}

}  // namespace

std::size_t TerminalWidth(std::FILE* out) {
  const char* terminal = std::getenv("TERM");
  if (isatty(fileno(out)) == 0 || (terminal != nullptr && std::string_view(terminal) == "dumb")) {
    return 0;
  }
  winsize size{};
  return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string Paint(Tone tone, std::string_view text, std::FILE* out) {
  const char* no_color = std::getenv("NO_COLOR");
  if (TerminalWidth(out) == 0 || (no_color != nullptr && *no_color != '\0')) {
    return std::string(text);
  }
  return fmt::format(StyleOf(tone), "{}", text);
}

void PrintResult(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  // A reader such as `head` may leave early. A full disk is another matter.
  if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && errno != EPIPE)
    ThrowSystemError("write", "the output");
}

std::string WrapText(std::string_view text, std::size_t indent) {
  const std::size_t columns = TerminalWidth(stdout);
  const std::size_t width = columns == 0 ? kWidestText : std::min(columns, kWidestText);
  std::string wrapped;
  std::size_t column = indent;
  for (const std::string_view word : Split(text, ' ')) {
    if (column > indent && column + 1 + word.size() > width) {
      wrapped += fmt::format("\n{:{}}", "", indent);
      column = indent;
    } else if (column > indent) {
      wrapped += ' ';
      ++column;
    }
    wrapped += word;
    column += word.size();
  }
  return wrapped;
}

}  // namespace toolsweep
