// The facts that every front end produces: one flat tree per file, in source order.
//
// Types, comments, parentheses, `await` and casts are gone. Children are positional, as each kind
// describes below. HTML and JSX elements have the same shape.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

class SourceFile;

enum class Syntax : std::uint8_t {
  kNone,  // The kind of an absent node.
  kOther,
  kProgram,
  kBlock,
  kIdentifier,  // text: the name
  kThis,
  kSuper,
  kString,    // text: the decoded value
  kNumber,    // text: as written
  kBoolean,   // text: "true" or "false"
  kNull,      // null or undefined
  kRegex,     // text: as written, with slashes and flags
  kTemplate,  // strings and expressions
  kArray,
  kHole,      // a skipped place in an array pattern
  kObject,    // kProperty, kFunction (a method) and kSpread
  kProperty,  // text: the key; [kComputedKey] value. Also a class field or an enum member.
  kComputedKey,
  kSpread,     // a spread, or the rest of a pattern
  kMember,     // text: the property; object
  kSubscript,  // object, index
  kCall,       // callee, arguments. A tagged template is a call with one argument.
  kNew,        // callee, arguments
  kUnary,      // text: the operator; operand
  kBinary,     // text: the operator; left, right
  kAssign,     // text: the operator; target, [value]. Includes ++ and --.
  kSequence,
  kConditional,  // an `if` or a ternary: condition, then, [else]
  kSwitch,       // value, cases
  kCase,         // value, statements
  kDefaultCase,  // statements
  kLoop,
  kForEach,  // target, collection, body
  kCatch,    // [target] body
  kReturn,
  kThrow,
  kBreak,
  kFunction,    // text: the name; kParameters, body
  kParameters,  // one kDefault each
  kClass,       // text: the name; [kHeritage] members
  kHeritage,
  kEnum,           // text: the name; kProperty each
  kVariables,      // text: const, let or var; kVariable each
  kVariable,       // target, [value]
  kObjectPattern,  // kProperty and kSpread
  kArrayPattern,
  kDefault,    // target, [default value]
  kImport,     // text: the specifier; kSpecifier each
  kExport,     // text: the specifier of a re-export; a declaration, or kSpecifier each
  kSpecifier,  // text: the name outside this file ("default", "*"); [what it is inside]
  kElement,    // text: the tag, empty for a fragment; kTag, kAttribute and kSpread, then content
  kTag,        // [the expression of a component]. Ends where an attribute may be inserted.
  kAttribute,  // text: the name; [value]
  kText,       // text: decoded, with white space collapsed
};

/// The source's bytes [begin, end).
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::uint32_t size() const { return end - begin; }
};

struct NodeData {
  enum Flag : std::uint8_t { kArrow = 1, kGetter = 2 };

  Syntax kind = Syntax::kNone;
  std::uint8_t flags = 0;
  std::uint32_t parent = 0;
  std::uint32_t after = 0;  // The index that follows the last descendant.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string_view text;
};

/// What a front end fills in. Node 0 is the root.
struct Tree {
  std::vector<NodeData> nodes;
  std::deque<std::string> decoded;  // Owns each text that is not a slice of the source.
  std::string problem;              // Why the tree is incomplete, if it is.
  const SourceFile* file = nullptr;
};

class NodeRange;

/// A cheap handle. An absent node is false, has kind kNone, and leads only to absent nodes, so
/// that a chain of steps needs one check at its end.
class Node {
 public:
  Node() = default;
  Node(const Tree* tree, std::uint32_t index) : tree_(tree), index_(index) {}

  explicit operator bool() const { return tree_ != nullptr; }
  bool operator==(const Node&) const = default;

  Syntax kind() const { return data().kind; }
  bool Is(Syntax kind) const { return data().kind == kind; }
  bool Has(NodeData::Flag flag) const { return (data().flags & flag) != 0; }
  std::string_view text() const { return data().text; }
  std::uint32_t index() const { return index_; }
  std::uint32_t begin() const { return data().begin; }
  std::uint32_t end() const { return data().end; }
  Span span() const { return {begin(), end()}; }
  const NodeData& data() const { return tree_ != nullptr ? tree_->nodes[index_] : kAbsent; }
  /// The node must be present.
  const SourceFile& file() const { return *tree_->file; }

  Node parent() const { return index_ == 0 ? Node() : Node(tree_, data().parent); }
  Node first() const { return index_ + 1 < data().after ? Node(tree_, index_ + 1) : Node(); }
  Node next() const {
    return data().after < parent().data().after ? Node(tree_, data().after) : Node();
  }
  Node child(int position) const;
  Node last() const;
  NodeRange children() const;
  /// The node and everything below it, in source order.
  NodeRange subtree() const;

  /// True for the node itself too.
  bool Contains(Node other) const {
    return tree_ == other.tree_ && index_ <= other.index_ && other.index_ < data().after;
  }
  /// The nearest proper ancestor of that kind.
  Node Enclosing(Syntax kind) const;
  /// The first child of that kind with that text.
  Node Find(Syntax kind, std::string_view text) const;

  std::string_view source() const;
  int line() const;
  /// "path:line".
  std::string Place() const;

 private:
  friend class NodeRange;
  static constexpr NodeData kAbsent{};

  const Tree* tree_ = nullptr;
  std::uint32_t index_ = 0;
};

class NodeRange {
 public:
  struct Iterator {
    Node operator*() const { return {tree, index}; }
    void operator++() { index = siblings ? tree->nodes[index].after : index + 1; }
    bool operator!=(const Iterator& other) const { return index != other.index; }

    const Tree* tree;
    std::uint32_t index;
    bool siblings;
  };

  NodeRange(Node top, bool children_only) : top_(top), children_only_(children_only) {}
  Iterator begin() const {
    return {top_.tree_, top_.index_ + (top_ && children_only_ ? 1U : 0U), children_only_};
  }
  Iterator end() const { return {top_.tree_, top_.data().after, children_only_}; }

 private:
  Node top_;
  bool children_only_;
};

inline NodeRange Node::children() const { return {*this, true}; }
inline NodeRange Node::subtree() const { return {*this, false}; }

/// The identifier or `this` that a chain of members, subscripts and calls starts from.
Node ChainRoot(Node expression);

/// A function's own name, or that of the variable or property that holds it, looking through
/// wrappers such as `memo(...)`. Empty if it has none.
std::string_view NameOf(Node function_or_class);

}  // namespace toolsweep
