#include "worker/syntax/lowering.h"

#include <array>
#include <cctype>
#include <utility>
#include <vector>

#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void AppendNames(TreeBuilder& builder, Span span, std::span<const std::string_view> names) {
  if (names.size() > 1) {
    return AppendNode(builder, Syntax::kMember, span, names.back(),
                      [&] { AppendNames(builder, span, names.first(names.size() - 1)); });
  }
  builder.Leaf(names[0] == "this" ? Syntax::kThis : Syntax::kIdentifier, span, names[0]);
}

}  // namespace

void AppendNode(TreeBuilder& builder, Syntax kind, Span span, std::string_view text,
                const Part& children) {
  builder.Open(kind, span, text);
  if (children) children();
  builder.Close();
}

void AppendPath(TreeBuilder& builder, Span span, std::initializer_list<std::string_view> names) {
  AppendNames(builder, span, names);
}

void AppendCall(TreeBuilder& builder, Span span, std::initializer_list<std::string_view> callee,
                const Part& arguments) {
  AppendNode(builder, Syntax::kCall, span, {}, [&] {
    AppendPath(builder, span, callee);
    if (arguments) arguments();
  });
}

void AppendNamedParameters(TreeBuilder& builder, Span span,
                           std::initializer_list<std::string_view> names) {
  AppendNode(builder, Syntax::kParameters, span, {}, [&] {
    for (const std::string_view name : names)
      AppendNode(builder, Syntax::kDefault, span, {}, [&] { AppendPath(builder, span, {name}); });
  });
}

void AppendArrow(TreeBuilder& builder, Span span, const Part& parameters, const Part& body) {
  AppendNode(builder, Syntax::kFunction, span, {}, [&] {
    builder.current().flags = NodeData::kArrow;
    parameters();
    body();
  });
}

void AppendVariable(TreeBuilder& builder, Span span, std::string_view keyword, const Part& target,
                    const Part& value) {
  AppendNode(builder, Syntax::kVariables, span, keyword, [&] {
    AppendNode(builder, Syntax::kVariable, span, {}, [&] {
      target();
      value();
    });
  });
}

void AppendEventAssignment(TreeBuilder& builder, Span span, const Part& target) {
  AppendNode(builder, Syntax::kAssign, span, "=", [&] {
    target();
    AppendPath(builder, span, {"$event"});
  });
}

void AppendStringAttribute(TreeBuilder& builder, Span span, std::string_view name,
                           std::string_view value) {
  builder.Open(Syntax::kAttribute, span, name);
  builder.Leaf(Syntax::kString, span, value);
  builder.Close();
}

void AppendImport(TreeBuilder& builder, Span span, std::string_view specifier,
                  std::string_view exported, std::string_view local) {
  AppendNode(builder, Syntax::kImport, span, specifier, [&] {
    AppendNode(builder, Syntax::kSpecifier, span, exported,
               [&] { AppendPath(builder, span, {local}); });
  });
}

void AppendComponent(TreeBuilder& builder, std::string_view name, std::string_view props,
                     const Part& statements, const Part& markup) {
  const Span span = builder.whole();
  builder.Open(Syntax::kExport, span);
  builder.Open(Syntax::kSpecifier, span, "default");
  AppendNode(builder, Syntax::kFunction, span, name, [&] {
    AppendNamedParameters(builder, {}, {props});
    AppendNode(builder, Syntax::kBlock, span, {}, [&] {
      if (statements) statements();
      AppendNode(builder, Syntax::kReturn, span, {},
                 [&] { AppendFragment(builder, span, markup); });
    });
  });
  builder.Close();
  builder.Close();
}

bool IsComponentTag(std::string_view tag) {
  return Contains(tag, ".") || (!tag.empty() && tag[0] >= 'A' && tag[0] <= 'Z');
}

void AppendElement(TreeBuilder& builder, const MarkupNode& element, std::string_view tag,
                   const Part& inside) {
  const std::vector<std::string_view> names = Split(tag, '.');
  AppendNode(builder, Syntax::kElement, element.span, tag, [&] {
    AppendNode(builder, Syntax::kTag, element.head, {}, [&] {
      if (IsComponentTag(tag) && !names.empty()) AppendNames(builder, element.head, names);
    });
    if (inside) inside();
  });
}

void AppendFragment(TreeBuilder& builder, Span span, const Part& content) {
  AppendElement(builder, {.span = span, .head = {span.begin, span.begin}}, {}, content);
}

void AppendLoop(TreeBuilder& builder, Span span, const Part& list, const Part& parameters,
                const Part& row) {
  AppendNode(builder, Syntax::kCall, span, {}, [&] {
    AppendNode(builder, Syntax::kMember, span, "map", list);
    AppendArrow(builder, span, parameters, row);
  });
}

void AppendInterpolated(TreeBuilder& builder, Span span, std::span<const Island> islands,
                        const std::function<void(const Island&)>& value) {
  const auto append_text = [&](Span text) {
    builder.Leaf(Syntax::kString, text, builder.DecodeMarkup(builder.Slice(text)));
  };
  islands = IslandsIn(islands, span);
  if (islands.empty()) return append_text(span);
  AppendNode(builder, Syntax::kTemplate, span, {}, [&] {
    std::uint32_t from = span.begin;
    for (const Island& island : islands) {
      if (from < island.span.begin) append_text({from, island.span.begin});
      value(island);
      from = island.span.end;
    }
    if (from < span.end) append_text({from, span.end});
  });
}

void AppendHandler(TreeBuilder& builder, Span span, const EventModifiers& modifiers,
                   const Part& statements) {
  const auto append_block = [&] {
    AppendNode(builder, Syntax::kBlock, span, {}, [&] {
      if (modifiers.prevents_default) AppendCall(builder, span, {"$event", "preventDefault"});
      if (modifiers.stops_propagation) AppendCall(builder, span, {"$event", "stopPropagation"});
      if (statements) statements();
    });
  };
  const auto append_key_test = [&] {
    AppendNode(builder, Syntax::kBinary, span, "===", [&] {
      AppendPath(builder, span, {"$event", "key"});
      builder.Leaf(Syntax::kString, span, modifiers.key);
    });
    append_block();
  };
  const auto append_body = [&] {
    if (modifiers.key.empty()) return append_block();
    AppendNode(builder, Syntax::kBlock, span, {},
               [&] { AppendNode(builder, Syntax::kConditional, span, {}, append_key_test); });
  };
  AppendArrow(
      builder, span, [&] { AppendNamedParameters(builder, span, {"$event"}); }, append_body);
}

void AppendTwoWayBinding(TreeBuilder& builder, Span span, std::string_view prop,
                         std::string_view event, const Part& target) {
  AppendNode(builder, Syntax::kAttribute, span, prop, target);
  AppendNode(builder, Syntax::kAttribute, span, event, [&] {
    AppendHandler(builder, span, {}, [&] { AppendEventAssignment(builder, span, target); });
  });
}

void AppendCopy(TreeBuilder& builder, Node node, const std::function<bool(Node)>& replace) {
  if (replace && replace(node)) return;
  AppendNode(builder, node.kind(), node.span(), node.text(), [&] {
    builder.current().flags = node.data().flags;
    for (Node child : node.children()) AppendCopy(builder, child, replace);
  });
}

std::string EventAttributeName(std::string_view event) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kRespelt = {
      {{"dblclick", "onDoubleClick"},
       {"contextmenu", "onContextMenu"},
       {"focusout", "onBlur"},
       {"focusin", "onFocus"}}};
  for (const auto& respelt : kRespelt) {
    if (event == respelt.first) return std::string(respelt.second);
  }
  for (const std::string_view family :
       {"key", "mouse", "pointer", "touch", "drag", "animation", "transition", "composition"}) {
    if (event.starts_with(family))
      return "on" + ComponentName(family) + ComponentName(event.substr(family.size()));
  }
  return "on" + ComponentName(event);
}

std::string ComponentName(std::string_view name) {
  std::string joined;
  bool starts_word = true;
  for (const char byte : name) {
    const auto code = static_cast<unsigned char>(byte);
    const bool separates = code < 0x80 && std::isalnum(code) == 0;
    if (!separates) joined += starts_word ? static_cast<char>(std::toupper(code)) : byte;
    starts_word = separates;
  }
  return joined;
}

std::string ComponentNameOfFile(std::string_view path) {
  const std::string_view file = BaseName(path);
  const std::string_view stem = file.substr(0, file.find('.'));
  const std::string name = ComponentName(stem == "index" ? BaseName(DirName(path)) : stem);
  return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' ? name : "Page" + name;
}

}  // namespace toolsweep
