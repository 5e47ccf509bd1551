#pragma once

#include <string>
#include <string_view>

#include "worker/syntax/language.h"
#include "worker/syntax/languages/angular/declarations.h"

namespace toolsweep {

/// Appends a component's template, which lies at `span`, as
///
///     export const Class$view = function Name(props) {
///       const this = $ng.instantiate(Class, props);
///       return <{...props}>...</>;
///     };
///
/// The root takes the props because Angular renders the attributes of a call site on an element
/// around the template.
void AppendAngularView(TreeBuilder& builder, const SourceText& source,
                       const AngularDeclaration& component, Span span);

/// A search of a template's bytes that is wrong only towards true.
bool AngularTemplateMayBindAction(std::string_view markup);

/// `[attr.name]="key"`
std::string AngularKeyedAttribute(std::string_view name, std::string_view key);

}  // namespace toolsweep
