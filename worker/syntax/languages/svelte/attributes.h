#pragma once

#include <span>
#include <string_view>

#include "worker/syntax/markup_tree.h"

namespace toolsweep {

/// The attributes and directives of one element of a Svelte component.
class SvelteAttributes {
 public:
  SvelteAttributes(TreeBuilder& builder, std::span<const Island> islands, const MarkupNode& element)
      : builder_(builder), islands_(islands), element_(element) {}

  /// The value as written, without its quotes or braces. Empty if there is none.
  std::string_view TextOf(std::string_view name) const;

  /// Appends them in JSX's terms to the element that is being built.
  void Append(std::string_view tag, bool is_component);

 private:
  void AppendOne(const MarkupAttribute& attribute);
  void AppendBraced(Span island);
  void AppendAttachment(Span island, std::string_view code);
  void AppendPlain(const MarkupAttribute& attribute, std::string_view name);
  void AppendValue(Span value);
  void AppendEvent(const MarkupAttribute& attribute, std::string_view directive);
  void AppendBinding(const MarkupAttribute& attribute, std::string_view prop);
  void AppendFormDirective(const MarkupAttribute& attribute, std::string_view name);
  /// The code of a directive: its value, or else the name that it is short for.
  Span CodeOf(const MarkupAttribute& attribute, std::string_view shorthand) const;

  TreeBuilder& builder_;
  std::span<const Island> islands_;
  const MarkupNode& element_;
  std::string_view tag_;
  bool is_component_ = false;
};

}  // namespace toolsweep
