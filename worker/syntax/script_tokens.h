#pragma once

#include <algorithm>
#include <string_view>

#include "support/script_text.h"

namespace toolsweep {

inline bool IsStringToken(std::string_view token) {
  return token.size() >= 2 && (token[0] == '"' || token[0] == '\'' || token[0] == '`');
}

inline bool IsWordToken(std::string_view token) {
  return !token.empty() && IsIdentifierByte(token[0]);
}

/// A script as words, strings with their quotes, and single other characters. That is exact where
/// neither markup nor a regular expression can stand, as in imports and types.
class ScriptTokens {
 public:
  explicit ScriptTokens(std::string_view text) : text_(text) { MoveTo(0); }

  /// Where the last token that was taken ends.
  std::size_t offset() const { return offset_; }
  void MoveTo(std::size_t offset) {
    offset_ = offset;
    next_ = TokenFrom(offset);
  }

  /// Empty at the end.
  std::string_view Peek() const { return next_; }
  std::string_view Next() {
    const std::string_view token = next_;
    MoveTo(token.end() - text_.begin());
    return token;
  }
  bool Accept(std::string_view token) { return next_ == token && !Next().empty(); }
  /// Without its quotes. Empty if no string is next.
  std::string_view AcceptString() {
    if (!IsStringToken(next_)) return {};
    const std::string_view token = Next();
    return token.substr(1, token.size() - 2);
  }

  /// From `first` to the last token that was taken.
  std::string_view Since(std::string_view first) const {
    return {first.begin(), std::max(first.begin(), text_.begin() + offset_)};
  }
  /// The white space and comments before the next token.
  std::string_view Gap() const { return {text_.begin() + offset_, next_.begin()}; }

 private:
  std::string_view TokenFrom(std::size_t at) const {
    while (at < text_.size()) {
      const std::size_t begin = at++;
      if (IsIdentifierByte(text_[begin])) {
        while (at < text_.size() && IsIdentifierByte(text_[at])) ++at;
      } else if (MayOpenCommentOrString(text_[begin])) {
        at = std::max(at, SkipCommentOrString(text_, begin));
        if (text_[begin] == '/' && at > begin + 1) continue;
      } else if (text_[begin] <= ' ') {
        continue;
      }
      return text_.substr(begin, at - begin);
    }
    return text_.substr(text_.size());
  }

  std::string_view text_;
  std::size_t offset_ = 0;
  std::string_view next_;
};

}  // namespace toolsweep
