#include "worker/syntax/languages/angular/islands.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>

namespace toolsweep {
namespace {

/// The offset after the string that starts at `open`.
std::size_t AfterAngularString(std::string_view text, std::size_t open) {
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    if (text[at] == text[open]) return at + 1;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

class AngularIslandScanner {
 public:
  AngularIslandScanner(TreeBuilder& builder, Span span)
      : builder_(builder), text_(builder.source().substr(0, span.end)), at_(span.begin) {}

  std::vector<Island> Scan() {
    while ((at_ = text_.find_first_of("<@{}", at_)) < text_.size()) {
      if (text_[at_] == '<') {
        ScanTag();
      } else if (Rest().starts_with("{{")) {
        ScanInterpolation(text_.size());
      } else if (text_[at_] == '{') {
        ScanMessage();
      } else if (text_[at_] == '}') {
        ScanBlockEnd();
      } else {
        ScanBlockStart();
      }
    }
    return std::move(islands_);
  }

 private:
  std::string_view Rest() const { return text_.substr(at_); }

  void Add(std::size_t end, Island::Role role) {
    islands_.push_back({{static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end)}, role});
    at_ = end;
  }

  /// Looking for the end of each of many open constructs would take quadratic time.
  void GiveUp() {
    builder_.NoteSyntaxError(static_cast<std::uint32_t>(at_));
    at_ = text_.size();
  }

  void ScanInterpolation(std::size_t limit) {
    const std::string_view text = text_.substr(0, limit);
    std::size_t end = FindInAngularExpression(text, at_ + 2, "");
    if (!text.substr(end).starts_with("}}")) {
      // Either it is broken, or its end lies behind a stray quote.
      const std::size_t close = text.substr(0, end).find("}}", at_);
      if (close == std::string_view::npos && end < text_.size()) {
        at_ = end;
        return;
      }
      if (close == std::string_view::npos || ++repairs_ > kMaxRepairs) return GiveUp();
      end = close;
    }
    Add(end + 2, Island::Role::kValue);
  }

  void ScanTag() {
    if (Rest().starts_with("<!--")) {
      at_ = text_.find("-->", at_);
      return;
    }
    ++at_;
    if (at_ == text_.size() || std::isalpha(static_cast<unsigned char>(text_[at_])) == 0) return;
    const bool is_style = Rest().starts_with("style>");
    while ((at_ = text_.find_first_of("\"'>", at_)) < text_.size() && text_[at_] != '>')
      ScanAttributeValue();
    if (is_style) at_ = text_.find("</style", at_);
  }

  void ScanAttributeValue() {
    const std::size_t close = std::min(text_.find(text_[at_], at_ + 1), text_.size());
    const std::string_view text = text_.substr(0, close);
    while ((at_ = text.find("{{", at_)) < close) ScanInterpolation(close);
    at_ = close + 1;
  }

  /// {count, plural, =1 {one item} other {many items}}
  void ScanMessage() {
    int depth = 0;
    for (std::size_t end = at_; (end = text_.find_first_of("{}", end)) < text_.size(); ++end) {
      depth += text_[end] == '{' ? 1 : -1;
      if (depth == 0) return Add(end + 1, Island::Role::kStatement);
    }
    GiveUp();
  }

  /// Takes the text from `at_` up to the brace that ends the head of a block.
  void AddHead(std::size_t from, Island::Role role) {
    const std::size_t brace = FindInAngularExpression(text_, from, "{");
    if (brace == text_.size() || text_[brace] != '{') return GiveUp();
    Add(brace + 1, role);
  }

  void ScanBlockEnd() {
    static const RE2 kBranch(
        R"(\}(?:\s|<!--(?:[^-]|-[^-])*-->)*@(?:else|empty|placeholder|loading|error)\b)",
        RE2::Latin1);
    re2::StringPiece rest(Rest());
    if (!RE2::Consume(&rest, kBranch)) return Add(at_ + 1, Island::Role::kClose);
    AddHead(text_.size() - rest.size(), Island::Role::kBranch);
  }

  void ScanBlockStart() {
    static const RE2 kBlock(R"(@(?:if|for|switch|case|default|defer)\s*[({@])", RE2::Latin1);
    static const RE2 kStatement(R"(@(?:let\s+[\w$]+\s*=|default\s+never\b))", RE2::Latin1);
    re2::StringPiece rest(Rest());
    if (RE2::Consume(&rest, kBlock)) return AddHead(at_, Island::Role::kOpen);
    if (!RE2::Consume(&rest, kStatement)) {
      ++at_;
      return;
    }
    const std::size_t end = FindInAngularExpression(text_, at_, ";");
    if (end == text_.size()) return GiveUp();
    Add(end + 1, Island::Role::kStatement);
  }

  static constexpr int kMaxRepairs = 8;

  TreeBuilder& builder_;
  std::string_view text_;
  std::size_t at_;
  int repairs_ = 0;
  std::vector<Island> islands_;
};

}  // namespace

std::vector<Island> FindAngularIslands(TreeBuilder& builder, Span span) {
  return AngularIslandScanner(builder, span).Scan();
}

std::size_t FindInAngularExpression(std::string_view text, std::size_t from,
                                    std::string_view stops) {
  int depth = 0;
  for (std::size_t at = from; at < text.size();) {
    const char byte = text[at];
    if (depth == 0 && stops.find(byte) != std::string_view::npos) return at;
    if (byte == '(' || byte == '[' || byte == '{') ++depth;
    if ((byte == ')' || byte == ']' || byte == '}') && depth-- == 0) return at;
    at = byte == '"' || byte == '\'' || byte == '`' ? AfterAngularString(text, at) : at + 1;
  }
  return text.size();
}

}  // namespace toolsweep
