#include "support/text.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace toolsweep {

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string Join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

void AppendUtf8(std::string& text, std::uint32_t code) {
  const auto point = static_cast<utf8proc_int32_t>(code);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size =
      utf8proc_encode_char(utf8proc_codepoint_valid(point) ? point : 0xFFFD, bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

std::string AsciiLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = AsciiLowerByte(c);
  return lower;
}

std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = Find(text, from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string OneLine(std::string_view text) {
  std::string line(text);
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) return line;
  // Colour sequences, control characters, line separators and overrides of the text direction.
  static const RE2 unprintable(R"((?:\x1b\[[0-9;]*m|[\p{Cc}\x{2028}-\x{202e}\x{2066}-\x{2069}])+)");
  RE2::GlobalReplace(&line, unprintable, " ");
  return line;
}

std::string Printable(std::string_view text) {
  std::vector<std::string> lines;
  for (std::string_view line : Split(text, '\n')) lines.push_back(OneLine(line));
  return Join(lines, "\n");
}

std::string Shorten(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  constexpr std::string_view kEllipsis = "…";
  std::size_t end = limit - std::min(limit, kEllipsis.size());
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return std::string(text.substr(0, end)).append(kEllipsis);
}

std::string LastLines(std::string_view text, std::size_t count) {
  std::vector<std::string_view> lines = Split(text, '\n');
  return fmt::format("{}",
                     fmt::join(lines.end() - std::min(count, lines.size()), lines.end(), "\n"));
}

std::string ShellWord(std::string_view word) {
  static const RE2 kPlain(R"([\w@][\w@:./-]*)");
  if (RE2::FullMatch(word, kPlain)) return std::string(word);
  return fmt::format("'{}'", ReplaceAll(word, "'", R"('\'')"));
}

std::string Count(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace toolsweep
