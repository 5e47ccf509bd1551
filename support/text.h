#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// As `text.find`, which stops at each byte that `part` starts with, and so is slow on whole files.
inline std::size_t Find(std::string_view text, std::string_view part, std::size_t from = 0) {
  constexpr std::size_t kShortText = 256;
  if (text.size() < from + kShortText || part.size() < 3) return text.find(part, from);
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

inline bool Contains(std::string_view text, std::string_view part) {
  return Find(text, part) != std::string_view::npos;
}

inline bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// 3 if `text` starts with UTF-8's byte order mark, or else 0.
inline std::size_t ByteOrderMarkSize(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? kMark.size() : 0;
}

inline bool IsAsciiLower(char byte) { return byte >= 'a' && byte <= 'z'; }
inline bool IsAsciiUpper(char byte) { return byte >= 'A' && byte <= 'Z'; }
inline char AsciiLowerByte(char byte) {
  return IsAsciiUpper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
}

inline bool IsAsciiLetterOrDigit(char byte) {
  return IsAsciiLower(byte) || IsAsciiUpper(byte) || (byte >= '0' && byte <= '9');
}

/// May be part of a script's identifier.
inline bool IsScriptNameByte(char byte) {
  return IsAsciiLetterOrDigit(byte) || byte == '_' || byte == '$';
}

/// Appends U+FFFD for a `code` that is no character.
void AppendUtf8(std::string& text, std::uint32_t code);

/// Leaves out empty pieces. The views point into `text`.
std::vector<std::string_view> Split(std::string_view text, char separator);
std::string Join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view Trim(std::string_view text);
std::string AsciiLower(std::string_view text);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);

/// Text that is safe on one line of a terminal or report: control characters become spaces.
std::string OneLine(std::string_view text);

/// OneLine for each line.
std::string Printable(std::string_view text);

/// At most `limit` bytes, cut between characters and marked with an ellipsis.
std::string Shorten(std::string_view text, std::size_t limit);

/// The last `count` lines that are not empty.
std::string LastLines(std::string_view text, std::size_t count);

/// As one word of a shell's command line.
std::string ShellWord(std::string_view word);

/// "1 tool", "2 tools".
std::string Count(std::size_t count, std::string_view noun);

}  // namespace toolsweep
