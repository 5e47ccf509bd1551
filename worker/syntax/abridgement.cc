#include "worker/syntax/abridgement.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

bool EndsInEscapedLineBreak(std::string_view text) {
  return text.ends_with("\\\n") || text.ends_with("\\\r\n");
}

}  // namespace

Abridgement::Abridgement(std::string_view script)
    : text(script.size(), '\0'), origins(script.size() + 1) {
  // Not through the members, which each write of a byte would make the compiler load again.
  char* const bytes = text.data();
  std::uint32_t* const places = origins.data();
  std::size_t size = 0;
  std::size_t at = 0;
  const auto keep_up_to = [&](std::size_t end) {
    for (; at < end; ++at, ++size) {
      bytes[size] = script[at];
      places[size] = at;
    }
  };
  const auto end_of_run = [&](std::size_t from, auto belongs) {
    while (from < script.size() && belongs(script[from])) ++from;
    return from;
  };
  while (at < script.size()) {
    const char first = script[at];
    if (!IsAsciiLetterOrDigit(first)) {
      keep_up_to(at + 1);
      if (first == '\n' && !EndsInEscapedLineBreak(script.substr(0, at)))
        at = end_of_run(at, [](char byte) { return byte == ' ' || byte == '\t'; });
      continue;
    }
    const std::size_t small_end = end_of_run(at, [](char byte) { return IsAsciiLower(byte); });
    const std::size_t end =
        end_of_run(small_end, [](char byte) { return IsAsciiLetterOrDigit(byte); });
    // Keywords are all small letters. Numbers and the codes of characters need their digits.
    const char before = at > 0 ? script[at - 1] : ' ';
    const bool is_exponent =
        before == '.' && (first == 'e' || first == 'E') && at + 1 < end && script[at + 1] <= '9';
    const bool is_code = first <= '9' || before == '\\' || before == '#' || is_exponent;
    keep_up_to(small_end == end || is_code ? end : at + 1);
    at = end;
  }
  origins[size] = at;
  text.resize(size);
  origins.resize(size + 1);
}

}  // namespace toolsweep
