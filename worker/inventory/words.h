#pragma once

#include <bitset>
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

  bool Has(std::string_view name) const {
    return (!infixes_.empty() || MayHave(name)) && Matches(name);
  }

 private:
  /// Nearly every question is about a name that the table lacks, and its outline shows that.
  bool MayHave(std::string_view name) const {
    return !name.empty() && (outlines_[OutlineOf(name)] || first_bytes_[ByteOf(name.front())] ||
                             last_bytes_[ByteOf(name.back())]);
  }
  static std::size_t ByteOf(char byte) { return static_cast<unsigned char>(byte); }
  static std::size_t OutlineOf(std::string_view name) {
    return (ByteOf(name.front()) * 131 + ByteOf(name.back()) * 17 + name.size() * 67) % kOutlines;
  }
  bool Matches(std::string_view name) const;

  static constexpr std::size_t kOutlines = 1024;

  /// Each sorted by the byte that a name has to share with it.
  using ByByte = std::vector<std::pair<char, std::string_view>>;

  ByByte exact_;
  ByByte prefixes_;
  ByByte suffixes_;
  std::vector<std::string_view> infixes_;
  std::bitset<kOutlines> outlines_;  ///< Of `exact_`.
  std::bitset<256> first_bytes_;     ///< Of `prefixes_`.
  std::bitset<256> last_bytes_;      ///< Of `suffixes_`.
};

using Words = std::vector<std::string>;

/// Lower-case words: "useAPIKeys", "use_api-keys" and "Use API keys!" give the same three. Accents
/// are dropped, and words of other scripts left out, since they cannot be part of a tool's name.
Words SplitWords(std::string_view text);
/// Empty if there is none.
std::string LastWord(std::string_view text);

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
