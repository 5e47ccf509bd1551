#include "worker/inventory/elements/patterns.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>

#include "support/text_map.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxPatternExample = 1000;
constexpr int kMaxPatternDepth = 20;

bool IsAsciiLetter(char byte) { return std::isalpha(static_cast<unsigned char>(byte)) != 0; }
char OtherCase(char letter) { return static_cast<char>(letter ^ ('a' - 'A')); }

/// The length of the escape at the start: `\d`, `\u00e9` or `\p{L}`.
std::size_t LengthOfEscape(std::string_view text) {
  static const RE2 kEscape(R"((\\(?:[pPu]\{\w*\}|u\w{4}|x\w\w|.)?))", RE2::Latin1);
  re2::StringPiece rest(text);
  RE2::Consume(&rest, kEscape);
  return text.size() - rest.size();
}

/// Empty if no printable one does.
std::string CharacterMatching(const std::string& atom) {
  const RE2 matcher(atom, RE2::Quiet);
  for (const char sample : std::string_view("a1A-_.@#+/: 023456789")) {
    if (RE2::FullMatch(std::string{sample}, matcher)) return {sample};
  }
  for (char sample = '!'; sample <= '~'; ++sample) {
    if (RE2::FullMatch(std::string{sample}, matcher)) return {sample};
  }
  return {};
}

class PatternWriter {
 public:
  PatternWriter(std::string_view pattern, std::size_t repeats)
      : rest_(pattern), repeats_(repeats) {}

  /// Up to the end of the group. Of its alternatives, the first that is not empty.
  std::string Alternatives(int depth) {
    std::string chosen;
    std::string text;
    while (!rest_.empty() && !Takes(")") && depth < kMaxPatternDepth) {
      if (Takes("|")) {
        if (chosen.empty()) chosen = text;
        continue;
      }
      const std::string atom = Atom(depth);
      for (std::size_t count = Count(); count > 0 && text.size() < kMaxPatternExample; --count)
        text += atom;
    }
    return chosen.empty() ? text : chosen;
  }

 private:
  bool Takes(re2::StringPiece start) {
    const bool starts = rest_.starts_with(start);
    if (starts) rest_.remove_prefix(start.size());
    return starts;
  }

  std::string Atom(int depth) {
    static const RE2 kOpening(R"(\((?:\?(<?[=!]|:|<\w+>))?)");
    static const RE2 kClass(R"(\[(?:[^\]\\]|\\.)*\])", RE2::Latin1);
    if (std::string kind; RE2::Consume(&rest_, kOpening, &kind)) {
      const std::string inside = Alternatives(depth + 1);
      return kind.ends_with('=') || kind.ends_with('!') ? "" : inside;
    }
    const std::string_view start(rest_.data(), rest_.size());
    if (!RE2::Consume(&rest_, kClass))
      rest_.remove_prefix(start[0] == '\\' ? LengthOfEscape(start) : 1);
    // A long pattern repeats its atoms, and compiling one costs more than all the rest.
    static thread_local TextMap<std::string> samples;
    const auto [entry, is_new] = EntryOf(samples, start.substr(0, start.size() - rest_.size()));
    if (is_new) entry->second = CharacterMatching(entry->first);
    return entry->second;
  }

  std::size_t Count() {
    static const RE2 kRange(R"(\{(\d{1,4})(,?)(\d{0,4})\}\??)");
    static const RE2 kSign(R"(([*+?])\??)");
    std::size_t least = 0;
    std::string comma;
    std::string most;
    if (RE2::Consume(&rest_, kRange, &least, &comma, &most)) {
      const std::size_t limit = most.empty() ? repeats_ : std::stoul(most);
      return comma.empty() ? least : std::max(least, std::min(repeats_, limit));
    }
    std::string sign;
    if (!RE2::Consume(&rest_, kSign, &sign)) return 1;
    return sign == "?" ? 0 : repeats_;
  }

  re2::StringPiece rest_;
  std::size_t repeats_;
};

}  // namespace

std::string InEitherCase(std::string_view pattern) {
  std::string either;
  bool in_class = false;
  while (!pattern.empty()) {
    const char byte = pattern[0];
    const bool is_range = in_class && IsAsciiLetter(byte) && pattern.size() > 2 &&
                          pattern[1] == '-' && IsAsciiLetter(pattern[2]);
    const std::size_t length = byte == '\\' ? LengthOfEscape(pattern) : is_range ? 3 : 1;
    if (is_range) either += {OtherCase(byte), '-', OtherCase(pattern[2])};
    if (IsAsciiLetter(byte) && !is_range) {
      const std::string both = {byte, OtherCase(byte)};
      either += in_class ? both : "[" + both + "]";
    } else {
      either += pattern.substr(0, length);
    }
    if (byte == '[' || byte == ']') in_class = byte == '[';
    pattern.remove_prefix(length);
  }
  return either;
}

std::string TextForPattern(std::string_view pattern, std::size_t repeats) {
  return PatternWriter(pattern, repeats).Alternatives(0);
}

}  // namespace toolsweep
