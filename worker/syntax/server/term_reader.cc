#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <utility>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/server/term.h"

namespace toolsweep {
namespace {

/// Of brackets, and of links in one chain. What lies deeper is left unread.
constexpr int kMaxTermDepth = 48;

Term MakeTerm(Term::Kind kind, std::string_view text = {}) { return {kind, std::string(text)}; }

Term Holding(Term::Kind kind, std::string_view text, Term first) {
  Term term = MakeTerm(kind, text);
  first.key.clear();
  term.parts.push_back(std::move(first));
  return term;
}

class TermReader {
 public:
  using enum Term::Kind;

  TermReader(std::string_view code, Tongue tongue, int depth = 0)
      : code_(code), tongue_(tongue), depth_(depth) {}

  Term Expression() {
    if (depth_ >= kMaxTermDepth) at_ = code_.size();
    ++depth_;
    Term term = Operand();
    for (int links = 0; term && links < kMaxTermDepth && Combine(term); ++links) {
    }
    --depth_;
    term.end = read_end_;
    return term;
  }

  /// Up to a closing bracket, which it leaves. Ruby's arguments end where no comma follows.
  void Items(Term& holder, bool needs_commas = false) {
    const bool was_listing = std::exchange(is_listing_, true);
    while (Peek() != '\0' && !Contains(")]}", std::string(1, Peek())) && !SeesPipe()) {
      const std::size_t before = at_;
      if (Term item = Item()) holder.parts.push_back(std::move(item));
      if (Take(",")) continue;
      if (needs_commas) break;
      if (at_ == before) ++at_;
    }
    is_listing_ = was_listing;
  }

 private:
  bool Speaks(Tongue tongue) const { return tongue_ == tongue; }
  bool SeesPipe() { return Speaks(Tongue::kGoTemplate) && Peek() == '|'; }

  char Peek() {
    while (at_ < code_.size()) {
      const char byte = code_[at_];
      const std::size_t next = byte == '#' || byte == '/' ? SkipQuotedOrRemark(code_, at_, tongue_)
                               : std::isspace(static_cast<unsigned char>(byte)) != 0 ? at_ + 1
                                                                                     : at_;
      if (next == at_) return byte;
      at_ = next;
    }
    return '\0';
  }

  bool Sees(std::string_view token) {
    Peek();
    const std::size_t end = at_ + token.size();
    return code_.substr(at_).starts_with(token) &&
           (!IsIdentifierByte(token.back()) || end == code_.size() ||
            !IsIdentifierByte(code_[end]));
  }

  bool Take(std::string_view token) {
    if (!Sees(token)) return false;
    read_end_ = at_ += token.size();
    return true;
  }

  bool TakeAny(std::initializer_list<std::string_view> tokens) {
    return std::ranges::any_of(tokens, [&](std::string_view token) { return Take(token); });
  }

  /// No white space lies between what was read and `token`.
  bool TakeAdjacent(std::string_view token) {
    return Sees(token) && at_ == read_end_ && Take(token);
  }

  std::string_view Word() {
    Peek();
    const std::size_t begin = at_;
    const auto continues = [&](char byte) {
      return IsIdentifierByte(byte) || (byte == '@' && Speaks(Tongue::kRuby)) ||
             (byte == '\\' && Speaks(Tongue::kPhp));
    };
    while (at_ < code_.size() && continues(code_[at_])) ++at_;
    if (Speaks(Tongue::kRuby) && at_ > begin && code_.substr(at_).starts_with('?')) ++at_;
    read_end_ = at_;
    return code_.substr(begin, at_ - begin);
  }

  Term Item() {
    Term item = Expression();
    const bool is_word = item.Is(kName) || item.Is(kText);
    const bool is_key =
        Take("=>") || (is_word && !Sees("==") && !Sees("::") && TakeAny({"=", ":"}));
    if (!is_key) return item;
    // Ruby's `name:` passes the variable of that name.
    Term value = Peek() == ',' || Peek() == ')' || Peek() == '\0' ? item : Expression();
    value.key = is_word && !item.text.empty() ? item.text : "?";
    value.end = read_end_;
    return value;
  }

  Term Bracketed(Term holder) {
    Items(holder);
    while (Take("|")) Items(holder);
    TakeAny({")", "]", "}"});
    return holder;
  }

  Term Quoted(bool is_format) {
    const std::size_t end = SkipQuotedOrRemark(code_, at_, tongue_);
    const char quote = code_[at_];
    std::string_view body = code_.substr(at_, end - at_);
    read_end_ = at_ = end;
    while (body.starts_with(quote)) body.remove_prefix(1);
    while (body.ends_with(quote)) body.remove_suffix(1);
    std::string_view opener = is_format ? "{" : "";
    if (quote == '"' && Speaks(Tongue::kRuby)) opener = "#{";
    if (quote == '"' && Speaks(Tongue::kPhp)) opener = "{$";
    Term join = MakeTerm(kJoin);
    while (true) {
      const std::size_t open = opener.empty() ? std::string_view::npos : body.find(opener);
      const std::string escaped_quote = {'\\', quote};
      join.parts.push_back(MakeTerm(
          kText, ReplaceAll(body.substr(0, open), escaped_quote, escaped_quote.substr(1))));
      if (open == std::string_view::npos) break;
      body.remove_prefix(open + opener.size());
      const std::string_view inner = body.substr(0, body.find('}'));
      join.parts.push_back(TermReader(inner, tongue_, depth_ + 1).Expression());
      body.remove_prefix(std::min(body.size(), inner.size() + 1));
    }
    return join.parts.size() == 1 ? std::move(join.parts.front()) : std::move(join);
  }

  /// Ruby's `%w[a b]`.
  Term WordList() {
    const std::size_t end = std::min(code_.find_first_of("])", at_), code_.size());
    Term list = MakeTerm(kList);
    for (const std::string_view word : Split(code_.substr(at_, end - at_), ' ')) {
      if (!Trim(word).empty()) list.parts.push_back(MakeTerm(kText, Trim(word)));
    }
    read_end_ = at_ = std::min(end + 1, code_.size());
    return list;
  }

  Term Group() {
    Term list = MakeTerm(kList);
    if (Speaks(Tongue::kGoTemplate)) {
      const bool was_listing = std::exchange(is_listing_, false);
      list.parts.push_back(Expression());
      is_listing_ = was_listing;
    }
    list = Bracketed(std::move(list));
    const bool is_one = list.parts.size() == 1 && list.parts.front().key.empty();
    return is_one ? std::move(list.parts.front()) : std::move(list);
  }

  Term Atom() {
    const char byte = Peek();
    if (byte != '\0' && SkipQuotedOrRemark(code_, at_, tongue_) != at_) return Quoted(false);
    if (Take("(")) return Group();
    if (TakeAny({"[", "{"})) return Bracketed(MakeTerm(kList));
    if (Speaks(Tongue::kRuby) && TakeAny({"%w[", "%i[", "%w(", "%i("})) return WordList();
    if (Speaks(Tongue::kRuby) && Take(":")) {
      return Sees("\"") ? Quoted(false) : MakeTerm(kText, Word());
    }
    if (Speaks(Tongue::kGoTemplate) && Take(".")) {
      const bool has_name = at_ < code_.size() && IsIdentifierByte(code_[at_]);
      return has_name ? Holding(kMember, Word(), MakeTerm(kName, ".")) : MakeTerm(kName, ".");
    }
    return NameOrLiteral();
  }

  Term NameOrLiteral() {
    std::string_view word = Word();
    if (word.empty()) return {};
    if (Speaks(Tongue::kPython) && word.size() <= 2 && (Sees("\"") || Sees("'")) &&
        at_ == read_end_) {
      return Quoted(Contains(word, "f"));
    }
    const std::string lower = AsciiLower(word);
    if (lower == "true" || lower == "false") return MakeTerm(kText, lower);
    if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) return MakeTerm(kText, word);
    if (word.size() > 1 && word.starts_with('$')) word.remove_prefix(1);
    return MakeTerm(kName, word);
  }

  static Term Called(Term callee) {
    if (callee.Is(kName)) return Holding(kCall, callee.text, {});
    if (!callee.Is(kMember)) return Holding(kCall, "", std::move(callee));
    callee.kind = kCall;
    return callee;
  }

  bool TakeMemberSign() {
    if (Speaks(Tongue::kPhp)) return TakeAny({"->", "?->", "::"});
    if (Speaks(Tongue::kGoTemplate)) return TakeAdjacent(".");
    return !Sees("..") && (Take(".") || (Speaks(Tongue::kRuby) && TakeAny({"&.", "::"})));
  }

  /// `link_to "Home", root_path` in Ruby, and `printf "%d" .ID` in a Go template.
  bool SeesBareArguments() {
    const char byte = Peek();
    if (at_ == read_end_ || byte == '\0') return false;
    if (Speaks(Tongue::kGoTemplate))
      return !is_listing_ && !Contains("|):=,", std::string(1, byte));
    if (!Speaks(Tongue::kRuby)) return false;
    for (const char* keyword : {"do", "if", "unless", "and", "or", "then", "in", ": "}) {
      if (Sees(keyword)) return false;
    }
    return IsIdentifierByte(byte) || Contains("\"':@[(", std::string(1, byte)) || Sees("%w[");
  }

  /// Applies one member, call, subscript or filter; false if none follows.
  bool Extend(Term& term) {
    if (TakeMemberSign()) {
      term = Holding(kMember, Word(), std::move(term));
    } else if (TakeAdjacent("(")) {
      term = Bracketed(Called(std::move(term)));
    } else if (TakeAdjacent("[")) {
      term = Holding(kMember, Bracketed(MakeTerm(kList)).At(0).literal(), std::move(term));
    } else if ((Speaks(Tongue::kJinja) || (SeesPipe() && !is_listing_)) && Take("|")) {
      term = Holding(kCall, Word(), std::move(term));
      if (TakeAdjacent(":")) term.parts.push_back(Operand(false));
      if (TakeAdjacent("(")) term = Bracketed(std::move(term));
      if (Speaks(Tongue::kGoTemplate)) Items(term);
    } else if ((term.Is(kName) || term.Is(kMember)) && SeesBareArguments()) {
      term = Called(std::move(term));
      Items(term, Speaks(Tongue::kRuby));
    } else {
      return false;
    }
    return true;
  }

  Term Operand(bool takes_filters = true) {
    if (depth_ >= kMaxTermDepth) at_ = code_.size();
    ++depth_;
    bool is_negated = false;
    for (bool found = true; found;) {
      const bool negates = Take("!") || (!Speaks(Tongue::kGoTemplate) && Take("not"));
      is_negated = is_negated || negates;
      found = negates || TakeAny({"new", "*", "&", "-"});
    }
    Term term = Atom();
    for (int links = 0; term && links < kMaxTermDepth; ++links) {
      if ((!takes_filters && Sees("|")) || !Extend(term)) break;
    }
    --depth_;
    return is_negated ? Holding(kOther, "!", std::move(term)) : std::move(term);
  }

  static void Append(Term& left, Term::Kind kind, Term right) {
    if (!left.Is(kind)) left = Holding(kind, "", std::move(left));
    left.parts.push_back(std::move(right));
  }

  /// Applies one infix operator, from left to right; false if none follows.
  bool Combine(Term& term) {
    if (Speaks(Tongue::kGoTemplate)) return false;
    if (TakeAny({"??", "?:", "||", "or"})) {
      Append(term, kChoice, Operand());
    } else if (Take("?")) {
      term = Expression();
      if (Take(":")) Append(term, kChoice, Expression());
    } else if (!Speaks(Tongue::kRuby) && Take("if")) {
      Expression();
      Append(term, kChoice, Take("else") ? Expression() : MakeTerm(kText));
    } else if (TakeAny({"+", "~"}) || (Speaks(Tongue::kPhp) && Take("."))) {
      Append(term, kJoin, Operand());
    } else if (TakeAny({"===", "!==", "==", "!=", "<=", ">=", "<", ">", "&&", "and", "is", "%"})) {
      Append(term, kOther, Operand());
    } else {
      return false;
    }
    return true;
  }

  std::string_view code_;
  Tongue tongue_;
  int depth_;
  std::size_t at_ = 0;
  /// Where the last token ended. `at_` may have moved on over white space.
  std::size_t read_end_ = 0;
  bool is_listing_ = false;
};

}  // namespace

Term ReadTerm(std::string_view code, Tongue tongue) {
  return TermReader(code, tongue).Expression();
}

Term ReadTerms(std::string_view code, Tongue tongue) {
  Term list = MakeTerm(Term::Kind::kList);
  TermReader(code, tongue).Items(list);
  return list;
}

}  // namespace toolsweep
