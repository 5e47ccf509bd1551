#include "worker/syntax/languages/vue/scope.h"

#include <vector>

#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/implicit_imports.h"
#include "worker/syntax/languages/vue/components.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/script_front_end.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// The names that the functions in a piece of code declare, for as long as this lives.
class VueLocals {
 public:
  VueLocals(std::multiset<std::string_view>& locals, Node code) : locals_(locals) {
    for (Node node : code.subtree()) {
      const Node pattern = node.Is(Syntax::kVariable) ? node.first() : node;
      if (!node.Is(Syntax::kParameters) && !node.Is(Syntax::kVariable)) continue;
      for (Node name : pattern.subtree()) {
        if (name.Is(Syntax::kIdentifier)) added_.push_back(locals.insert(name.text()));
      }
    }
  }
  VueLocals(const VueLocals&) = delete;
  VueLocals& operator=(const VueLocals&) = delete;
  ~VueLocals() {
    for (const auto entry : added_) locals_.erase(entry);
  }

 private:
  std::multiset<std::string_view>& locals_;
  std::vector<std::multiset<std::string_view>::iterator> added_;
};

bool IsVisibleToEveryTemplate(std::string_view name) {
  return IsAmong(
      name,
      "$event $props $attrs arguments Math Number Date Array Object Boolean String RegExp "
      "Map Set JSON Intl console parseInt parseFloat isNaN encodeURIComponent require");
}

}  // namespace

bool VueScope::Declares(std::string_view name) const {
  return locals_.contains(name) || (script_.has_setup() && script_.declared().contains(name));
}

void VueScope::AppendName(Span span, std::string_view name) {
  const bool is_imported = script_.has_setup() && !script_.own_props().contains(name) &&
                           FindImplicitImport(source_.project, source_.path, name);
  if (Declares(name) || IsVisibleToEveryTemplate(name) || is_imported)
    return AppendPath(builder_, span, {name});
  AppendPath(builder_, span, {"this", name});
}

void VueScope::AppendCode(Node code) {
  const VueLocals locals(locals_, code);
  AppendCopy(builder_, code, [&](Node node) {
    if (node.Is(Syntax::kCall) && node.first().text() == "$emit" &&
        node.child(1).Is(Syntax::kString))
      Take(VueEventProp(node.child(1).text()));
    if (!node.Is(Syntax::kIdentifier)) return false;
    AppendName(node.span(), node.text());
    return true;
  });
}

void VueScope::AppendExpression(Span span) {
  const Tree code = builder_.Aside([&] { toolsweep::AppendExpression(builder_, span); });
  AppendCode(Node(&code, 0).first());
}

void VueScope::WithParameters(Span parameters, const std::function<void(const Part&)>& inside) {
  const Tree aside = builder_.Aside([&] { AppendParameters(builder_, parameters); });
  const Node list = Node(&aside, 0).first();
  const VueLocals locals(locals_, list);
  inside([&] { AppendCopy(builder_, list); });
}

VueTag VueScope::ResolveTag(std::string_view tag) {
  if (IsNativeTag(tag)) return {tag};
  if (Contains(tag, ".")) return {tag, tag};
  std::string_view name = builder_.Keep(ComponentName(tag));
  const auto as_widget = [&](std::string_view component) -> VueTag {
    VueWidget widget = FindVueWidget(name);
    return {builder_.Keep(std::move(widget.role)), component, widget.button_type};
  };
  if (script_.declared().contains(name) || locals_.contains(name)) return as_widget(name);
  if (std::string camel = CamelCase(name); script_.has_setup() && Declares(camel))
    return as_widget(builder_.Keep(std::move(camel)));

  const VueComponents& components = VueComponents::Of(source_.project, source_.path);
  if (name.starts_with("Lazy") && !components.FileOf(name.substr(4)).empty()) name.remove_prefix(4);
  if (const std::string_view file = components.FileOf(name); !file.empty()) {
    if (file != source_.path)
      imports_[name] = {RelativePath(DirName(source_.path), file), "default"};
    return {name, name};
  }
  if (name != ComponentNameOfFile(source_.path))
    imports_[name] = {std::string(FindVueWidget(name).package), name};
  return as_widget(name);
}

void VueScope::AppendImports() {
  for (const auto& [name, import] : imports_)
    AppendImport(builder_, {}, builder_.Keep(import.specifier), import.exported, name);
}

void VueScope::AppendAttrs() {
  const auto append_pattern = [&] {
    for (const std::string& prop : own_props_)
      builder_.Leaf(Syntax::kProperty, {}, builder_.Keep(prop));
    AppendNode(builder_, Syntax::kSpread, {}, {}, [&] { AppendPath(builder_, {}, {kVueAttrs}); });
  };
  AppendVariable(
      builder_, {}, "const",
      [&] { AppendNode(builder_, Syntax::kObjectPattern, {}, {}, append_pattern); },
      [&] { AppendPath(builder_, {}, {kVueProps}); });
}

}  // namespace toolsweep
