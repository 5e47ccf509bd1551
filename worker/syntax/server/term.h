// Expressions of the languages that servers and their templates are written in. One tolerant
// reader serves them all: it keeps calls, names and literals, and little else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// kJinja also reads the expressions of Django's templates, Twig and Nunjucks.
enum class Tongue : std::uint8_t { kPython, kJinja, kRuby, kPhp, kGo, kGoTemplate };

struct Term {
  enum class Kind : std::uint8_t {
    kNone,
    kText,    // A string, symbol, number or boolean.
    kName,    // text, without a leading `$`. The dot of a Go template is ".".
    kMember,  // text; parts: the object
    kCall,    // text; parts: the receiver or kNone, then the arguments. A filter is a call too.
    kList,    // parts; those of a map have keys
    kJoin,    // parts, concatenated
    kChoice,  // parts, of which it is one
    kOther,   // parts: the operands
  };

  Kind kind = Kind::kNone;
  std::string text;
  std::vector<Term> parts;
  /// The keyword under which it is passed, or its key in a map.
  std::string key;
  /// Where it ends in the text that was read.
  std::size_t end = 0;

  explicit operator bool() const { return kind != Kind::kNone; }
  bool Is(Kind other) const { return kind == other; }
  /// The text of a kText, else empty.
  std::string_view literal() const { return Is(Kind::kText) ? text : std::string_view(); }

  // Each of these gives kNone where there is no such part.
  const Term& receiver() const;
  /// The arguments of a call, or the items of a list.
  std::span<const Term> arguments() const;
  /// Counts only the arguments without a keyword.
  const Term& At(std::size_t position) const;
  const Term& Named(std::string_view keyword) const;
  /// By its keyword, or else by its position.
  const Term& Given(std::string_view keyword, std::size_t position) const;
  /// The link called `name` in a chain of calls such as `a().b().c()`.
  const Term& Link(std::string_view name) const;

  /// "a.b.c" for a chain of names, members and calls.
  std::string Dotted() const;
  /// The literal itself, or those in a list.
  std::vector<std::string> Literals() const;
};

/// Reads one expression from the start of `code`. Never fails, and takes linear time.
Term ReadTerm(std::string_view code, Tongue tongue);

/// Reads `a, b key=c` as a list, whether or not commas separate the items.
Term ReadTerms(std::string_view code, Tongue tongue);

/// The offset after the string or comment that starts at `at`, or `at` if none does.
std::size_t SkipQuotedOrRemark(std::string_view code, std::size_t at, Tongue tongue);

}  // namespace toolsweep
