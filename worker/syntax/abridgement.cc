#include "worker/syntax/abridgement.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

bool IsSmallLetter(char byte) { return byte >= 'a' && byte <= 'z'; }

}  // namespace

Abridgement::Abridgement(std::string_view script)
    : text(script.size(), '\0'), origins(script.size() + 1) {
  std::size_t size = 0;
  std::size_t at = 0;
  const auto keep_up_to = [&](std::size_t end) {
    for (; at < end; ++at, ++size) {
      text[size] = script[at];
      origins[size] = at;
    }
  };
  const auto end_of_run = [&](std::size_t from, auto belongs) -> std::size_t {
    return std::find_if_not(script.begin() + from, script.end(), belongs) - script.begin();
  };
  while (at < script.size()) {
    const char first = script[at];
    if (!IsAsciiLetterOrDigit(first)) {
      keep_up_to(at + 1);
      if (first == '\n') at = end_of_run(at, [](char byte) { return byte == ' ' || byte == '\t'; });
      continue;
    }
    const std::size_t small_end = end_of_run(at, [](char byte) { return IsSmallLetter(byte); });
    const std::size_t end =
        end_of_run(small_end, [](char byte) { return IsAsciiLetterOrDigit(byte); });
    // Keywords are all small letters. Numbers and the codes of characters need their digits.
    const bool is_code =
        first <= '9' || (at > 0 && (script[at - 1] == '\\' || script[at - 1] == '#'));
    keep_up_to(small_end == end || is_code ? end : at + 1);
    at = end;
  }
  origins[size] = at;
  text.resize(size);
  origins.resize(size + 1);
}

}  // namespace toolsweep
