#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worker/syntax/language.h"
#include "worker/syntax/tree.h"

namespace toolsweep {

/// A name that a scope declares.
struct Declaration {
  std::string_view name;
  Node scope;
  /// The identifier inside a pattern or an import, or the function, class or enum.
  Node node;
};

/// One parsed file: its text, its tree and its scopes.
class SourceFile {
 public:
  /// Parses in the file's language. Never fails: a file that has none, is binary, is nested too
  /// deeply or comes with a `read_error` gets an empty tree and a `problem()`. The text has to
  /// outlive it.
  SourceFile(Project& project, std::string path, std::string_view text,
             const std::string& read_error);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  Node root() const { return {&tree_, 0}; }
  /// Null if no front end reads the file.
  const Language* language() const { return language_; }
  bool is_html() const {
    return language_ != nullptr && language_->holds == Language::Holds::kPage;
  }
  /// Why the file was read only in part or not at all; empty if it is whole.
  const std::string& problem() const { return tree_.problem; }
  int LineAt(std::uint32_t offset) const;
  /// Whether the text holds `literal`. For a rule that asks at each of many nodes.
  bool Spells(const char* literal) const;

  /// The declaration that `name` means at `place`, or null for a global.
  const Declaration* Lookup(std::string_view name, Node place) const;
  /// The assignments whose target is the variable `name` or any property `name`.
  std::span<const Node> AssignmentsTo(std::string_view name) const;

 private:
  void Parse(Project& project, const std::string& read_error);
  void IndexNames();
  void DeclareTargets(Node target, Node scope);

  std::string path_;
  /// Stands in for the text that was given, if that has line ends that no front end knows.
  std::optional<std::string> with_line_feeds_;
  std::string_view text_;
  const Language* language_;
  Tree tree_;
  // Both are sorted by the hash of the name, which is quicker to compare than the name.
  std::vector<Declaration> declarations_;
  std::vector<std::uint64_t> declared_names_;
  std::vector<Node> assignments_;
  std::vector<std::uint64_t> assigned_names_;
  mutable std::vector<std::uint32_t> line_ends_;
  mutable std::vector<std::pair<const char*, bool>> spelt_;
};

}  // namespace toolsweep
