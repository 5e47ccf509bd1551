#include "worker/syntax/languages/svelte/component.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/paths.h"
#include "worker/syntax/languages/svelte/markup.h"
#include "worker/syntax/languages/svelte/names.h"
#include "worker/syntax/languages/svelte/rewriting.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

/// A route's file is named after its folder: "SettingsPage" for "settings/+page.svelte".
std::string SvelteComponentName(std::string_view path) {
  std::string name = ComponentNameOfFile(path);
  if (!BaseName(path).starts_with('+')) return name;
  const std::string_view folder = BaseName(DirName(path));
  return (folder == "routes" ? "Home" : ComponentNameOfFile(folder)) + name;
}

/// The statements of the instance script, or of the one that runs once for the module.
Tree ParseSvelteScript(TreeBuilder& builder, const SvelteMarkup& markup, bool of_module) {
  return builder.Aside([&] {
    for (const MarkupNode& node : markup.nodes()) {
      if (node.kind != MarkupNode::Kind::kElement || builder.Slice(node.head) != "script") continue;
      bool is_module = false;
      for (const MarkupAttribute& attribute : node.attributes) {
        const std::string_view name = builder.Slice(attribute.name);
        is_module = is_module || name == "module" || name == "context";
      }
      if (is_module == of_module && !node.children.empty())
        AppendScript(builder, node.children.front().span, Grammar::kTypeScript);
    }
  });
}

/// Turns the instance script into the parameter and the statements of a function.
class SvelteInstance {
 public:
  SvelteInstance(TreeBuilder& builder, SvelteRewriter& rewriter, Node script)
      : builder_(builder), rewriter_(rewriter), script_(script) {
    for (Node statement : script.children()) NoteExports(statement);
    for (Node statement : script.children()) NoteProps(statement);
  }

  void AppendParameter() {
    const Span span = props_.empty() ? Span() : props_.front().variable.span();
    AppendNode(builder_, Syntax::kParameters, span, {}, [&] {
      AppendNode(builder_, Syntax::kDefault, span, {}, [&] {
        AppendNode(builder_, Syntax::kObjectPattern, span, {}, [&] {
          for (const Prop& prop : props_) prop.name.empty() ? AppendRunes(prop) : AppendLet(prop);
          AppendRest(kSvelteProps);
        });
      });
    });
  }

  void AppendStatements(std::string_view component) {
    for (Node statement : script_.children()) {
      if (const Node reactive = ReactiveStatementIn(builder_, statement)) {
        AppendReactive(reactive);
      } else if (!statement.Is(Syntax::kImport)) {
        AppendStatement(statement.Is(Syntax::kExport) ? statement.first() : statement);
      }
    }
    if (!exported_as_.empty()) AppendExports(component);
  }

 private:
  struct Prop {
    /// Empty for the one variable that `$props()` fills.
    std::string_view name;
    Node variable;
  };

  void NoteExports(Node statement) {
    for (Node part : (statement.Is(Syntax::kExport) ? statement : Node()).children()) {
      if (part.Is(Syntax::kSpecifier)) exported_as_[part.first().text()] = part.text();
      if (part.Is(Syntax::kFunction)) exported_as_[part.text()] = part.text();
      for (Node variable : (part.Is(Syntax::kVariables) ? part : Node()).children()) {
        const Node name = variable.first();
        if (name.Is(Syntax::kIdentifier)) exported_as_[name.text()] = name.text();
      }
    }
  }

  void NoteProps(Node statement) {
    const Node variables = statement.Is(Syntax::kExport) ? statement.first() : statement;
    for (Node variable : (variables.Is(Syntax::kVariables) ? variables : Node()).children()) {
      const auto exported = exported_as_.find(variable.first().text());
      if (variable.child(1).Is(Syntax::kCall) && variable.child(1).first().text() == "$props") {
        props_.push_back({{}, variable});
      } else if (exported != exported_as_.end() && variables.text() != "const") {
        props_.push_back({exported->second, variable});
        exported_as_.erase(exported);
      } else {
        continue;
      }
      prop_variables_.insert(variable.index());
    }
  }

  void AppendRest(std::string_view name) {
    rewriter_.NoteProps(name);
    AppendNode(builder_, Syntax::kSpread, {}, {}, [&] { AppendPath(builder_, {}, {name}); });
  }

  void NoteBindable(std::string_view prop, Node local) {
    rewriter_.NoteBindable(local.text(), builder_.Keep(SvelteBindingEvent(prop)));
  }

  /// `export let size = 1` is `size: size = 1`.
  void AppendLet(const Prop& prop) {
    const Span span = prop.variable.span();
    NoteBindable(prop.name, prop.variable.first());
    AppendNode(builder_, Syntax::kProperty, span, SveltePropName(builder_, prop.name), [&] {
      if (!prop.variable.child(1)) return rewriter_.Copy(prop.variable.first());
      AppendNode(builder_, Syntax::kDefault, span, {}, [&] {
        for (Node part : prop.variable.children()) rewriter_.Copy(part);
      });
    });
  }

  void AppendRunes(const Prop& prop) {
    const Node target = prop.variable.first();
    if (target.Is(Syntax::kIdentifier)) return AppendRest(target.text());
    for (Node entry : target.children()) {
      if (entry.Is(Syntax::kSpread)) {
        AppendRest(entry.first().text());
        continue;
      }
      if (entry.last().child(1).first().text() == "$bindable")
        NoteBindable(entry.text(), entry.last().first());
      AppendNode(builder_, Syntax::kProperty, entry.span(), SveltePropName(builder_, entry.text()),
                 [&] { rewriter_.Copy(entry.last()); });
    }
  }

  void AppendStatement(Node statement) {
    if (!statement || statement.Is(Syntax::kSpecifier)) return;
    if (!statement.Is(Syntax::kVariables)) return rewriter_.Copy(statement);
    AppendNode(builder_, Syntax::kVariables, statement.span(), statement.text(), [&] {
      for (Node variable : statement.children()) {
        if (!prop_variables_.contains(variable.index())) rewriter_.Copy(variable);
      }
    });
  }

  /// In runes: `let total = a + b` if it declares a name, and else `$effect(() => statement)`.
  void AppendReactive(Node statement) {
    const Span span = statement.span();
    const Node target = statement.first();
    const bool declares = statement.Is(Syntax::kAssign) && statement.text() == "=" &&
                          (target.Is(Syntax::kObjectPattern) || target.Is(Syntax::kArrayPattern) ||
                           (target.Is(Syntax::kIdentifier) && !target.text().starts_with('$') &&
                            !rewriter_.IsDeclared(target.text())));
    if (!declares) {
      return AppendCall(builder_, span, {"$effect"}, [&] {
        AppendArrow(
            builder_, span, [&] { AppendNamedParameters(builder_, span, {}); },
            [&] { rewriter_.Copy(statement); });
      });
    }
    AppendVariable(
        builder_, span, "let", [&] { rewriter_.Copy(target); },
        [&] {
          AppendCall(builder_, span, {"$derived"}, [&] { rewriter_.Copy(statement.last()); });
        });
  }

  /// `Name.$$exports = {open, close}`
  void AppendExports(std::string_view component) {
    AppendNode(builder_, Syntax::kAssign, {}, "=", [&] {
      AppendPath(builder_, {}, {component, kSvelteExports});
      AppendNode(builder_, Syntax::kObject, {}, {}, [&] {
        for (const auto& exported : exported_as_) {
          AppendNode(builder_, Syntax::kProperty, {}, exported.second,
                     [&] { AppendPath(builder_, {}, {exported.first}); });
        }
      });
    });
  }

  TreeBuilder& builder_;
  SvelteRewriter& rewriter_;
  Node script_;
  /// By the name inside. Props are taken out of it.
  std::map<std::string_view, std::string_view> exported_as_;
  std::vector<Prop> props_;
  std::set<std::uint32_t> prop_variables_;
};

}  // namespace

void AppendSvelteComponent(TreeBuilder& builder, const SourceText& source) {
  const std::string_view name = builder.Keep(SvelteComponentName(source.path));
  SvelteMarkup markup(builder, name);
  const Tree module_tree = ParseSvelteScript(builder, markup, true);
  const Tree instance_tree = ParseSvelteScript(builder, markup, false);
  const Tree markup_tree = builder.Aside([&] { markup.Append(); });
  const Node module_script(&module_tree, 0);
  const Node instance_script(&instance_tree, 0);

  SvelteRewriter rewriter(builder, {module_script, instance_script});
  for (Node statement : instance_script.children()) {
    if (statement.Is(Syntax::kImport)) AppendCopy(builder, statement);
  }
  for (Node statement : module_script.children()) AppendCopy(builder, statement);
  AppendImport(builder, {}, "svelte/store", "get", kSvelteStoreReader);

  SvelteInstance instance(builder, rewriter, instance_script);
  const Span span = builder.whole();
  builder.Open(Syntax::kExport, span);
  builder.Open(Syntax::kSpecifier, span, "default");
  AppendNode(builder, Syntax::kFunction, span, name, [&] {
    instance.AppendParameter();
    AppendNode(builder, Syntax::kBlock, span, {}, [&] {
      instance.AppendStatements(name);
      AppendNode(builder, Syntax::kReturn, span, {}, [&] {
        AppendFragment(builder, span, [&] {
          for (Node node : Node(&markup_tree, 0).children()) rewriter.Copy(node);
        });
      });
      rewriter.AppendStoreValues();
    });
  });
  builder.Close();
  builder.Close();
}

}  // namespace toolsweep
