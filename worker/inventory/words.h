#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace toolsweep {

/// A table of names, written as one string literal with spaces between them. A name may start or
/// end with `*`, which stands for any text.
class NameSet {
 public:
  NameSet(const char* names);  // NOLINT(google-explicit-constructor): tables read as literals.

  bool Has(std::string_view name) const;

 private:
  /// Each sorted by the byte that a name has to share with it, which rules out nearly all at once.
  using ByByte = std::vector<std::pair<char, std::string_view>>;

  ByByte exact_;
  ByByte prefixes_;
  ByByte suffixes_;
  std::vector<std::string_view> infixes_;
};

using Words = std::vector<std::string>;

/// Lower-case words: "useAPIKeys", "use_api-keys" and "Use API keys!" give the same three. Accents
/// are dropped, and words of other scripts left out, since they cannot be part of a tool's name.
Words SplitWords(std::string_view text);

/// The first word, or pair of neighbours written as "sign_in", that is in the table; else empty.
std::string FindWord(const Words& words, const NameSet& table);
bool HasWord(std::string_view text, const NameSet& table);
/// True if the first word, or the first pair, is in the table.
bool StartsWithWord(Words words, const NameSet& table);

bool IsCapitalised(std::string_view name);
std::string Capitalise(std::string text);

/// True for the props through which a component reports to its parent: `onSave`, `handleClose`.
bool IsCallbackName(std::string_view name);

}  // namespace toolsweep
