#include "worker/inventory/words.h"

#include <algorithm>
#include <cctype>

#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsUpper(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool IsLower(char byte) { return byte >= 'a' && byte <= 'z'; }
bool IsBeyondAscii(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

bool IsWordByte(char byte) {
  return IsBeyondAscii(byte) || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

bool MatchesPattern(std::string_view pattern, std::string_view name) {
  const bool open_start = pattern.starts_with('*');
  if (open_start) pattern.remove_prefix(1);
  if (!pattern.ends_with('*')) return name.ends_with(pattern);
  pattern.remove_suffix(1);
  return open_start ? Contains(name, pattern) : name.starts_with(pattern);
}

bool StartsCamelWord(std::string_view text, std::size_t at) {
  if (at == 0 || !IsUpper(text[at])) return false;
  return IsLower(text[at - 1]) || (at + 1 < text.size() && IsLower(text[at + 1]));
}

}  // namespace

NameSet::NameSet(const char* names) {
  for (const std::string_view name : Split(names, ' ')) {
    if (Contains(name, "*")) {
      patterns_.push_back(name);
    } else {
      exact_.insert(name);
    }
  }
}

bool NameSet::Has(std::string_view name) const {
  return exact_.contains(name) ||
         std::any_of(patterns_.begin(), patterns_.end(),
                     [&](std::string_view pattern) { return MatchesPattern(pattern, name); });
}

Words SplitWords(std::string_view text) {
  std::string plain;
  if (std::any_of(text.begin(), text.end(), IsBeyondAscii)) text = plain = WithoutAccents(text);
  Words words;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const bool in_word = at < text.size() && IsWordByte(text[at]);
    if (in_word && !StartsCamelWord(text, at)) continue;
    const std::string_view word = text.substr(start, at - start);
    if (!word.empty() && std::none_of(word.begin(), word.end(), IsBeyondAscii)) {
      words.push_back(AsciiLower(word));
    }
    start = in_word ? at : at + 1;
  }
  return words;
}

std::string FindWord(const Words& words, const NameSet& table) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (table.Has(words[at])) return words[at];
    if (at + 1 == words.size()) break;
    if (std::string pair = words[at] + "_" + words[at + 1]; table.Has(pair)) return pair;
  }
  return {};
}

bool HasWord(std::string_view text, const NameSet& table) {
  return !FindWord(SplitWords(text), table).empty();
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
