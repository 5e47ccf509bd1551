#include "worker/syntax/languages/vue/script.h"

#include <re2/re2.h>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/script_front_end.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

constexpr std::string_view kExternalOptions = "$options";

Tree ParseVueScript(TreeBuilder& builder, const std::optional<VueBlock>& block) {
  return builder.Aside([&] {
    if (!block) return;
    AppendScript(builder, builder.SpanOf(block->content),
                 block->Attribute("lang") == "ts" ? Grammar::kTypeScript : Grammar::kTsx);
  });
}

/// The object in `{...}`, `defineComponent({...})` or `Base.extend({...})`.
Node OptionsLiteralOf(Node exported) {
  while (exported.Is(Syntax::kCall) && exported.child(1)) exported = exported.child(1);
  return exported.Is(Syntax::kObject) ? exported : Node();
}

Node OptionOfVue(Node options, std::string_view name) {
  return options.Find(Syntax::kProperty, name).last();
}

std::string_view MacroOf(Node node) {
  return node.Is(Syntax::kCall) && node.first().Is(Syntax::kIdentifier) ? node.first().text() : "";
}

/// The specifier in `() => import("./a.vue")`; empty if there is none.
std::string_view LazyModuleOf(Node value) {
  for (Node node : value.subtree()) {
    if (MacroOf(node) == "import") return node.child(1).text();
  }
  return {};
}

/// The members of the type that starts `text`: a literal, or a name that `file` gives to one.
std::string_view MembersOfType(std::string_view text, std::string_view file) {
  text = Trim(text);
  if (text.starts_with('{')) return BracketedText(text, 0);
  static const RE2 kName(R"(^(\w+))");
  std::string name;
  if (!RE2::PartialMatch(text, kName, &name)) return {};
  for (const std::string_view keyword : {"interface ", "type "}) {
    const std::size_t at = file.find(std::string(keyword).append(name));
    if (const std::size_t open = file.find('{', at); open != std::string_view::npos)
      return BracketedText(file, open);
  }
  return {};
}

}  // namespace

VueScript::VueScript(TreeBuilder& builder, const VueBlocks& blocks)
    : builder_(builder),
      has_setup_(blocks.setup.has_value()),
      external_script_(blocks.script ? blocks.script->Attribute("src") : ""),
      plain_(ParseVueScript(builder, blocks.script)),
      setup_(ParseVueScript(builder, blocks.setup)) {
  for (Node statement : Node(&plain_, 0).children()) {
    const Node exported = statement.Find(Syntax::kSpecifier, "default").first();
    if (statement.Is(Syntax::kExport) && statement.text().empty() && exported) exported_ = exported;
  }
  options_ = OptionsLiteralOf(exported_);
  ReadOptions(options_);
  for (const Tree* script : {&plain_, &setup_}) {
    Declare({script, 0});
    ReadMacros({script, 0});
  }
}

void VueScript::Declare(Node program) {
  for (Node statement : program.children()) {
    if (statement.Is(Syntax::kExport)) statement = statement.first();
    if (statement.Is(Syntax::kFunction) || statement.Is(Syntax::kClass) ||
        statement.Is(Syntax::kEnum))
      declared_.emplace(statement.text());
    if (!statement.Is(Syntax::kImport) && !statement.Is(Syntax::kVariables)) continue;
    for (Node declaration : statement.children()) {
      for (Node name : declaration.first().subtree()) {
        if (name.Is(Syntax::kIdentifier)) declared_.emplace(name.text());
      }
    }
  }
}

void VueScript::ReadOptions(Node options) {
  if (OptionOfVue(options, "inheritAttrs").text() == "false") inherits_attributes_ = false;
  AddOwnProps(OptionOfVue(options, "props"), false);
  AddOwnProps(OptionOfVue(options, "emits"), true);
  for (Node entry : OptionOfVue(options, "components").children()) {
    if (entry.Is(Syntax::kProperty)) declared_.insert(ComponentName(entry.text()));
  }
}

void VueScript::ReadMacros(Node program) {
  for (Node node : program.subtree()) {
    if (!node.Is(Syntax::kCall)) continue;
    const std::string_view callee = node.first().text();
    const Node first = node.child(1);
    if (callee == "defineProps" || callee == "defineEmits") {
      AddOwnProps(first, callee == "defineEmits");
      if (!first) ReadTypedNames(node, callee == "defineEmits");
    } else if (callee == "defineOptions") {
      ReadOptions(first);
    } else if (callee == "defineModel") {
      const std::string name(first.Is(Syntax::kString) ? first.text() : "modelValue");
      own_props_.insert({name, VueEventProp("update:" + name)});
    } else if (IsAmong(callee, "emit emits $emit") && first.Is(Syntax::kString)) {
      own_props_.insert(VueEventProp(first.text()));
    }
  }
}

/// Types are not in the tree, so `defineProps<{title: string}>()` is read as text.
void VueScript::ReadTypedNames(Node call, bool are_events) {
  static const RE2 kMember(
      R"re(\(\s*\w+\s*:\s*["']([\w:-]+)["']|(?m:^|[;,])\s*["']?([\w:-]+?)["']?\??\s*:[\s\[])re",
      RE2::Latin1);
  const std::string_view text = builder_.Slice(call.span());
  re2::StringPiece rest(MembersOfType(text.substr(text.find('<') + 1), builder_.source()));
  for (std::string event, member; RE2::FindAndConsume(&rest, kMember, &event, &member);) {
    own_props_.insert(are_events ? VueEventProp(event + member) : member);
  }
}

void VueScript::AddOwnProps(Node list, bool are_events) {
  if (!list.Is(Syntax::kArray) && !list.Is(Syntax::kObject)) return;
  for (Node entry : list.children()) {
    if (!entry.text().empty())
      own_props_.insert(are_events ? VueEventProp(entry.text()) : CamelCase(entry.text()));
  }
}

void VueScript::Copy(Node node) {
  AppendCopy(builder_, node, [this](Node part) { return ReplaceMacro(part); });
}

bool VueScript::ReplaceMacro(Node node) {
  if (options_ && node == options_.Find(Syntax::kFunction, "setup") &&
      node.last().Is(Syntax::kBlock)) {
    AppendSetupOption(node);
    return true;
  }
  // These two options are appended as statements of their own.
  if (options_ && node.parent() == options_) return IsAmong(node.text(), "components watch");
  const std::string_view macro = MacroOf(node);
  const Span span = node.span();
  if (macro == "defineProps" || macro == "withDefaults") {
    AppendPath(builder_, span, {kVueProps});
  } else if (macro == "useAttrs" || (node.Is(Syntax::kMember) && node.text() == kVueAttrs)) {
    AppendPath(builder_, span, {kVueAttrs});
  } else if (macro == "defineEmits") {
    AppendPath(builder_, span, {"this", "$emit"});
  } else if (macro == "defineModel") {
    AppendCall(builder_, span, {"this", "$model"}, [&] {
      const Node name = node.child(1);
      builder_.Leaf(Syntax::kString, span, name.Is(Syntax::kString) ? name.text() : "modelValue");
    });
  } else {
    return false;
  }
  return true;
}

/// `setup(props, {emit}) {}` becomes `setup() { const props = $props, {emit} = this.$context; }`,
/// so that code in it means the same wherever it is entered.
void VueScript::AppendSetupOption(Node setup) {
  const auto append_parameters_as_constants = [&] {
    for (Node parameter : setup.first().children()) {
      const Span span = parameter.span();
      AppendNode(builder_, Syntax::kVariable, span, {}, [&] {
        AppendCopy(builder_, parameter.first());
        parameter == setup.first().first() ? AppendPath(builder_, span, {kVueProps})
                                           : AppendPath(builder_, span, {"this", "$context"});
      });
    }
  };
  AppendNode(builder_, Syntax::kFunction, setup.span(), setup.text(), [&] {
    builder_.current().flags = NodeData::kArrow;
    builder_.Leaf(Syntax::kParameters, setup.first().span());
    AppendNode(builder_, Syntax::kBlock, setup.last().span(), {}, [&] {
      AppendNode(builder_, Syntax::kVariables, setup.first().span(), "const",
                 append_parameters_as_constants);
      for (Node statement : setup.last().children()) Copy(statement);
    });
  });
}

/// `components: {UserCard: Card}` becomes `const UserCard = Card`.
void VueScript::AppendRegistrations() {
  for (Node entry : OptionOfVue(options_, "components").children()) {
    const Span span = entry.span();
    const std::string_view name = builder_.Keep(ComponentName(entry.text()));
    if (!entry.Is(Syntax::kProperty) || entry.last().text() == name) continue;
    if (const std::string_view module = LazyModuleOf(entry); !module.empty()) {
      AppendImport(builder_, span, module, "default", name);
      continue;
    }
    AppendVariable(
        builder_, span, "const", [&] { AppendPath(builder_, span, {name}); },
        [&] { Copy(entry.last()); });
  }
}

/// `watch: {page() {}}` becomes `this.$watch("page", function () {})`.
void VueScript::AppendWatchers() {
  for (Node entry : OptionOfVue(options_, "watch").children()) {
    Node handler = entry.Is(Syntax::kFunction) ? entry : entry.last();
    if (handler.Is(Syntax::kObject)) {
      const Node method = handler.Find(Syntax::kFunction, "handler");
      handler = method ? method : OptionOfVue(handler, "handler");
    }
    if (!handler) continue;
    const Span span = entry.span();
    AppendCall(builder_, span, {"this", "$watch"}, [&] {
      builder_.Leaf(Syntax::kString, span, entry.text());
      handler.Is(Syntax::kString) ? AppendPath(builder_, span, {"this", handler.text()})
                                  : Copy(handler);
    });
  }
}

void VueScript::AppendModule() {
  AppendImport(builder_, {}, "vue", kVueInstanceMaker, kVueInstanceMaker);
  if (!external_script_.empty())
    AppendImport(builder_, {}, builder_.Keep(external_script_), "default", kExternalOptions);
  for (Node statement : Node(&plain_, 0).children()) {
    if (!statement.Contains(exported_)) AppendCopy(builder_, statement);
  }
  for (Node statement : Node(&setup_, 0).children()) {
    if (statement.Is(Syntax::kImport)) AppendCopy(builder_, statement);
  }
  AppendRegistrations();
}

void VueScript::AppendBody() {
  const Span span = exported_ ? exported_.span() : Span();
  AppendVariable(
      builder_, span, "const", [&] { builder_.Leaf(Syntax::kIdentifier, {}, "this"); },
      [&] {
        AppendCall(builder_, span, {kVueInstanceMaker}, [&] {
          if (exported_) {
            Copy(exported_);
          } else if (external_script_.empty()) {
            builder_.Leaf(Syntax::kNull, span);
          } else {
            AppendPath(builder_, span, {kExternalOptions});
          }
          AppendPath(builder_, {}, {kVueProps});
        });
      });
  AppendWatchers();
  for (Node statement : Node(&setup_, 0).children()) {
    if (!statement.Is(Syntax::kImport)) Copy(statement);
  }
}

}  // namespace toolsweep
