#include "support/path_spelling.h"

#include <utf8proc.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr utf8proc_int32_t kStrayByteBase = 0xEF00;

struct PathCharacter {
  utf8proc_int32_t code = -1;  ///< Negative for a byte that starts no character.
  std::size_t size = 1;

  bool StandsForAByte() const {
    return code >= kStrayByteBase + 0x80 && code <= kStrayByteBase + 0xFF;
  }
};

PathCharacter FirstCharacterOf(std::string_view path) {
  PathCharacter first;
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(path.data());
  first.size =
      std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes, std::ssize(path), &first.code), 1);
  return first;
}

}  // namespace

std::string PathText(std::string_view bytes) {
  if (IsAscii(bytes)) return std::string(bytes);
  std::string text;
  while (!bytes.empty()) {
    const PathCharacter next = FirstCharacterOf(bytes);
    if (next.code >= 0 && !next.StandsForAByte()) {
      text += bytes.substr(0, next.size);
      bytes.remove_prefix(next.size);
      continue;
    }
    AppendUtf8(text, kStrayByteBase + static_cast<unsigned char>(bytes[0]));
    bytes.remove_prefix(1);
  }
  return text;
}

std::string PathBytes(std::string_view text) {
  if (IsAscii(text)) return std::string(text);
  std::string bytes;
  while (!text.empty()) {
    const PathCharacter next = FirstCharacterOf(text);
    if (next.StandsForAByte()) {
      bytes += static_cast<char>(next.code - kStrayByteBase);
    } else {
      bytes += text.substr(0, next.size);
    }
    text.remove_prefix(next.size);
  }
  return bytes;
}

}  // namespace toolsweep
