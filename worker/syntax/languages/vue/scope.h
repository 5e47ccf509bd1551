// What the names in a template stand for.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "worker/syntax/language.h"
#include "worker/syntax/languages/vue/script.h"
#include "worker/syntax/languages/vue/widgets.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {

/// What a tag is.
struct VueTag {
  /// The element's text in the tree; empty for a fragment.
  std::string_view role;
  /// The expression that names a component, with dots; empty for an element of the browser.
  std::string_view component;
  std::string_view button_type;
};

class VueScope {
 public:
  VueScope(TreeBuilder& builder, const SourceText& source, const VueScript& script)
      : builder_(builder), source_(source), script_(script), own_props_(script.own_props()) {}

  TreeBuilder& builder() { return builder_; }

  /// Appends a parsed part of the template, with `this.name` for what is the instance's.
  void AppendCode(Node code);
  void AppendExpression(Span span);
  void AppendName(Span span, std::string_view name);
  /// Runs `inside` with the parameters' names in scope. It gets the part that appends them.
  void WithParameters(Span parameters, const std::function<void(const Part&)>& inside);

  VueTag ResolveTag(std::string_view tag);
  bool Declares(std::string_view name) const;
  /// Keeps a prop from falling through to the root element.
  void Take(std::string_view prop) { own_props_.emplace(prop); }

  /// An import for each component that the template uses without one.
  void AppendImports();
  /// `const {title, onSave, ...$attrs} = $props`
  void AppendAttrs();

 private:
  struct Import {
    std::string specifier;
    std::string_view exported;
  };

  TreeBuilder& builder_;
  const SourceText& source_;
  const VueScript& script_;
  VueScript::Names own_props_;
  std::multiset<std::string_view> locals_;
  std::map<std::string_view, Import> imports_;
};

}  // namespace toolsweep
