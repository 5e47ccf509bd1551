// An element's attributes, directives and listeners. https://vuejs.org/api/built-in-directives.html
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "worker/syntax/languages/vue/scope.h"

namespace toolsweep {

/// `v-name:argument.modifier="value"`. A plain attribute has no name and is its own argument.
struct VueDirective {
  std::string_view name;
  std::string_view argument;
  std::vector<std::string_view> modifiers;
  Span span;
  /// Absent if it is blank too, except in a plain attribute.
  std::optional<Span> value;

  bool Has(std::string_view modifier) const;
};

class VueDirectives {
 public:
  VueDirectives(const TreeBuilder& builder, const MarkupNode& element);

  const std::vector<VueDirective>& all() const { return all_; }
  /// The first `v-name`, or null.
  const VueDirective* Find(std::string_view name) const;
  /// The plain or bound attribute, or null.
  const VueDirective* Attribute(std::string_view name) const;
  /// The value of a plain attribute, or empty.
  std::string_view Constant(std::string_view name) const;
  /// Where a new attribute goes in the order of Vue's style guide: after the directives, `id`,
  /// `ref` and `key` that the tag starts with. `name` is the tag's name.
  std::uint32_t PlaceForAttribute(Span name) const;

 private:
  const TreeBuilder& builder_;
  std::vector<VueDirective> all_;
};

/// Appends the value of a plain or bound attribute, if it has one.
void AppendVueValue(VueScope& scope, const VueDirective& attribute);

/// Appends the attributes, but for listeners.
void AppendVueAttributes(VueScope& scope, const VueDirectives& directives, const VueTag& tag);

/// Appends one attribute for each event, which runs all its listeners and v-model's assignment.
void AppendVueListeners(VueScope& scope, const VueDirectives& directives, const VueTag& tag);

}  // namespace toolsweep
