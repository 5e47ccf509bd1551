#include "support/slug.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <utility>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxSlugBytes = 48;

/// Letters that Unicode does not take for a plain one with a mark.
constexpr std::pair<std::string_view, std::string_view> kLigatures[] = {
    {"ß", "ss"}, {"æ", "ae"}, {"Æ", "Ae"}, {"œ", "oe"}, {"Œ", "Oe"}, {"ø", "o"},
    {"Ø", "O"},  {"ł", "l"},  {"Ł", "L"},  {"đ", "d"},  {"Đ", "D"},  {"ı", "i"}};

}  // namespace

std::string WithoutAccents(std::string_view text) {
  if (IsAscii(text)) return std::string(text);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), text.size(), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  if (size < 0) return std::string(text);
  std::string plain(mapped, mapped + size);
  for (const auto& [letter, spelled] : kLigatures) plain = ReplaceAll(plain, letter, spelled);
  return plain;
}

std::string Slug(std::string_view text) {
  std::string slug;
  bool gap = false;
  bool after_lower = false;
  for (const char c : WithoutAccents(text)) {
    const bool upper = IsAsciiUpper(c);
    const bool lower = IsAsciiLower(c);
    if (IsAsciiLetterOrDigit(c)) {
      if (slug.size() >= kMaxSlugBytes) break;
      if ((gap || (upper && after_lower)) && !slug.empty()) slug += '-';
      slug += AsciiLowerByte(c);
      gap = false;
    } else {
      gap = true;
    }
    after_lower = lower;
  }
  return slug;
}

std::string ClaimName(const std::string& name, std::set<std::string>& taken) {
  std::string unique = name;
  for (int number = 2; !taken.insert(unique).second; ++number) {
    unique = fmt::format("{}-{}", name, number);
  }
  return unique;
}

}  // namespace toolsweep
