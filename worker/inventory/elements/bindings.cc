#include "worker/inventory/elements/bindings.h"

#include <algorithm>
#include <array>

#include "support/text.h"
#include "worker/inventory/elements/declared_requests.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/elements/page_scripts.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// When an element has several, the earliest here is how it is operated.
constexpr std::array<std::string_view, 16> kDomEvents = {
    "onSubmit",  "action",        "onCheckedChange", "onClick",      "onPress", "formAction",
    "onKeyDown", "onKeyPress",    "onKeyUp",         "onChange",     "onInput", "onBlur",
    "onDrop",    "onDoubleClick", "onMouseDown",     "onPointerDown"};

std::size_t RankOf(std::string_view event) {
  return std::find(kDomEvents.begin(), kDomEvents.end(), event) - kDomEvents.begin();
}

/// "click" and "onclick" are "onClick". Empty for an event that no person causes on purpose.
std::string_view ReactSpelling(std::string_view event) {
  if (event.starts_with("on")) event.remove_prefix(2);
  if (event == "dblclick") return "onDoubleClick";
  if (event == "focusout") return "onBlur";
  for (const std::string_view known : kDomEvents) {
    if (known.starts_with("on") && AsciiLower(known.substr(2)) == event) return known;
  }
  return {};
}

std::string_view EventOfAttribute(Node attribute) {
  const std::string_view name = attribute.text();
  // The only `href` that holds code is a `javascript:` address.
  if (attribute.file().is_html()) return name == "href" ? "onClick" : ReactSpelling(name);
  return name == "onClickCapture" ? "onClick" : name;
}

/// The event of a control that is interactive even without a handler of its own.
std::string_view NaturalEvent(Node element) {
  const std::string_view tag = element.text();
  if (const std::string_view event = EventOfDeclaredRequest(element); !event.empty()) return event;
  if (tag == "form" || tag == "Form" || tag.ends_with(".Form")) return "onSubmit";
  if (tag == "button" || tag.ends_with("Button")) return "onClick";
  if (IsHost(element) && AttributeOf(element, "role").first().text() == "button") return "onClick";
  static const NameSet kButtonTypes = "button submit image";
  if (tag == "input" && kButtonTypes.Has(AttributeOf(element, "type").first().text()))
    return "onClick";
  return {};
}

void AddHandler(Binding& binding, std::string_view event, const Operand& handler) {
  if (binding.handlers.empty() || RankOf(event) < RankOf(binding.event)) {
    binding.event = event;
    binding.handlers.insert(binding.handlers.begin(), handler);
  } else {
    binding.handlers.push_back(handler);
  }
}

/// {label: "Delete", onClick: remove}, or {handleDelete: remove} for a hook that builds a menu.
bool IsMenuItemHandler(Node entry) {
  static const NameSet kHandlers = "onClick onSelect action handler command click callback";
  const Node object = entry.parent();
  if (!object.Is(Syntax::kObject) || entry.last().Is(Syntax::kString)) return false;
  const bool is_spread_on_element =
      object.parent().Is(Syntax::kSpread) && object.parent().parent().Is(Syntax::kElement);
  if (is_spread_on_element || IsPropsOfCreatedElement(object)) return IsDomEvent(entry.text());
  if (kHandlers.Has(entry.text())) {
    return object.Find(Syntax::kProperty, "label") || object.Find(Syntax::kProperty, "title");
  }
  // An action factory's description: {name: "Archive", perform: archive}.
  if (entry.text() == "perform") return bool(object.Find(Syntax::kProperty, "name"));
  static const NameSet kMenus = "menu actions";
  Node call = object.parent();
  return entry.text().starts_with("handle") && IsCallbackName(entry.text()) &&
         call.Is(Syntax::kCall) && HasWord(call.first().text(), kMenus);
}

void AddListener(std::vector<Binding>& bindings, const Listener& listener) {
  const std::string_view event = ReactSpelling(listener.event);
  if (event.empty()) return;
  auto binding = std::find_if(bindings.begin(), bindings.end(),
                              [&](const Binding& other) { return other.node == listener.target; });
  if (binding == bindings.end()) {
    const bool is_element = listener.target.Is(Syntax::kElement);
    binding = bindings.insert(
        binding, {is_element ? Binding::Kind::kElement : Binding::Kind::kCreated, listener.target});
  }
  if (listener.handler.node) AddHandler(*binding, event, listener.handler);
  binding->other_branches.insert(binding->other_branches.end(), listener.other_branches.begin(),
                                 listener.other_branches.end());
  // The browser submits a form whatever else a script listens to.
  if (listener.target.text() == "form") binding->event = "onSubmit";
}

}  // namespace

bool IsLifecycle(std::string_view name) {
  static const NameSet kNames =
      "*Open *Close *Closed *OpenChange *Success *Error *Load *Loaded *Ready *Mount *Focus "
      "*Outside onMouse* onPointer* onTouch* onScroll* onWheel onAnimation* onTransition* "
      "onResize* onDragStart onDragOver onDragEnter onDragLeave onDragMove onDragCancel "
      "onComposition* onEscapeKeyDown onContextMenu onInvalid onDismiss onHide onExited *Rejected";
  return kNames.Has(name);
}

bool IsPropsOfCreatedElement(Node object) {
  const Node call = object.parent();
  return call.Is(Syntax::kCall) && call.first().text() == "createElement" &&
         call.child(2) == object;
}

bool IsDomEvent(std::string_view event) { return RankOf(event) < kDomEvents.size(); }

std::vector<Binding> BindingsOfElement(Node element) {
  if (!element.Is(Syntax::kElement)) return {};
  std::vector<Binding> bindings;
  Binding native{.node = element, .event = NaturalEvent(element)};
  for (Node attribute : element.children()) {
    const Node handler = attribute.first();
    if (!attribute.Is(Syntax::kAttribute) || !handler || handler.Is(Syntax::kString) ||
        handler.Is(Syntax::kTemplate) || handler.Is(Syntax::kElement)) {
      continue;
    }
    const std::string_view name = EventOfAttribute(attribute);
    if (IsDomEvent(name)) {
      AddHandler(native, name, {handler});
    } else if (!IsHost(element) && IsCallbackName(name) && !IsLifecycle(name)) {
      bindings.push_back({.node = element, .event = name, .handlers = {{handler}}});
    }
  }
  if (!native.handlers.empty() || (bindings.empty() && !native.event.empty())) {
    // The browser submits a form whatever else the form listens to.
    if (NaturalEvent(element) == "onSubmit" && RankOf(native.event) > RankOf("action"))
      native.event = "onSubmit";
    bindings.insert(bindings.begin(), native);
  }
  return bindings;
}

std::vector<Binding> FindBindings(Context& context, const SourceFile& file) {
  std::vector<Binding> bindings;
  for (Node node : file.root().subtree()) {
    if (node.Is(Syntax::kElement)) {
      for (Binding& binding : BindingsOfElement(node)) bindings.push_back(std::move(binding));
    } else if ((node.Is(Syntax::kProperty) || node.Is(Syntax::kFunction)) &&
               IsMenuItemHandler(node)) {
      const Node handler = node.Is(Syntax::kFunction) ? node : node.last();
      bindings.push_back({Binding::Kind::kMenuItem, node, node.text(), {{handler}}});
    }
  }
  for (const Listener& listener : FindListeners(context, file)) AddListener(bindings, listener);
  for (const Listener& listener : FindListenersInStrings(context, file))
    AddListener(bindings, listener);
  std::erase_if(bindings, [](const Binding& binding) {
    return note::Has(binding.node, note::kGuest) ||
           (binding.handlers.empty() && note::Has(binding.node, note::kScripted) &&
            EventOfDeclaredRequest(binding.node).empty());
  });
  std::stable_sort(bindings.begin(), bindings.end(), [](const Binding& a, const Binding& b) {
    return a.node.index() < b.node.index();
  });
  return bindings;
}

}  // namespace toolsweep
