#include "cli/prompt.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/terminal.h"
#include "support/interrupt.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Byte by byte, so that what is typed ahead stays with the terminal.
char AwaitByte() {
  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  while (poll(&input, 1, kInterruptPoll.count()) <= 0) ThrowIfInterrupted();
  char byte = 0;
  if (read(STDIN_FILENO, &byte, 1) == 1) return byte;
  PrintResult("\n");
  throw PersonLeft();
}

}  // namespace

bool CanAskPerson() {
  const char* ci = std::getenv("CI");
  return TerminalWidth(stdout) > 0 && tcgetpgrp(STDIN_FILENO) == getpgrp() &&
         (ci == nullptr || *ci == '\0');
}

std::string AskLine(std::string_view question) {
  PrintResult(fmt::format("{} ", Paint(Tone::kStrong, question)));
  std::string line;
  for (char byte = AwaitByte(); byte != '\n'; byte = AwaitByte()) line += byte;
  return std::string(Trim(line));
}

char AskLetter(std::string_view question, std::string_view letters, char fallback) {
  while (true) {
    const std::string answer = AsciiLower(AskLine(question));
    if (answer.empty()) return fallback;
    if (Contains(letters, answer.substr(0, 1))) return answer.front();
  }
}

bool AskYes(std::string_view question) {
  return AskLetter(fmt::format("{} [y/N]", question), "yn", 'n') == 'y';
}

}  // namespace toolsweep
