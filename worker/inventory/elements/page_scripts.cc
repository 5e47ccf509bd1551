#include "worker/inventory/elements/page_scripts.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/delegation.h"
#include "worker/inventory/elements/field.h"
#include "worker/inventory/elements/markup.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr int kMaxStartUpDepth = 8;

/// The page itself, and the files of code that its front end has found to run on it.
std::vector<const SourceFile*> ScriptsOf(Project& project, const SourceFile& page) {
  std::vector<const SourceFile*> scripts = {&page};
  for (Node node : page.root().children()) {
    const std::string_view path = note::Of(node, note::kScriptFile);
    if (!path.empty()) scripts.push_back(&project.Load(path));
  }
  return scripts;
}

/// The selector that a link of a chain looks up, if it is a lookup.
std::string SelectorOf(Evaluator& evaluator, const Value& link) {
  if (!link.is_call) {
    const bool is_named =
        link.base != nullptr && (link.base->text == "forms" || link.base->text == "elements");
    return is_named ? "[name=" + std::string(link.text) + "],#" + std::string(link.text) : "";
  }
  const std::string argument(evaluator.At(link.operands, 0).string());
  if (argument.empty()) return {};
  if (link.text == "getElementById") return "#" + argument;
  if (link.text == "getElementsByClassName") return "." + argument;
  static const NameSet kBySelector =
      "querySelector querySelectorAll getElementsByTagName $ jQuery find";
  // jQuery is often handed in as a parameter, which only the call spells.
  return kBySelector.Has(link.text) || link.node.first().text() == "$" ? argument : "";
}

/// A listener in any of its spellings, with the expression that it is added to as its target.
/// Without a handler if `node` adds none.
Listener ReadListener(Evaluator& evaluator, Node node, const Frame* frame) {
  static const NameSet kShorthands = "click submit change keyup keydown keypress";
  const Node member = node.first();
  if (!member.Is(Syntax::kMember)) return {};
  const bool is_property = node.Is(Syntax::kAssign) && member.text().starts_with("on");
  if (is_property || (node.Is(Syntax::kCall) && kShorthands.Has(member.text()))) {
    return {member.first(), member.text(), {node.child(1), frame}};
  }
  if (!node.Is(Syntax::kCall) || (member.text() != "addEventListener" && member.text() != "on"))
    return {};
  const Node handler = member.text() == "on" ? node.last() : node.child(2);
  const bool delegates = member.text() == "on" && node.child(2).Is(Syntax::kString);
  return {member.first(),
          evaluator.Evaluate(node.child(1), frame).string(),
          {handler, frame},
          delegates ? node.child(2).text() : ""};
}

/// Runs code as the page does when it loads, to see with which arguments a helper such as
/// `on(element, type, handler)` adds its listener.
void RunStartUp(Evaluator& evaluator, Node code, const Frame* frame, int depth,
                const std::function<void(Node, const Frame*)>& visit) {
  evaluator.Walk(code, frame, [&](Node node) {
    visit(node, frame);
    if ((!node.Is(Syntax::kCall) && !node.Is(Syntax::kNew)) || depth == kMaxStartUpDepth) return;
    const Operands arguments = evaluator.ArgumentsOf(node, frame);
    const Value* callee = OptionOf(evaluator.Evaluate(node.first(), frame), Value::Kind::kFunction);
    static const NameSet kReady = "DOMContentLoaded load";
    if (node.Is(Syntax::kNew)) {
      const Value* instance = OptionOf(evaluator.Evaluate(node, frame), Value::Kind::kInstance);
      const Node type = instance != nullptr ? instance->base->node : Node();
      const Node constructor =
          type.Is(Syntax::kClass) ? type.Find(Syntax::kFunction, "constructor") : type;
      callee = constructor
                   ? &evaluator.Make(
                         {.node = constructor, .frame = instance->base->frame, .self = instance})
                   : nullptr;
    } else if (callee == nullptr && arguments.size() > 1 &&
               kReady.Has(evaluator.At(arguments, 0).string())) {
      callee = OptionOf(evaluator.At(arguments, 1), Value::Kind::kFunction);
    }
    if (callee == nullptr) return;
    RunStartUp(evaluator, callee->node.last(), evaluator.Enter(*callee, arguments), depth + 1,
               visit);
  });
}

/// Stands in for the elements that a listener on the whole page serves, if none of them is known.
std::vector<Node> StandInForPage(const SourceFile& page, const Listener& listener) {
  std::vector<Node> targets = SelectAll(page.root(), "body");
  if (targets.empty() && &listener.handler.node.file() == &page)
    targets = SelectAll(page.root(), "script");
  targets.resize(std::min<std::size_t>(targets.size(), 1));
  return targets;
}

bool MayDelegate(Node element) {
  static const NameSet kControls = "a button input select textarea label";
  return !kControls.Has(element.text());
}

/// The listener once for each element that it serves.
std::vector<Listener> ResolveListener(Context& context, const SourceFile& file, const Value& target,
                                      const Listener& listener) {
  std::vector<Node> elements;
  if (target.path == "document.createElement()") {
    if (&target.node.file() == &file) elements = {target.node};
  } else if (file.is_html()) {
    // getElementById(config.id) may be any element. A helper's parameter is looked at per call.
    const Value& sought = context.evaluator().At(target.operands, 0);
    const bool is_whole_page = target.path == "document" || target.path == "document.body" ||
                               (target.is_call && (target.node.child(1).text() == "document" ||
                                                   sought.string() == "body")) ||
                               (target.is_call && target.path.starts_with("document.") &&
                                sought.IsChain() && !sought.Is(Value::Kind::kParameter));
    elements = is_whole_page ? std::vector{file.root()} : ElementsOfLookup(context, file, target);
    const bool may_delegate = !elements.empty() && listener.event != "submit" &&
                              std::ranges::all_of(elements, MayDelegate);
    if (may_delegate || is_whole_page || !listener.delegate.empty()) {
      std::vector<Listener> delegated =
          DelegatedListeners(context.evaluator(), file, elements, listener);
      if (!delegated.empty()) return delegated;
    }
    if (is_whole_page) elements = StandInForPage(file, listener);
  }
  std::vector<Listener> listeners;
  listeners.reserve(elements.size());
  for (Node element : elements) listeners.push_back({element, listener.event, listener.handler});
  return listeners;
}

/// The variable of `for (const button of buttons)` stands for all of them.
Node CollectionOrSelf(Node target) {
  const Declaration* declared = DeclarationOf(target);
  const Node loop = declared != nullptr ? declared->node.Enclosing(Syntax::kForEach) : Node();
  return loop && loop.first().Contains(declared->node) ? loop.child(1) : target;
}

/// A script's statements, or those of a page's inline scripts.
std::vector<Node> TopLevelOf(const SourceFile& file) {
  if (!file.is_html()) return {file.root()};
  std::vector<Node> statements;
  for (Node script : SelectAll(file.root(), "script")) {
    for (Node statement : ContentOf(script)) statements.push_back(statement);
  }
  return statements;
}

}  // namespace

std::vector<Node> ElementsOfLookup(Context& context, const SourceFile& page, const Value& lookup) {
  Evaluator& evaluator = context.evaluator();
  const Evaluator::Question question(evaluator);
  std::vector<Node> elements;
  if (question.exhausted()) return elements;
  ForEachOption(lookup, [&](const Value& link) {
    std::vector<Node> found;
    if (link.Is(Value::Kind::kParameter) && link.path.empty() && link.position == 0 &&
        link.owner.parent().first().text() == "forEach") {
      found =
          ElementsOfLookup(context, page, evaluator.Evaluate(link.owner.parent().first().first()));
    } else if (link.path == "Array.from()") {
      found = ElementsOfLookup(context, page, evaluator.At(link.operands, 0));
    } else if (link.Is(Value::Kind::kArray) && link.node.first().Is(Syntax::kSpread)) {
      found = ElementsOfLookup(context, page, evaluator.Evaluate(link.node.first().first()));
    } else if (link.Is(Value::Kind::kExternal) && link.base == nullptr && link.package.empty()) {
      // An element's id is also a global name.
      if (link.path != "document") found = SelectAll(page.root(), "#" + std::string(link.path));
    } else if (link.IsChain() && link.base != nullptr && link.base->path == "document.forms" &&
               ParseNumber(link.text)) {
      const std::vector<Node> forms = SelectAll(page.root(), "form");
      const auto position = static_cast<std::size_t>(std::abs(*ParseNumber(link.text)));
      if (position < forms.size()) found = {forms[position]};
    } else if (link.IsChain() && link.base != nullptr) {
      std::vector<Node> scopes = ElementsOfLookup(context, page, *link.base);
      const std::string selector = SelectorOf(evaluator, link);
      if (scopes.empty()) scopes = {page.root()};
      // A member that is no lookup, such as `[0]` or `.value`, stays with its element.
      found = selector.empty() ? scopes : SelectAll(scopes.front(), selector);
      if (found.empty() && scopes.front() != page.root()) found = SelectScripted(page, selector);
      if (link.is_call && link.text == "querySelector" && !found.empty()) found.resize(1);
    }
    for (Node element : found) {
      if (element.Is(Syntax::kElement)) elements.push_back(element);
    }
  });
  return elements;
}

std::vector<Listener> FindListeners(Context& context, const SourceFile& file) {
  if (!file.is_html() && !Contains(file.text(), "document.createElement")) return {};
  std::vector<const SourceFile*> scripts = {&file};
  if (file.is_html()) scripts = ScriptsOf(context.project(), file);
  if (file.is_html()) context.evaluator().ShareGlobals(scripts);

  Evaluator& evaluator = context.evaluator();
  std::vector<Listener> listeners;
  std::vector<Node> in_helpers;
  const auto add = [&](Node node, const Frame* frame) {
    const Listener listener = ReadListener(evaluator, node, frame);
    if (!listener.handler.node) return;
    const Value& target = evaluator.Evaluate(CollectionOrSelf(listener.target), frame);
    const std::vector<Listener> resolved = ResolveListener(context, file, target, listener);
    listeners.insert(listeners.end(), resolved.begin(), resolved.end());
    if (resolved.empty() && frame == nullptr && !target.Is(Value::Kind::kExternal))
      in_helpers.push_back(node);
  };
  for (const SourceFile* script : scripts) {
    for (Node node : script->root().subtree()) add(node, nullptr);
  }
  if (in_helpers.empty() || !file.is_html()) return listeners;
  for (const SourceFile* script : scripts) {
    const Evaluator::Question question(evaluator);
    for (Node statement : TopLevelOf(*script)) {
      RunStartUp(evaluator, statement, nullptr, 0, [&](Node node, const Frame* frame) {
        if (frame != nullptr &&
            std::find(in_helpers.begin(), in_helpers.end(), node) != in_helpers.end())
          add(node, frame);
      });
    }
  }
  return listeners;
}

}  // namespace toolsweep
