#include "worker/syntax/languages/svelte/attributes.h"

#include <re2/re2.h>

#include <string>

#include "support/text.h"
#include "worker/syntax/braces.h"
#include "worker/syntax/languages/svelte/names.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {

std::string_view SvelteAttributes::TextOf(std::string_view name) const {
  for (const MarkupAttribute& attribute : element_.attributes) {
    if (builder_.Slice(attribute.name) == name) return builder_.Slice(CodeOf(attribute, {}));
  }
  return {};
}

Span SvelteAttributes::CodeOf(const MarkupAttribute& attribute, std::string_view shorthand) const {
  if (!attribute.value) return shorthand.empty() ? Span() : builder_.SpanOf(shorthand);
  const std::span<const Island> inside = IslandsIn(islands_, *attribute.value);
  const bool is_code = inside.size() == 1 && inside[0].span.size() == attribute.value->size();
  return is_code ? InsideBraces(builder_, inside[0].span) : *attribute.value;
}

void SvelteAttributes::Append(std::string_view tag, bool is_component) {
  tag_ = tag;
  is_component_ = is_component;
  for (const MarkupAttribute& attribute : element_.attributes) AppendOne(attribute);
}

void SvelteAttributes::AppendOne(const MarkupAttribute& attribute) {
  const std::string_view name = builder_.Slice(attribute.name);
  if (name.starts_with('{')) return AppendBraced(attribute.name);
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) {
    if (name != "this" && !name.starts_with("--")) AppendPlain(attribute, name);
    return;
  }
  const std::string_view kind = name.substr(0, colon);
  const std::string_view subject = name.substr(colon + 1);
  if (subject.empty()) return;
  if (kind == "on") AppendEvent(attribute, subject);
  if (kind == "bind") AppendBinding(attribute, subject);
  if (kind == "use" && tag_ == "form") AppendFormDirective(attribute, subject);
}

/// `{name}`, `{...props}` or `{@attach action}`.
void SvelteAttributes::AppendBraced(Span island) {
  const Span code = InsideBraces(builder_, island);
  const std::string_view text = builder_.Slice(code);
  if (text.starts_with('@')) return AppendAttachment(island, text);
  if (!HoldsCode(text)) return;
  if (!text.starts_with("...")) {
    return AppendPlain({island, code, island}, text);
  }
  AppendNode(builder_, Syntax::kSpread, island, {}, [&] {
    AppendExpression(builder_, {code.begin + 3, code.end});
  });
  // The field of a remote form: {...createPost.fields.title.as("text")}
  static const RE2 kRemoteField(R"re(\bfields\.([\w.]+)\.as\(\s*["'](\w+))re");
  re2::StringPiece field;
  re2::StringPiece type;
  if (!RE2::PartialMatch(text, kRemoteField, &field, &type)) return;
  for (const auto& given : {std::pair{"name", field}, {"type", type}}) {
    const std::string_view value = given.second;
    AppendNode(builder_, Syntax::kAttribute, island, given.first,
               [&] { builder_.Leaf(Syntax::kString, builder_.SpanOf(value), value); });
  }
}

/// `{@attach fromAction(enhance, () => callback)}` is `use:enhance={callback}`.
void SvelteAttributes::AppendAttachment(Span island, std::string_view code) {
  static const RE2 kAction(R"((?s)@attach\s+(?:fromAction\(\s*)?([\w.$]+))"
                           R"((?:\s*,\s*\(\)\s*=>(.*?),?\s*\)|\((.*)\)|\s*\)?))");
  re2::StringPiece name;
  re2::StringPiece lazy;
  re2::StringPiece given;
  if (tag_ != "form" || !RE2::FullMatch(code, kAction, &name, &lazy, &given)) return;
  const std::string_view argument = lazy.empty() ? given : lazy;
  MarkupAttribute directive{island};
  if (HoldsCode(argument)) directive.value = builder_.SpanOf(argument);
  AppendFormDirective(directive, name);
}

void SvelteAttributes::AppendPlain(const MarkupAttribute& attribute, std::string_view name) {
  AppendNode(builder_, Syntax::kAttribute, attribute.span, SveltePropName(builder_, name), [&] {
    if (!attribute.value) return;
    const Span value = *attribute.value;
    // Unlike React's, a form's action is an address even when it is computed.
    if (name == "action" && tag_ == "form" && builder_.Slice(value).starts_with('{')) {
      return AppendNode(builder_, Syntax::kTemplate, value, {}, [&] { AppendValue(value); });
    }
    AppendValue(value);
  });
}

void SvelteAttributes::AppendValue(Span value) {
  const Span code = CodeOf({.value = value}, {});
  if (code.size() != value.size()) return AppendExpression(builder_, code);
  AppendInterpolated(builder_, value, islands_, [&](const Island& island) {
    AppendExpression(builder_, InsideBraces(builder_, island.span));
  });
}

/// `on:click|preventDefault={save}`. Without a handler, the event goes on to the parent.
void SvelteAttributes::AppendEvent(const MarkupAttribute& attribute, std::string_view directive) {
  const Span span = attribute.span;
  const std::string_view event =
      builder_.Keep(EventAttributeName(directive.substr(0, directive.find('|'))));
  const EventModifiers modifiers{.prevents_default = Contains(directive, "|preventDefault"),
                                 .stops_propagation = Contains(directive, "|stop")};
  const auto append_handler = [&] {
    if (!attribute.value) return AppendPath(builder_, span, {kSvelteProps, event});
    AppendExpression(builder_, CodeOf(attribute, {}));
  };
  AppendNode(builder_, Syntax::kAttribute, span, event, [&] {
    if (!modifiers.prevents_default && !modifiers.stops_propagation) return append_handler();
    AppendHandler(builder_, span, modifiers, [&] {
      AppendNode(builder_, Syntax::kCall, span, {}, [&] {
        append_handler();
        AppendPath(builder_, span, {"$event"});
      });
    });
  });
}

void SvelteAttributes::AppendBinding(const MarkupAttribute& attribute, std::string_view prop) {
  const Span span = attribute.span;
  const Tree code = builder_.Aside([&] { AppendExpression(builder_, CodeOf(attribute, prop)); });
  const Node target = Node(&code, 0).first();
  const auto append_target = [&] { AppendCopy(builder_, target); };
  const std::string_view event = builder_.Keep(SvelteBindingEvent(prop));
  // Beside `bind:group`, `value` is what this one button stands for.
  const std::string_view shown = prop == "group" ? "checked" : prop;
  if (prop == "this") {
    AppendNode(builder_, Syntax::kAttribute, span, "ref", append_target);
    if (!is_component_ || Contains(tag_, ".")) return;
    AppendNode(builder_, Syntax::kAttribute, span, "bind:this", [&] {
      AppendNode(builder_, Syntax::kAssign, span, "=", [&] {
        append_target();
        AppendPath(builder_, span, {tag_, kSvelteExports});
      });
    });
  } else if (target.Is(Syntax::kSequence)) {
    // bind:value={get, set}
    const Node getter = target.first();
    AppendNode(builder_, Syntax::kAttribute, span, shown, [&] {
      AppendCopy(builder_, getter.Is(Syntax::kFunction) ? getter.last() : getter);
    });
    AppendNode(builder_, Syntax::kAttribute, span,
               event.empty() ? builder_.Keep(EventAttributeName(prop) + "Change") : event,
               [&] { AppendCopy(builder_, target.last()); });
  } else if (event.empty()) {
    AppendNode(builder_, Syntax::kAttribute, span, shown, append_target);
  } else {
    AppendTwoWayBinding(builder_, span, shown, event, append_target);
  }
}

/// A directive that takes over a form, as `use:enhance={callback}` does, is its submit handler:
/// `() => enhance(callback)`. It stays as an attribute too.
void SvelteAttributes::AppendFormDirective(const MarkupAttribute& attribute,
                                           std::string_view name) {
  static const RE2 kTakesOver(R"((?i)[\w.$]*(?:enhance\w*|form))");
  if (!RE2::FullMatch(name, kTakesOver)) return;
  const Span span = attribute.span;
  const auto append_action = [&] { AppendExpression(builder_, builder_.SpanOf(name)); };
  AppendNode(builder_, Syntax::kAttribute, span, "use:enhance", append_action);
  AppendNode(builder_, Syntax::kAttribute, span, "onSubmit", [&] {
    AppendHandler(builder_, span, {}, [&] {
      AppendNode(builder_, Syntax::kCall, span, {}, [&] {
        append_action();
        if (attribute.value) AppendExpression(builder_, CodeOf(attribute, {}));
      });
    });
  });
}

}  // namespace toolsweep
