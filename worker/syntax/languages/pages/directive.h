// A server template's islands, in terms that all template languages share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/markup_tree.h"
#include "worker/syntax/server/term.h"

namespace toolsweep {

struct Directive {
  enum class Kind : std::uint8_t {
    kPlain,    // Does nothing that matters here. Its content, if it has any, is shown.
    kOutput,   // Shows `term`. A helper may take the content, and give it the variables `names`.
    kChoice,   // Shows one of its branches.
    kLoop,     // Over `term`, with the variables `names`.
    kSet,      // Gives `arguments` their values, for its content or else from here on.
    kInclude,  // The template `term`, with `arguments`. Its content is its slot.
    kExtends,  // The layout `term`.
    kBlock,    // The part `name`, which a layout shows and a page that extends it may replace.
    kMacro,    // Defines `name` with the parameters `arguments`.
    kImport,   // Makes the macros of the template `term` callable.
  };

  Island island;
  Kind kind = Kind::kPlain;
  Term term;
  Term arguments;
  std::string name;
  std::vector<std::string> names;
  /// Where the text starts from which `term` was read.
  std::uint32_t code_begin = 0;
};

/// Makes the directive for the bytes [begin, end).
inline Directive DirectiveAt(std::size_t begin, std::size_t end, Island::Role role) {
  return {{{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}, role}};
}

/// The offset after the first `closer` from `from` on. Refuses the file if there is none.
std::size_t EndOfIsland(std::string_view text, std::size_t from, std::string_view closer);

/// The letters, digits and underscores that `text` starts with.
std::string_view LeadingWord(std::string_view text);

/// The names among the items of a list such as `key, value`.
std::vector<std::string> NamesIn(std::string_view list, Tongue tongue);

class PageRenderer;
struct HelperCall;

/// One template language.
struct Dialect {
  /// The directives of a template, in order. Throws Unparsable.
  std::vector<Directive> (*scan)(std::string_view text) = nullptr;
  /// Renders a call that makes markup, such as `link_to`. False if it is none.
  bool (*render_helper)(PageRenderer&, const HelperCall&) = nullptr;
  /// What is written before and after an expression to show its value.
  std::string_view output_opener;
  std::string_view output_closer;
  /// An included template sees the variables of the one that includes it.
  bool shares_variables = true;
  /// What stands between the folders in a template's name.
  std::string_view folder_separator = "/";
};

const Dialect& BladeDialect();
const Dialect& ErbDialect();
const Dialect& GoDialect();
/// Also Django's language, Twig and Nunjucks.
const Dialect& JinjaDialect();

}  // namespace toolsweep
