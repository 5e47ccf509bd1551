#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "worker/syntax/markup_tree.h"

namespace toolsweep {

/// The parsed markup of a Svelte component, which it lowers to JSX.
class SvelteMarkup {
 public:
  SvelteMarkup(TreeBuilder& builder, std::string_view component);

  /// The top-level nodes, scripts included.
  const std::vector<MarkupNode>& nodes() const { return nodes_; }

  /// Appends the content of the component's outermost fragment.
  void Append() { AppendAll(nodes_); }

 private:
  /// `{#each items as item}` has the keyword "each" and the code "items as item".
  struct Head {
    std::string_view keyword;
    std::string_view code;
  };

  struct Snippet {
    const MarkupNode* block = nullptr;
    int definitions = 0;
    /// The places that render it; one inside the snippet itself counts twice.
    int uses = 0;
  };

  Head HeadOf(const MarkupNode& node) const;
  void NoteSnippets(const std::vector<MarkupNode>& nodes, bool are_props);
  /// The snippet that stands in the one place that renders it, or null.
  const MarkupNode* InlinedSnippet(std::string_view name) const;

  void AppendAll(const std::vector<MarkupNode>& nodes);
  void AppendOne(const MarkupNode& node);
  /// Exactly one node.
  void AppendBranch(const MarkupNode& branch);
  void AppendCode(std::string_view code);
  void AppendTag(const MarkupNode& node);
  void AppendRender(const MarkupNode& node, std::string_view code);
  void AppendBlock(const MarkupNode& block);
  void AppendIf(std::span<const MarkupNode> branches);
  void AppendEach(const MarkupNode& block);
  void AppendSnippetFunction(const MarkupNode& block, std::string_view name);
  void AppendHostOrComponent(const MarkupNode& element);
  void AppendComponentContent(const MarkupNode& element);
  void AppendSlot(const MarkupNode& slot);
  std::string_view TagOf(const MarkupNode& element);
  /// The slot or snippet of its parent component that `node` fills; empty if it is plain content.
  std::string_view SlotFilledBy(const MarkupNode& node) const;

  TreeBuilder& builder_;
  std::string_view component_;
  std::vector<Island> islands_;
  std::vector<MarkupNode> nodes_;
  std::map<std::string_view, Snippet> snippets_;
};

}  // namespace toolsweep
