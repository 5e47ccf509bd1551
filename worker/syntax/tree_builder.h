#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "worker/syntax/tree.h"

namespace toolsweep {

/// Thrown inside a front end to give up on a file. SourceFile turns it into the file's problem.
class Unparsable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Appends nodes to a tree in source order, starting inside its root.
class TreeBuilder {
 public:
  /// Bounds the recursion of everything that walks a tree.
  static constexpr int kMaxDepth = 500;

  TreeBuilder(Tree& tree, std::string_view source);

  /// Starts a child of the current node and makes it current.
  void Open(Syntax kind, Span span, std::string_view text = {});
  void Close();
  void Leaf(Syntax kind, Span span, std::string_view text = {});
  /// Appends markup text, unless it is only white space.
  void Text(Span span);

  /// Runs `append` and returns its nodes under a root of their own, for a front end that has to
  /// look at them or rewrite them first. Their texts stay with this builder's tree.
  Tree Aside(const std::function<void()>& append);

  /// Valid until the next node is added.
  NodeData& current() { return tree_.nodes[current_]; }
  bool CurrentIsEmpty() const { return current_ + 1 == tree_.nodes.size(); }

  std::string_view source() const { return source_; }
  std::string_view Slice(Span span) const { return source_.substr(span.begin, span.size()); }
  Span whole() const { return {0, static_cast<std::uint32_t>(source_.size())}; }
  /// Where a slice of the source lies.
  Span SpanOf(std::string_view slice) const;
  /// Without the white space at either end.
  Span Trimmed(Span span) const;
  std::string_view Keep(std::string text);
  /// Resolves character references such as `&amp;`.
  std::string_view DecodeMarkup(std::string_view raw);
  /// Resolves the backslash escapes of a script's string.
  std::string_view DecodeEscapes(std::string_view raw);

  /// Records the first place that the grammar could not read.
  void NoteSyntaxError(std::uint32_t offset);
  /// Leaves only the root.
  void Discard(std::string problem);
  void Finish();

 private:
  Tree& tree_;
  std::string_view source_;
  std::uint32_t current_ = 0;
  int depth_ = 0;
};

/// Refuses the file if `depth` is past kMaxDepth.
void RefuseNestingPast(int depth);

/// Counts one level of a front end's recursion, and refuses the file past kMaxDepth.
class NestingLevel {
 public:
  explicit NestingLevel(int& depth);
  NestingLevel(const NestingLevel&) = delete;
  NestingLevel& operator=(const NestingLevel&) = delete;
  ~NestingLevel() { --depth_; }

 private:
  int& depth_;
};

}  // namespace toolsweep
