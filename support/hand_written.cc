#include "support/hand_written.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kBannerBytes = 600;
constexpr std::size_t kMinifiedLineBytes = 1000;
constexpr std::size_t kBundleBytes = std::size_t{256} << 10;

}  // namespace

std::optional<std::string_view> WhyNotHandWritten(std::string_view path, std::string_view text) {
  static const RE2 kGenerated(
      R"((?im)^\s*(?://|/?\*|<!--).*(?:@generated|(?:file|code) (?:is |was |has been )?)"
      R"((?:auto-?|automatically )?generated|do not (?:edit|modify) this file|(?-i:DO NOT EDIT)))",
      RE2::Latin1);
  static const RE2 kLibraryBanner(R"((?:/\*!|@license)[^/]*\bv?\d+\.\d+\.\d+)", RE2::Latin1);
  const std::string_view head = text.substr(0, kBannerBytes);
  if (Contains(head, "/*") || Contains(head, "//") || Contains(head, "<!--")) {
    if (RE2::PartialMatch(head, kGenerated)) return "generated";
    if (RE2::PartialMatch(head, kLibraryBanner)) return "vendored";
  }
  if (path.ends_with(".js") && text.size() > kBundleBytes) return "bundled";
  const auto has_long_lines = [&](char line_end) {
    return text.size() / (std::ranges::count(text, line_end) + 1) > kMinifiedLineBytes;
  };
  // One long line of data, such as an inlined image, has few semicolons.
  const bool minified = has_long_lines('\n') && has_long_lines('\r') &&
                        std::ranges::count(text, ';') * kMinifiedLineBytes > 2 * text.size();
  return minified ? std::optional<std::string_view>("minified") : std::nullopt;
}

}  // namespace toolsweep
