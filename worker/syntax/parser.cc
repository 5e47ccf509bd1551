#include "worker/syntax/parser.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "support/passing_fault.h"
#include "support/text.h"
#include "worker/syntax/abridgement.h"
#include "worker/syntax/dense_language.h"
#include "worker/syntax/tree_builder.h"

// NOLINTBEGIN(readability-identifier-naming): the grammars choose these names.
extern "C" {
const TSLanguage* tree_sitter_typescript();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_html();
}
// NOLINTEND(readability-identifier-naming)

namespace toolsweep {
namespace {

using OwnedTree = std::unique_ptr<TSTree, void (*)(TSTree*)>;

/// Real files take milliseconds. Only error recovery on hostile input comes near this.
constexpr std::uint64_t kParseTimeoutMicroseconds = 5'000'000;

template <Grammar kGrammar>
const TSLanguage* DenseLanguageOf() {
  static const DenseLanguage kDense(LanguageOf(kGrammar));
  return kDense.get();
}

const TSLanguage* QuickestLanguageOf(Grammar grammar) {
  if (grammar == Grammar::kHtml) return LanguageOf(grammar);
  return grammar == Grammar::kTsx ? DenseLanguageOf<Grammar::kTsx>()
                                  : DenseLanguageOf<Grammar::kTypeScript>();
}

OwnedTree ParseBytes(std::string_view text, Grammar grammar) {
  static thread_local const std::unique_ptr<TSParser, void (*)(TSParser*)> kParser(
      ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(kParser.get(), QuickestLanguageOf(grammar));
  ts_parser_set_timeout_micros(kParser.get(), kParseTimeoutMicroseconds);
  TSTree* tree = ts_parser_parse_string(kParser.get(), nullptr, text.data(),
                                        static_cast<std::uint32_t>(text.size()));
  if (tree == nullptr) {
    ts_parser_reset(kParser.get());
    had_passing_fault = true;
    throw Unparsable("the parser gave up on it");
  }
  return {tree, ts_tree_delete};
}

/// styled.div<{a: b}>`...`
void MaskTemplateTypeArguments(std::string& script) {
  for (auto close = script.find(">`"); close != std::string::npos;
       close = script.find(">`", close + 1)) {
    int depth = 1;
    std::size_t open = close;
    while (depth > 0 && open > 1 && script[--open] != '`') {
      if (script[open] == '<') --depth;
      if (script[open] == '>' && script[open - 1] != '=') ++depth;
    }
    if (depth > 0) continue;
    const auto before = static_cast<unsigned char>(script[open - 1]);
    if (std::isalnum(before) != 0 || before == ')') {
      script.replace(open, close + 1 - open, close + 1 - open, ' ');
    }
  }
}

/// f<typeof import("x")>() and import("x").T[]
void MaskImportTypes(std::string& script) {
  constexpr std::string_view kImport = "import(";
  for (auto at = script.find(kImport); at != std::string::npos; at = script.find(kImport, at + 1)) {
    const std::size_t close = script.find_first_of(")\n", at);
    if (close == std::string::npos || script[close] != ')') continue;
    const bool names_type = close + 2 < script.size() && script[close + 1] == '.' &&
                            std::isupper(static_cast<unsigned char>(script[close + 2])) != 0;
    if (names_type || std::string_view(script).substr(0, at).ends_with("typeof ")) {
      script.replace(at, close + 1 - at, close + 1 - at, '_');
    }
  }
}

/// Overwrites valid code that the grammar cannot read with code of the same length that it can.
/// Texts are taken from the original, so only the shape has to survive.
std::string MaskGrammarGaps(std::string_view script, bool masks_conjunctions) {
  std::string masked(script);
  // A bare & breaks markup, and | is valid wherever & is.
  for (auto at = masked.find('&'); at != std::string::npos; at = masked.find('&', at + 1)) {
    if (!masks_conjunctions && masked[at + 1] == '&') {
      ++at;
    } else {
      masked[at] = '|';
    }
  }
  MaskTemplateTypeArguments(masked);
  MaskImportTypes(masked);
  constexpr std::string_view kTypeStar = "export type *";
  for (auto at = masked.find(kTypeStar); at != std::string::npos; at = masked.find(kTypeStar, at)) {
    masked.replace(at, kTypeStar.size(), "export      *");
  }
  return masked;
}

}  // namespace

const TSLanguage* LanguageOf(Grammar grammar) {
  if (grammar == Grammar::kHtml) return tree_sitter_html();
  return grammar == Grammar::kTsx ? tree_sitter_tsx() : tree_sitter_typescript();
}

ParsedText::ParsedText(std::string_view text, std::uint32_t offset, Grammar grammar)
    : offset_(offset), tree_(nullptr, ts_tree_delete) {
  if (grammar == Grammar::kHtml) {
    tree_ = ParseBytes(text, grammar);
  } else {
    Abridgement abridged(text);
    tree_ = ParseBytes(abridged.text, grammar);
    origins_ = std::move(abridged.origins);
  }
  if (HasError()) {
    // How a parser recovers depends on the length of what it skips, so it now gets every byte.
    const std::string masked = MaskGrammarGaps(text, /*masks_conjunctions=*/false);
    if (!origins_.empty() || masked != text) tree_ = ParseBytes(masked, grammar);
    origins_.clear();
  }
  // The last resort, since || binds less tightly than &&.
  if (HasError() && Contains(text, "&&")) {
    OwnedTree masked = ParseBytes(MaskGrammarGaps(text, /*masks_conjunctions=*/true), grammar);
    if (!ts_node_has_error(ts_tree_root_node(masked.get()))) tree_ = std::move(masked);
  }
  cursor_ = ts_tree_cursor_new(ts_tree_root_node(tree_.get()));
}

ParsedText::~ParsedText() { ts_tree_cursor_delete(&cursor_); }

bool ParsedText::HasError() const { return ts_node_has_error(ts_tree_root_node(tree_.get())); }

std::uint32_t ParsedText::FirstError() const {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree_.get()));
  TSNode deepest = ts_tree_cursor_current_node(&cursor);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;) {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_has_error(node)) {
      deepest = node;
      more = ts_tree_cursor_goto_first_child(&cursor);
    } else {
      more = ts_tree_cursor_goto_next_sibling(&cursor);
    }
  }
  ts_tree_cursor_delete(&cursor);
  return Begin(deepest);
}

}  // namespace toolsweep
