// HTML with islands of another language in it, as plain data that a front end then lowers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// A stretch of the template language, with its delimiters.
struct Island {
  enum class Role : std::uint8_t {
    kValue,      // `{{ name }}`: stands where text, an attribute or its value may.
    kStatement,  // `{% include %}`, or a comment.
    kOpen,       // `{#if a}`
    kBranch,     // `{:else}`
    kClose,      // `{/if}`
  };

  Span span;
  Role role = Role::kValue;
};

struct MarkupAttribute {
  Span span;
  Span name;
  /// Without its quotes.
  std::optional<Span> value;
};

struct MarkupNode {
  enum class Kind : std::uint8_t {
    kElement,  // The content of a script or style element is one kText.
    kText,     // Never only white space.
    kValue,
    kStatement,  // Also a branch or an end that no block in the same element accounts for.
    kBlock,      // One kBranch for the opening island and for each later branch.
    kBranch,
  };

  Kind kind = Kind::kElement;
  Span span;
  /// An element's tag name, as written; otherwise the island that starts the node.
  Span head;
  std::vector<MarkupAttribute> attributes;
  std::vector<MarkupNode> children;
};

enum class TagCase : std::uint8_t {
  kIgnored,
  kComponents,  // `<Input>` and `<Link>` are components with content, not void elements.
};

/// The nodes at `span`. `islands` are in order and do not overlap. Those inside a tag are not
/// nodes: a kValue is part of an attribute's name or value, and IslandsIn finds any of them.
std::vector<MarkupNode> ParseMarkup(TreeBuilder& builder, Span span,
                                    std::span<const Island> islands, TagCase tag_case);

/// The text at `span`, with underscores for each kValue in it and spaces for any other island.
std::string MaskIslands(const TreeBuilder& builder, Span span, std::span<const Island> islands);

/// Those that lie wholly at `span`.
std::span<const Island> IslandsIn(std::span<const Island> islands, Span span);

}  // namespace toolsweep
