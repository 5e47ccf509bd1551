#include "worker/syntax/languages/vue/compounds.h"

#include "worker/syntax/word_list.h"

namespace toolsweep {

bool IsVueMenuCommand(const VueDirective& listener, const VueTag& tag) {
  return tag.role == "Menu" && listener.name == "on" && listener.argument == "command" &&
         listener.value;
}

void VueCompounds::Enter(const MarkupNode& element, const VueDirectives& directives,
                         const VueTag& tag, const Part& content) {
  holders_.push_back({element, directives, tag});
  content();
  holders_.pop_back();
}

const VueDirectives* VueCompounds::Nearest(std::string_view role) const {
  for (std::size_t at = holders_.size(); at-- > 0;) {
    if (holders_[at].tag.role == role) return &holders_[at].directives;
  }
  return nullptr;
}

void VueCompounds::AppendLabel() {
  const Holder& item = holders_.back();
  const VueDirective* label = item.directives.Attribute("label");
  if (label == nullptr || item.element.children.empty() ||
      !IsAmong(item.tag.role, "FormItem FormField FormGroup"))
    return;
  AppendElement(scope_.builder(), {.span = label->span, .head = label->span}, "label",
                [&] { AppendVueValue(scope_, *label); });
}

/// `<el-form :rules="rules"><el-form-item prop="title">` gives its input `rules.title`.
void VueCompounds::AppendRules() {
  TreeBuilder& builder = scope_.builder();
  const VueDirectives* item = Nearest("FormItem");
  const VueDirectives* form = Nearest("Form");
  if (item == nullptr) return;
  if (const VueDirective* required = item->Attribute("required"))
    AppendNode(builder, Syntax::kAttribute, required->span, "required",
               [&] { AppendVueValue(scope_, *required); });
  if (const VueDirective* own = item->Attribute("rules"))
    return AppendNode(builder, Syntax::kAttribute, own->span, "rules",
                      [&] { AppendVueValue(scope_, *own); });
  const VueDirective* table = form != nullptr ? form->Attribute("rules") : nullptr;
  for (const std::string_view attribute : {"prop", "path", "name"}) {
    const std::string_view key = item->Constant(attribute);
    if (table == nullptr || key.empty()) continue;
    return AppendNode(builder, Syntax::kAttribute, table->span, "rules", [&] {
      AppendNode(builder, Syntax::kMember, table->span, key,
                 [&] { AppendVueValue(scope_, *table); });
    });
  }
}

/// `<el-dropdown @command="run">` calls `run` with the `command` of the item that is clicked.
void VueCompounds::AppendCommand(const VueDirective& command) {
  TreeBuilder& builder = scope_.builder();
  const VueDirectives* menu = Nearest("Menu");
  if (menu == nullptr) return;
  for (const VueDirective& listener : menu->all()) {
    if (!IsVueMenuCommand(listener, {"Menu"})) continue;
    const Tree code = builder.Aside([&] { scope_.AppendExpression(*listener.value); });
    const Node function = Node(&code, 0).first();
    const auto append_call = [&] {
      if (function.Is(Syntax::kCall)) return AppendCopy(builder, function);
      AppendNode(builder, Syntax::kCall, command.span, {}, [&] {
        AppendCopy(builder, function);
        AppendVueValue(scope_, command);
      });
    };
    AppendNode(builder, Syntax::kAttribute, command.span, "onClick",
               [&] { AppendHandler(builder, command.span, {}, append_call); });
  }
}

void VueCompounds::AppendInherited(const VueDirectives& directives, const VueTag& tag) {
  if (directives.Find("model") != nullptr && directives.Attribute("rules") == nullptr)
    AppendRules();
  const VueDirective* command = directives.Attribute("command");
  if (command != nullptr && tag.role == "DropdownItem") AppendCommand(*command);
}

}  // namespace toolsweep
