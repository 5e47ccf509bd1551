// Lowers the bindings on one element of a template.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "worker/syntax/languages/angular/template_code.h"

namespace toolsweep {

/// The form that an element stands in.
struct AngularFormScope {
  /// The expression of the nearest `[formGroup]`, and the names of the groups since: "address.".
  std::optional<Span> group;
  std::string prefix;
  /// The form has no submit handler, so that submitting it does nothing.
  bool is_inert = false;
};

struct AngularElement {
  const MarkupNode& node;
  /// The tag that it is lowered to.
  std::string_view tag;
  /// It renders one of the repository's own components, whose outputs keep their names.
  bool is_own = false;
  const AngularFormScope& form;
  /// Outputs that are lowered elsewhere, as words.
  std::string_view taken_events;
};

void AppendAngularAttributes(AngularCode& code, const AngularElement& element);

/// What `(event)="..."` or `[(model)]="..."` does when the element reports. Appends statements.
void AppendAngularReaction(AngularCode& code, const MarkupAttribute& attribute);

/// The attribute that takes the handler of a component's output: "onSaved" for "saved".
std::string AngularOutputAttribute(std::string_view output);

/// True if a form binds a value to the element.
bool IsAngularFormControl(const TreeBuilder& builder, const MarkupNode& element);

}  // namespace toolsweep
