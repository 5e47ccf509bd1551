// The only owner of tree-sitter's objects.
#pragma once

#include <tree_sitter/api.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace toolsweep {

enum class Grammar : std::uint8_t { kTypeScript, kTsx, kHtml };

const TSLanguage* LanguageOf(Grammar grammar);

/// A parsed stretch of a file, and a cursor that starts at its root. Offsets count from the start
/// of the file.
class ParsedText {
 public:
  /// Parses `text`, which stands at `offset` in its file. A script with errors is parsed again with
  /// the known gaps of the grammar masked. Throws Unparsable if the parser gives up.
  ParsedText(std::string_view text, std::uint32_t offset, Grammar grammar);
  ParsedText(const ParsedText&) = delete;
  ParsedText& operator=(const ParsedText&) = delete;
  ~ParsedText();

  TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
  std::uint32_t Begin(TSNode node) const { return InFile(ts_node_start_byte(node)); }
  std::uint32_t End(TSNode node) const { return InFile(ts_node_end_byte(node)); }

  /// Calls `visit(node)` with the cursor on each child of the current node.
  template <typename Visitor>
  void ForEachChild(const Visitor& visit) {
    if (!ts_tree_cursor_goto_first_child(&cursor_)) return;
    do {
      visit(node());
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    ts_tree_cursor_goto_parent(&cursor_);
  }

  /// Moves the cursor down to the first child, if there is one.
  void Descend() { ts_tree_cursor_goto_first_child(&cursor_); }

  bool HasError() const;
  /// Where the first error starts. There must be one.
  std::uint32_t FirstError() const;

 private:
  std::uint32_t InFile(std::uint32_t parsed) const {
    return offset_ + (origins_.empty() ? parsed : origins_[parsed]);
  }

  std::uint32_t offset_;
  /// Those of the Abridgement, if that is what was parsed.
  std::vector<std::uint32_t> origins_;
  std::unique_ptr<TSTree, void (*)(TSTree*)> tree_;
  TSTreeCursor cursor_{};
};

}  // namespace toolsweep
