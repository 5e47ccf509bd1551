#include "worker/inventory/words.h"

#include <algorithm>

#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kUsualWords = 4;

bool IsUpper(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool IsLower(char byte) { return byte >= 'a' && byte <= 'z'; }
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
  if (at == 0 || !IsUpper(text[at])) return false;
  return IsLower(text[at - 1]) || (at + 1 < text.size() && IsLower(text[at + 1]));
}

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
      if (const std::size_t join = name.find('_', 1); join != std::string_view::npos)
        joined_.set(OutlineOf(name.substr(0, join)));
    }
  }
  for (ByByte* entries : {&exact_, &prefixes_, &suffixes_}) std::ranges::sort(*entries);
}

bool NameSet::MayJoin(std::string_view start) const {
  return !infixes_.empty() || !suffixes_.empty() || start.empty() || Contains(start, "_") ||
         first_bytes_[ByteOf(start.front())] || joined_[OutlineOf(start)];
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
  std::string plain;
  if (!IsAscii(text)) text = plain = WithoutAccents(text);
  Words words;
  words.reserve(kUsualWords);
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const bool in_word = at < text.size() && IsWordByte(text[at]);
    if (in_word && !StartsCamelWord(text, at)) continue;
    const std::string_view word = text.substr(start, at - start);
    if (!word.empty() && (plain.empty() || IsAscii(word))) words.push_back(AsciiLower(word));
    start = in_word ? at : at + 1;
  }
  return words;
}

std::string FindWord(const Words& words, const NameSet& table) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (table.Has(words[at])) return words[at];
    if (at + 1 == words.size() || !table.MayJoin(words[at])) continue;
    if (std::string pair = words[at] + "_" + words[at + 1]; table.Has(pair)) return pair;
  }
  return {};
}

bool HasWord(std::string_view text, const NameSet& table) {
  return !FindWord(SplitWords(text), table).empty();
}

bool StartsWithWord(Words words, const NameSet& table) {
  words.resize(std::min<std::size_t>(words.size(), 2));
  const std::string found = FindWord(words, table);
  return !found.empty() && found.starts_with(words.front());
}

bool IsCapitalised(std::string_view name) { return !name.empty() && IsUpper(name.front()); }

std::string Capitalise(std::string text) {
  if (!text.empty() && IsLower(text.front())) text.front() += 'A' - 'a';
  return text;
}

bool IsCallbackName(std::string_view name) {
  for (const std::string_view prefix : {"on", "handle"}) {
    if (name.starts_with(prefix) && IsCapitalised(name.substr(prefix.size()))) return true;
  }
  return name == "action" || name == "formAction" || name == "handler";
}

}  // namespace toolsweep
