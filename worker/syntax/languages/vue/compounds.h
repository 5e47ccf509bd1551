// Widgets whose parts work together, so that one element says something about another.
#pragma once

#include <vector>

#include "worker/syntax/languages/vue/directives.h"

namespace toolsweep {

class VueCompounds {
 public:
  explicit VueCompounds(VueScope& scope) : scope_(scope) {}

  /// Appends the attributes that the element gets from those around it: the rules of its form, or
  /// the listener of its menu.
  void AppendInherited(const VueDirectives& directives, const VueTag& tag);
  /// Runs `content` inside the element.
  void Enter(const MarkupNode& element, const VueDirectives& directives, const VueTag& tag,
             const Part& content);
  /// Appends the <label> that the innermost element renders, if it is a form's item.
  void AppendLabel();

 private:
  struct Holder {
    const MarkupNode& element;
    const VueDirectives& directives;
    const VueTag& tag;
  };

  const VueDirectives* Nearest(std::string_view role) const;
  void AppendRules();
  void AppendCommand(const VueDirective& command);

  VueScope& scope_;
  std::vector<Holder> holders_;
};

/// True for the listener of a menu that its items take over.
bool IsVueMenuCommand(const VueDirective& listener, const VueTag& tag);

}  // namespace toolsweep
