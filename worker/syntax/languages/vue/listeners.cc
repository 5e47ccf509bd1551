// v-on, and the half of v-model that listens.
#include <map>

#include "worker/syntax/languages/vue/compounds.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/script_front_end.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

constexpr std::string_view kFurtherArguments = "$more";

bool WaitsForEnterKey(const VueDirective& listener) {
  return listener.Has("enter") || listener.Has("13");
}

/// Empty if the directive does not listen.
std::string EventOfVueDirective(const VueDirective& directive, const VueTag& tag) {
  if (directive.name == "model" || directive.Has("sync")) {
    if (!directive.value) return {};
    const std::string_view prop = directive.argument.empty() ? "modelValue" : directive.argument;
    return VueEventProp(std::string("update:").append(prop));
  }
  if (directive.name != "on" || directive.argument.empty() || IsVueMenuCommand(directive, tag))
    return {};
  std::string event = tag.component.empty() ? EventAttributeName(directive.argument)
                                            : VueEventProp(directive.argument);
  // Escape, Ctrl with Enter and the right button are events of their own, which no tool causes.
  for (const std::string_view modifier : directive.modifiers) {
    if (!IsAmong(modifier, "prevent stop self once capture passive native exact enter 13 left"))
      event += ComponentName(modifier);
  }
  return event;
}

class VueHandlerWriter {
 public:
  explicit VueHandlerWriter(VueScope& scope) : scope_(scope), builder_(scope.builder()) {}

  void Write(const std::vector<const VueDirective*>& listeners) {
    const VueDirective& first = *listeners.front();
    if (listeners.size() == 1 && first.name == "on" && first.modifiers.empty()) {
      const Tree code = Parse(first);
      if (const Node function = FunctionIn(code)) return scope_.AppendCode(function);
      return AppendFunction(first.span, [&] { AppendStatements(first, code); });
    }
    AppendFunction(first.span, [&] {
      for (const VueDirective* listener : listeners) AppendListener(*listener);
    });
  }

 private:
  Tree Parse(const VueDirective& listener) {
    return builder_.Aside([&] {
      if (listener.value) AppendScript(builder_, *listener.value, Grammar::kTypeScript);
    });
  }

  /// Absent if the code is to be run as statements.
  static Node FunctionIn(const Tree& code) {
    const Node only = Node(&code, 0).first();
    const bool is_function = only.Is(Syntax::kIdentifier) || only.Is(Syntax::kMember) ||
                             only.Is(Syntax::kSubscript) || only.Is(Syntax::kFunction);
    return is_function && !only.next() ? only : Node();
  }

  void AppendFurtherArguments(Span span) {
    AppendNode(builder_, Syntax::kSpread, span, {},
               [&] { AppendPath(builder_, span, {kFurtherArguments}); });
  }

  /// `($event, ...$more) => { statements }`
  void AppendFunction(Span span, const Part& statements) {
    const auto parameters = [&] {
      AppendNode(builder_, Syntax::kParameters, span, {}, [&] {
        AppendNode(builder_, Syntax::kDefault, span, {},
                   [&] { AppendPath(builder_, span, {"$event"}); });
        AppendNode(builder_, Syntax::kDefault, span, {}, [&] { AppendFurtherArguments(span); });
      });
    };
    AppendArrow(builder_, span, parameters,
                [&] { AppendNode(builder_, Syntax::kBlock, span, {}, statements); });
  }

  void AppendStatements(const VueDirective& listener, const Tree& code) {
    const Span span = listener.span;
    if (listener.Has("prevent")) AppendCall(builder_, span, {"$event", "preventDefault"});
    if (listener.Has("stop")) AppendCall(builder_, span, {"$event", "stopPropagation"});
    if (const Node function = FunctionIn(code)) {
      return AppendNode(builder_, Syntax::kCall, span, {}, [&] {
        scope_.AppendCode(function);
        AppendPath(builder_, span, {"$event"});
        AppendFurtherArguments(span);
      });
    }
    for (Node statement : Node(&code, 0).children()) scope_.AppendCode(statement);
  }

  void AppendListener(const VueDirective& listener) {
    const Span span = listener.span;
    if (listener.name != "on") {
      return AppendEventAssignment(builder_, span, [&] { AppendVueValue(scope_, listener); });
    }
    const Tree code = Parse(listener);
    if (!WaitsForEnterKey(listener)) return AppendStatements(listener, code);
    AppendNode(builder_, Syntax::kConditional, span, {}, [&] {
      AppendNode(builder_, Syntax::kBinary, span, "===", [&] {
        AppendPath(builder_, span, {"$event", "key"});
        builder_.Leaf(Syntax::kString, span, "Enter");
      });
      AppendNode(builder_, Syntax::kBlock, span, {}, [&] { AppendStatements(listener, code); });
    });
  }

  VueScope& scope_;
  TreeBuilder& builder_;
};

}  // namespace

void AppendVueListeners(VueScope& scope, const VueDirectives& directives, const VueTag& tag) {
  std::map<std::string, std::vector<const VueDirective*>> listeners_by_event;
  for (const VueDirective& directive : directives.all()) {
    std::string event = EventOfVueDirective(directive, tag);
    if (!event.empty()) listeners_by_event[std::move(event)].push_back(&directive);
  }
  TreeBuilder& builder = scope.builder();
  for (const auto& entry : listeners_by_event) {
    AppendNode(builder, Syntax::kAttribute, entry.second.front()->span, builder.Keep(entry.first),
               [&] { VueHandlerWriter(scope).Write(entry.second); });
  }
}

}  // namespace toolsweep
