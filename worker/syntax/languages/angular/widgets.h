// The widgets of Angular Material, PrimeNG, Ionic, NG-ZORRO and ng-bootstrap, in the terms that the
// inventory knows. A widget that is not listed goes by its own name.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "worker/syntax/markup_tree.h"

namespace toolsweep {

struct AngularWidget {
  std::string_view tags;
  std::string_view lowered;
  /// The real control inside it, if pressing the widget itself does nothing.
  std::string_view part;
};

/// Null for a tag that is not listed.
const AngularWidget* FindAngularWidget(std::string_view tag);

/// A control that a table or paginator renders by itself, and that only rearranges its rows.
struct AngularBuiltInControl {
  std::string_view owners;  // Tags or attributes.
  std::string_view event;   // The output that reports it.
  std::string_view label;
  std::string_view part;
  bool repeats = false;
};

std::span<const AngularBuiltInControl> AngularBuiltInControls();

/// An attribute's name without `[]`, `()`, `*` or `attr.`.
std::string_view BareAttributeName(std::string_view name);

/// The attribute, however it is bound, that is one of the words of `names`; or null.
const MarkupAttribute* FindAngularAttribute(const TreeBuilder& builder, const MarkupNode& element,
                                            std::string_view names);

/// Its value as written; empty if there is none.
std::string_view AngularAttributeText(const TreeBuilder& builder, const MarkupNode& element,
                                      std::string_view names);

/// True if the element's tag, or one of its attributes or classes, is one of the words of `names`.
bool IsAngularElementOf(const TreeBuilder& builder, const MarkupNode& element,
                        std::string_view names);

/// "DeleteIcon" for `<mat-icon>delete</mat-icon>`. Empty for an element that is no icon.
std::string AngularIconName(const TreeBuilder& builder, const MarkupNode& element);

}  // namespace toolsweep
