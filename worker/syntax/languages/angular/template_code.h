// The expressions and statements of a template, and the names that are in scope for them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "worker/syntax/lowering.h"

namespace toolsweep {

/// What a lowered template imports as `$ng`: the things that Angular's compiler would generate.
/// libraries/angular.cc says what each of them does.
inline constexpr std::string_view kAngularGenerated = "@angular/compiler";

class AngularCode {
 public:
  AngularCode(TreeBuilder& builder, std::span<const Island> islands)
      : builder_(builder), islands_(islands) {}

  TreeBuilder& builder() const { return builder_; }

  /// One node. A name that the template does not declare is a member of `this`. A pipe that
  /// translates is a call of `t`, and any other passes its input on.
  void Expression(Span span);
  /// The expression of `{{ name }}`.
  void Interpolation(Span island);
  /// An attribute's text, with its interpolations.
  void Text(Span span);
  void Statements(Span span);

  /// `(names) => body`, with the names in scope for the body.
  void Arrow(Span span, const std::vector<std::string_view>& names, const Part& body);
  /// `((name) => body)(value)`
  void Alias(Span span, std::string_view name, const Part& value, const Part& body);
  /// `list.map((names) => row)`
  void Loop(Span span, const Part& list, const std::vector<std::string_view>& names,
            const Part& row);
  /// Puts a name in scope for the rest of the template.
  void Declare(std::string_view name) { locals_.insert(name); }
  /// Within `body`, the constant keys that are given to `translator` start with `prefix`.
  void WithKeyPrefix(std::string_view translator, std::string_view prefix, const Part& body);

 private:
  void Rewrite(Node node);
  bool Replace(Node node);
  bool ReplacePrefixedKey(Node node);

  TreeBuilder& builder_;
  std::span<const Island> islands_;
  std::multiset<std::string_view> locals_;
  std::map<std::string_view, std::string_view> key_prefixes_;
};

/// What `*ngFor="let row of rows; index as i"` and the heads of `@if` and `@for` are made of.
struct AngularMicrosyntax {
  std::optional<Span> subject;
  /// The name after the subject's `as`.
  std::string_view alias;
  std::optional<Span> list;
  std::optional<Span> track;
  /// The row first, and its index second if it has a name.
  std::vector<std::string_view> variables;
};

AngularMicrosyntax ReadAngularMicrosyntax(const TreeBuilder& builder, Span span);

}  // namespace toolsweep
