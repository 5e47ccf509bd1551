// Lowers what decides whether, and how often, the elements of a template are shown.
#pragma once

#include <functional>
#include <span>
#include <utility>

#include "worker/syntax/languages/angular/template_code.h"

namespace toolsweep {

class AngularStructure {
 public:
  /// Appends one node for an element. `key`, if there is one, appends an attribute.
  using ElementLowering = std::function<void(const MarkupNode& element, const Part& key)>;

  AngularStructure(AngularCode& code, ElementLowering element)
      : code_(code), builder_(code.builder()), element_(std::move(element)) {}

  /// Text, interpolations, control flow blocks, and elements with their structural directives.
  void Content(std::span<const MarkupNode> nodes);

 private:
  void Element(const MarkupNode& element);
  void Directive(const MarkupNode& element, const MarkupAttribute& directive);
  void Template(const MarkupNode& element);
  void Block(const MarkupNode& block);
  void If(std::span<const MarkupNode> branches);
  void For(const MarkupNode& block);
  void Case(Span span, std::optional<Span> label, const Part& body);
  void Branch(const MarkupNode& branch);
  /// Shows `body` on a condition, with the name that the microsyntax gives to it.
  void Guarded(Span span, const AngularMicrosyntax& syntax, const Part& body);
  Part KeyOf(const AngularMicrosyntax& syntax);
  /// What lies in the parentheses of `@if (...) {`.
  std::optional<Span> ParametersOf(const MarkupNode& branch) const;

  AngularCode& code_;
  TreeBuilder& builder_;
  ElementLowering element_;
  /// The subject of the nearest switch.
  std::optional<Span> switched_;
};

}  // namespace toolsweep
