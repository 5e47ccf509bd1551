// What becomes of each node type of the TypeScript and TSX grammars.
#pragma once

#include <cstdint>
#include <vector>

#include "worker/syntax/parser.h"
#include "worker/syntax/tree.h"

namespace toolsweep {

enum class Treatment : std::uint8_t {
  kToken,    // Punctuation and keywords, of which the parent may keep one as its text.
  kDrop,     // Types and comments.
  kNode,     // A node with its children.
  kLeaf,     // A node whose text is its source.
  kInline,   // Only its children, in its place.
  kOperand,  // Only its first child: `value as Type`.
  kName,     // Becomes the text of its parent.
  kField,
  kDecorator,
  kShorthand,
  kString,
  kTemplate,
  kArrow,
  kArrayPattern,
  kImport,
  kExport,
  kElement,
  kOpeningTag,
  kMarkupText,
};

struct Conversion {
  Treatment treatment = Treatment::kToken;
  Syntax kind = Syntax::kOther;
};

/// Indexed by tree-sitter's symbol, so that converting compares no strings.
const std::vector<Conversion>& ConversionsOf(Grammar grammar);

}  // namespace toolsweep
