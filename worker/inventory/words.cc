#include "worker/inventory/words.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kUsualWords = 4;

bool IsBeyondAscii(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

bool IsWordByte(char byte) { return IsBeyondAscii(byte) || IsAsciiLetterOrDigit(byte); }

template <typename Entries, typename Fits>
bool AnyWithByte(const Entries& entries, char byte, const Fits& fits) {
  for (auto entry = std::ranges::lower_bound(entries, byte, {}, &Entries::value_type::first);
       entry != entries.end() && entry->first == byte; ++entry) {
    if (fits(entry->second)) return true;
  }
  return false;
}

bool StartsCamelWord(std::string_view text, std::size_t at) {
  if (at == 0 || !IsAsciiUpper(text[at])) return false;
  return IsAsciiLower(text[at - 1]) || (at + 1 < text.size() && IsAsciiLower(text[at + 1]));
}

/// Visits the words as they are written, until `visit` returns true.
template <typename Visitor>
bool AnyWord(std::string_view text, const Visitor& visit) {
  std::string plain;
  if (!IsAscii(text)) text = plain = WithoutAccents(text);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at++;
    if (!IsWordByte(text[start])) continue;
    while (at < text.size() && IsWordByte(text[at]) && !StartsCamelWord(text, at)) ++at;
    const std::string_view word = text.substr(start, at - start);
    if ((plain.empty() || IsAscii(word)) && visit(word)) return true;
  }
  return false;
}

/// Is given one word after another, and looks each up alone and joined to the one before.
class WordFinder {
 public:
  explicit WordFinder(const NameSet& table) : table_(table) {}

  /// Empty if neither is in the table. Valid until the next word.
  std::string_view Take(std::string_view written) {
    const std::size_t earlier = std::exchange(start_, joined_.size());
    for (const char byte : written) joined_.push_back(AsciiLowerByte(byte));
    joined_.push_back('_');
    const std::string_view pair(&joined_[earlier], joined_.size() - 1 - earlier);
    if (start_ > 0 && table_.Has(pair)) return pair;
    const std::string_view word = pair.substr(start_ - earlier);
    return table_.Has(word) ? word : "";
  }

 private:
  const NameSet& table_;
  fmt::memory_buffer joined_;
  std::size_t start_ = 0;
};

}  // namespace

NameSet::NameSet(const char* names) {
  for (const std::string_view name : Split(names, ' ')) {
    if (name.starts_with('*') && name.ends_with('*')) {
      infixes_.push_back(name.substr(1, std::max<std::size_t>(name.size(), 2) - 2));
    } else if (name.starts_with('*')) {
      suffixes_.emplace_back(name.back(), name.substr(1));
      last_bytes_.set(ByteOf(name.back()));
    } else if (name.ends_with('*')) {
      prefixes_.emplace_back(name.front(), name.substr(0, name.size() - 1));
      first_bytes_.set(ByteOf(name.front()));
    } else {
      exact_.emplace_back(name.front(), name);
      outlines_.set(OutlineOf(name));
    }
  }
  for (ByByte* entries : {&exact_, &prefixes_, &suffixes_}) std::ranges::sort(*entries);
}

bool NameSet::Matches(std::string_view name) const {
  if (std::ranges::any_of(infixes_, [&](std::string_view part) { return Contains(name, part); }))
    return true;
  return !name.empty() &&
         (AnyWithByte(exact_, name.front(),
                      [&](std::string_view whole) { return name == whole; }) ||
          AnyWithByte(prefixes_, name.front(),
                      [&](std::string_view start) { return name.starts_with(start); }) ||
          AnyWithByte(suffixes_, name.back(),
                      [&](std::string_view end) { return name.ends_with(end); }));
}

Words SplitWords(std::string_view text) {
  Words words;
  words.reserve(kUsualWords);
  AnyWord(text, [&](std::string_view word) {
    words.push_back(AsciiLower(word));
    return false;
  });
  return words;
}

std::string LastWord(std::string_view text) {
  std::string last;
  AnyWord(text, [&](std::string_view word) {
    last = word;
    return false;
  });
  return AsciiLower(last);
}

std::string FindWord(const Words& words, const NameSet& table) {
  WordFinder finder(table);
  for (const std::string& word : words) {
    if (const std::string_view found = finder.Take(word); !found.empty()) return std::string(found);
  }
  return {};
}

bool HasWord(std::string_view text, const NameSet& table) {
  WordFinder finder(table);
  return AnyWord(text, [&](std::string_view word) { return !finder.Take(word).empty(); });
}

bool StartsWithWord(Words words, const NameSet& table) {
  words.resize(std::min<std::size_t>(words.size(), 2));
  const std::string found = FindWord(words, table);
  return !found.empty() && found.starts_with(words.front());
}

bool IsCapitalised(std::string_view name) { return !name.empty() && IsAsciiUpper(name.front()); }

std::string Capitalise(std::string text) {
  if (!text.empty() && IsAsciiLower(text.front())) text.front() += 'A' - 'a';
  return text;
}

bool IsCallbackName(std::string_view name) {
  for (const std::string_view prefix : {"on", "handle"}) {
    if (name.starts_with(prefix) && IsCapitalised(name.substr(prefix.size()))) return true;
  }
  return name == "action" || name == "formAction" || name == "handler";
}

}  // namespace toolsweep
