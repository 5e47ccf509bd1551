#include "worker/syntax/languages/vue/directives.h"

#include <algorithm>

#include "support/text.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

VueDirective ParseVueDirective(std::string_view text) {
  VueDirective directive;
  if (text.starts_with("v-")) {
    const std::size_t end = std::min(text.find_first_of(":."), text.size());
    directive.name = text.substr(2, end - 2);
    text.remove_prefix(end + (text.substr(end).starts_with(':') ? 1 : 0));
  } else if (text.find_first_of(":@#") == 0) {
    directive.name = text[0] == ':' ? "bind" : "on";
    if (text[0] == '#') directive.name = "slot";
    text.remove_prefix(1);
  }
  // A slot's name may have dots, as in `#item.actions`.
  const bool has_modifiers = !directive.name.empty() && directive.name != "slot";
  const std::size_t dot = has_modifiers ? std::min(text.find('.'), text.size()) : text.size();
  directive.argument = text.substr(0, dot);
  directive.modifiers = Split(text.substr(dot), '.');
  return directive;
}

class VueAttributeWriter {
 public:
  VueAttributeWriter(VueScope& scope, const VueDirectives& directives, const VueTag& tag)
      : scope_(scope), builder_(scope.builder()), directives_(directives), tag_(tag) {}

  void Write() {
    for (const VueDirective& directive : directives_.all()) {
      const bool takes_object = directive.name == "bind" || directive.name == "on";
      if (takes_object && directive.argument.empty()) {
        if (directive.value) AppendSpread(*directive.value);
      } else if (directive.name.empty() || directive.name == "bind") {
        AppendAttribute(directive);
      } else if (directive.name == "model" && directive.value) {
        AppendProp(directive,
                   directive.argument.empty() ? "modelValue" : CamelCase(directive.argument));
      } else if (Contains(directive.name, "tooltip") && directive.value) {
        Append(directive, "tooltip");
      }
    }
    if (IsLibraryButton() && !has_type_) AppendStringAttribute(builder_, {}, "type", "button");
  }

 private:
  bool IsLibraryButton() const { return tag_.role == "Button" && !tag_.button_type.empty(); }

  void Append(const VueDirective& attribute, std::string_view name) {
    AppendNode(builder_, Syntax::kAttribute, attribute.span, name,
               [&] { AppendVueValue(scope_, attribute); });
  }

  /// What is merged into `$attrs` does not keep it from being passed on.
  void AppendSpread(Span value) {
    const std::string_view text = builder_.Slice(value);
    const bool passes_on = Contains(text, kVueAttrs) || Contains(text, "$listeners");
    AppendNode(builder_, Syntax::kSpread, value, {}, [&] {
      passes_on ? AppendPath(builder_, value, {kVueAttrs}) : scope_.AppendExpression(value);
    });
  }

  void AppendAttribute(const VueDirective& attribute) {
    const std::string_view written = attribute.argument;
    const bool is_looks = !attribute.name.empty() && IsAmong(written, "class style");
    if (is_looks || written.starts_with('[') || IsAmong(written, "is slot slot-scope")) return;
    if (written == "ref" && attribute.name.empty() && attribute.value) return AppendRef(attribute);
    if (attribute.name.empty() && IsAmong(written, "required disabled readonly multiple checked"))
      return builder_.Leaf(Syntax::kAttribute, attribute.span, written);
    if (tag_.component.empty() || written.starts_with("data-") || written.starts_with("aria-"))
      return Append(attribute, written);
    AppendProp(attribute, CamelCase(written));
  }

  void AppendRef(const VueDirective& attribute) {
    const std::string_view name = builder_.Slice(*attribute.value);
    AppendNode(builder_, Syntax::kAttribute, attribute.span, "ref", [&] {
      scope_.Declares(name) ? AppendPath(builder_, *attribute.value, {name})
                            : AppendPath(builder_, *attribute.value, {"this", "$refs", name});
    });
  }

  void AppendProp(const VueDirective& attribute, std::string name) {
    if (IsLibraryButton() && (name == "type" || name == tag_.button_type)) {
      // Where `type` chooses the looks, it may still say "submit".
      if (name != tag_.button_type && directives_.Constant("type") != "submit") return;
      has_type_ = true;
      return Append(attribute, "type");
    }
    if (name == "modelValue") {
      if (!tag_.component.empty()) Append(attribute, "modelValue");
      if (const std::string_view shown = NameOfModel(); !shown.empty()) Append(attribute, shown);
      return;
    }
    if (name == "value" && ModelOfVueComponent(tag_.role) == VueModel::kOpen)
      Append(attribute, "open");
    if (name == "items" && !tag_.button_type.empty()) name = "options";
    Append(attribute, builder_.Keep(std::move(name)));
  }

  std::string_view NameOfModel() const {
    const VueModel model =
        tag_.component.empty() ? VueModel::kValue : ModelOfVueComponent(tag_.role);
    if (model != VueModel::kValue) return model == VueModel::kOpen ? "open" : "";
    const bool is_ticked = IsAmong(directives_.Constant("type"), "checkbox radio");
    return is_ticked || directives_.Attribute("value") != nullptr ? "checked" : "value";
  }

  VueScope& scope_;
  TreeBuilder& builder_;
  const VueDirectives& directives_;
  const VueTag& tag_;
  bool has_type_ = false;
};

}  // namespace

bool VueDirective::Has(std::string_view modifier) const {
  return std::ranges::find(modifiers, modifier) != modifiers.end();
}

VueDirectives::VueDirectives(const TreeBuilder& builder, const MarkupNode& element)
    : builder_(builder) {
  for (const MarkupAttribute& attribute : element.attributes) {
    VueDirective& directive = all_.emplace_back(ParseVueDirective(builder.Slice(attribute.name)));
    directive.span = attribute.span;
    if (attribute.value && (directive.name.empty() || builder.Trimmed(*attribute.value).size() > 0))
      directive.value = attribute.value;
  }
}

const VueDirective* VueDirectives::Find(std::string_view name) const {
  const auto found = std::ranges::find(all_, name, &VueDirective::name);
  return found == all_.end() ? nullptr : &*found;
}

const VueDirective* VueDirectives::Attribute(std::string_view name) const {
  const auto found = std::ranges::find_if(all_, [&](const VueDirective& directive) {
    return directive.argument == name && (directive.name.empty() || directive.name == "bind");
  });
  return found == all_.end() ? nullptr : &*found;
}

std::string_view VueDirectives::Constant(std::string_view name) const {
  const VueDirective* attribute = Attribute(name);
  const bool is_constant = attribute != nullptr && attribute->name.empty() && attribute->value;
  return is_constant ? builder_.Slice(*attribute->value) : std::string_view();
}

std::uint32_t VueDirectives::PlaceForAttribute(Span name) const {
  std::uint32_t place = name.end;
  for (const VueDirective& directive : all_) {
    const bool leads = directive.name.empty() || directive.name == "bind"
                           ? IsAmong(directive.argument, "is id ref key slot slot-scope")
                           : !IsAmong(directive.name, "on html text");
    if (!leads) break;
    place = directive.span.end;
  }
  return place;
}

void AppendVueValue(VueScope& scope, const VueDirective& attribute) {
  TreeBuilder& builder = scope.builder();
  if (attribute.name.empty()) {
    if (attribute.value) AppendInterpolated(builder, *attribute.value, {}, {});
  } else if (attribute.value) {
    scope.AppendExpression(*attribute.value);
  } else {
    scope.AppendName(attribute.span, builder.Keep(CamelCase(attribute.argument)));
  }
}

void AppendVueAttributes(VueScope& scope, const VueDirectives& directives, const VueTag& tag) {
  VueAttributeWriter(scope, directives, tag).Write();
}

}  // namespace toolsweep
