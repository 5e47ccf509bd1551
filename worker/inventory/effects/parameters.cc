// Tracer: calls of props and of other parameters, whose values come from elsewhere.
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/words.h"
#include "worker/syntax/annotations.h"

namespace toolsweep {
namespace {

constexpr int kMaxCallSiteDepth = 4;

/// `props.onSave.call()` has "onSave".
std::string_view FirstLink(const Value& chain) {
  return chain.path.substr(0, chain.path.find_first_of(".("));
}

/// What the file pushes onto the array in a variable, such as a store's listeners.
std::vector<Operand> PushedItems(Node variable) {
  std::vector<Operand> items;
  const Declaration* declaration = variable.file().Lookup(variable.text(), variable);
  for (Node node : (declaration != nullptr ? declaration->scope : Node()).subtree()) {
    if (node.Is(Syntax::kCall) && node.first().text() == "push" &&
        node.first().first().text() == variable.text()) {
      items.push_back({node.child(1)});
    }
  }
  return items;
}

/// What a component of the app passes to a function that is its content or fills one of its slots.
const Value* GivenToSlot(Context& context, Node function) {
  Node holder = function.parent();
  if (!holder.Is(Syntax::kElement)) return nullptr;
  const bool is_named = holder.parent().Is(Syntax::kAttribute);
  const std::string_view slot = is_named ? holder.parent().text() : "children";
  if (is_named) holder = holder.parent().parent();
  const std::optional<Rendering> rendering = RenderingOf(context, {holder});
  for (Node node : (rendering ? rendering->component : Node()).subtree()) {
    if (node.Is(Syntax::kCall) && node.first().text() == slot && node.child(1).Is(Syntax::kObject))
      return &context.evaluator().Evaluate(node.child(1), rendering->frame);
  }
  return nullptr;
}

}  // namespace

void Tracer::InvokeParameter(const Value& callee, Operands arguments) {
  const Node creation = callee.owner.parent();
  // `resolve` and `reject` only continue the code that waits, which is traced anyway.
  if (creation.Is(Syntax::kNew) && creation.first().text() == "Promise") return;
  const bool is_prop = callee.position == 0 && IsComponent(callee.owner);
  const bool is_member = is_prop ? FirstLink(callee) != callee.path : !callee.path.empty();
  if (is_member && IsStandardMethod(callee.text)) return InvokeCallbacks(arguments);
  if (is_prop && InvokeInjectedProp({*this, callee, arguments})) return;

  const std::string_view name = callee.path.empty() ? site().first().text() : callee.text;
  if (IsCallbackName(name) && (callbacks_ == Callbacks::kNote || !is_prop)) {
    trace_.forwards.push_back(is_prop ? FirstLink(callee) : name);
    return InvokeCallbacks(arguments);
  }
  if (is_prop ? InvokeAtCallSites(callee, arguments) : InvokeOnItems(callee, arguments)) return;
  if (const Value* given = is_member && !is_prop ? GivenToSlot(context_, callee.owner) : nullptr) {
    const Value& passed = evaluator_.Rebase(callee, *given);
    if (!passed.Is(Value::Kind::kUndefined)) return Invoke(passed, arguments);
  }
  const Node parameter =
      is_member && !is_prop ? callee.owner.first().child(callee.position) : Node();
  const Value& annotated = parameter ? AnnotatedInstance(evaluator_, parameter) : callee;
  if (annotated.Is(Value::Kind::kInstance) || annotated.package.starts_with("@angular/"))
    return Invoke(evaluator_.Rebase(callee, annotated), arguments);
  RecordUnknown(callee);
  InvokeCallbacks(arguments);
}

/// True if every call site was seen.
bool Tracer::InvokeAtCallSites(const Value& callee, Operands arguments) {
  if (call_site_depth_ == kMaxCallSiteDepth) return false;
  const CallSites& sites = context_.CallSitesOf(callee.owner);
  ++call_site_depth_;
  for (Node element : sites.elements) {
    Invoke(evaluator_.Rebase(callee, evaluator_.PropsOf(element, nullptr)), arguments);
  }
  --call_site_depth_;
  return sites.complete && !sites.elements.empty();
}

/// For the parameter of a callback such as `items.map((item) => ...)`, if the items are known.
bool Tracer::InvokeOnItems(const Value& callee, Operands arguments) {
  const Node method = callee.owner.parent().first();
  if (callee.position != 0 || (method.text() != "map" && method.text() != "forEach")) return false;
  const Value& list = evaluator_.Evaluate(method.first(), callee.frame);
  if (!list.Is(Value::Kind::kArray)) return false;
  std::vector<Operand> items = PushedItems(method.first());
  items.insert(items.end(), list.operands.begin(), list.operands.end());
  for (const Operand& item : items) {
    Invoke(evaluator_.Rebase(callee, evaluator_.Evaluate(item)), arguments);
  }
  return !items.empty();
}

}  // namespace toolsweep
