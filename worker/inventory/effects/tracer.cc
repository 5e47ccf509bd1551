#include "worker/inventory/effects/tracer.h"

#include <algorithm>
#include <utility>

#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/plumbing.h"
#include "worker/inventory/effects/streams.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/words.h"
#include "worker/syntax/annotations.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxEffects = 200;
constexpr std::size_t kNearCalls = 3;

bool StartsWithDirective(Node block, std::string_view directive) {
  return block.first().Is(Syntax::kString) && block.first().text() == directive;
}

/// Its body runs on the server, so calling it is the request.
bool IsServerFunction(Node function) {
  return StartsWithDirective(function.last(), "use server") ||
         StartsWithDirective(function.file().root(), "use server");
}

/// The `api.remove` of `ids.forEach(api.remove)`.
bool IsCalledForEachItem(Node argument) {
  static const NameSet kLoops = "forEach map flatMap";
  return argument.Is(Syntax::kMember) && kLoops.Has(argument.parent().first().text());
}

/// A wrapper of the browser's storage may remove a key just before it sets it.
bool ReplacesStoredValue(const Effect& earlier, const Effect& later) {
  return earlier.Is(Effect::Kind::kStorage) && later.Is(Effect::Kind::kStorage) &&
         earlier.name == "removeItem" && later.name == "setItem" && earlier.value != nullptr &&
         later.value != nullptr && earlier.value->text == later.value->text;
}

/// The variable that `const [value, setValue] = useState()` declares first.
std::string_view StateVariable(Node state) { return state.parent().first().first().text(); }

}  // namespace

const Trace& TraceHandler(Context& context, const Operand& handler, Callbacks callbacks) {
  Context::Traces& traces = context.traces();
  const Trace*& known =
      traces.complete[{&handler.node.data(), handler.frame, callbacks == Callbacks::kFollow}];
  if (known != nullptr) return *known;
  Tracer tracer(context, handler, callbacks);
  const Trace& trace = traces.all.emplace_back(tracer.Run());
  // What the evaluator has remembered meanwhile may take the next attempt to the end.
  if (!tracer.ran_out()) known = &trace;
  return trace;
}

Trace Tracer::Run() {
  const Evaluator::Question question(evaluator_);
  if (!handler_) return {};
  const std::vector<Node> classes = ClassesBehind(evaluator_, handler_);
  code_file_ = &(classes.empty() ? handler_ : classes.front()).file();
  if (!handler_.text().empty()) trace_.calls.push_back(handler_.text());
  Invoke(evaluator_.Evaluate(handler_, handler_frame_));
  RunStateSubscribers();
  const bool is_full = trace_.effects.size() >= kMaxEffects;
  DropPlumbing(trace_);
  ran_out_ = question.exhausted();
  if (ran_out_ || is_full) {
    trace_.effects.push_back({.name = "(too much code to trace)", .trail = {handler_}});
  }
  return std::move(trace_);
}

void Tracer::Invoke(const Value& callee, std::optional<Operands> arguments) {
  const Evaluator::Question question(evaluator_);
  if (question.exhausted()) return;
  ForEachOption(callee, [&](const Value& option) {
    if (option.Is(Value::Kind::kFunction)) {
      RunFunction(option, arguments);
    } else if (option.IsChain()) {
      static const std::vector<Operand> kUnseen(2, {.value = &Evaluator::Unknown()});
      InvokeChain(option, arguments.value_or(kUnseen));
    } else if (option.Is(Value::Kind::kMerged)) {
      Invoke(evaluator_.At(option.operands, 0), arguments);
    }
  });
}

void Tracer::RunFunction(const Value& function, std::optional<Operands> arguments) {
  if (std::find(running_.begin(), running_.end(), function.node) != running_.end()) return;
  if (IsServerFunction(function.node)) {
    return Record({.kind = Effect::Kind::kWrite,
                   .name = std::string(NameOf(function.node)),
                   .method = "POST",
                   .remote_code = function.node});
  }
  const QuietKey key{&function.node.data(),
                     function.self != nullptr ? function.self->base : nullptr};
  if (quiet_.contains(key)) return;
  const int doubts_before = doubts_ + evaluator_.branches_decided();
  running_.push_back(function.node);
  trace_.functions.push_back(function.node);
  const Frame* frame = evaluator_.Enter(function, arguments);
  evaluator_.Walk(function.node.last(), frame, [&](Node node) {
    if (node.Is(Syntax::kCall) || node.Is(Syntax::kAssign)) VisitListChange(node, frame);
    if (node.Is(Syntax::kCall) || node.Is(Syntax::kNew)) VisitCall(node, frame);
    if (node.Is(Syntax::kAssign)) VisitAssignment(node, frame);
  });
  running_.pop_back();
  if (doubts_ + evaluator_.branches_decided() == doubts_before) quiet_.insert(key);
}

void Tracer::RunCode(Node expression, const Frame* frame) {
  if (std::find(running_.begin(), running_.end(), expression) != running_.end()) return;
  running_.push_back(expression);
  evaluator_.Walk(expression, frame, [&](Node node) {
    if (node.Is(Syntax::kCall)) VisitCall(node, frame);
  });
  running_.pop_back();
}

void Tracer::VisitCall(Node call, const Frame* frame) {
  const Node callee_node = call.first();
  const std::string_view name = callee_node.text();
  if (&call.file() == &handler_.file() || &call.file() == code_file_) trace_.calls.push_back(name);
  const Operands arguments = evaluator_.ArgumentsOf(call, frame);
  trail_.push_back({call, arguments, frame});
  // Looking up a text is everywhere and not worth following, but `translate` may be the action.
  if (call.Is(Syntax::kNew) || (IsTranslator(name) && name != "translate")) {
    InvokeCallbacks(arguments);
    if (call.Is(Syntax::kNew)) RunConstructor(evaluator_.Evaluate(call, frame), arguments);
  } else if (callee_node.Is(Syntax::kMember) && IsPromiseMethod(name)) {
    for (const Operand& argument : arguments) Invoke(evaluator_.Evaluate(argument));
  } else {
    if (!IsStandardMethod(name) && evaluator_.DependsOnArguments(callee_node, frame)) ++doubts_;
    const Value& callee = evaluator_.Evaluate(callee_node, frame);
    Invoke(callee, arguments);
    if (callee.Is(Value::Kind::kUndefined) && callee_node.Is(Syntax::kMember) &&
        !IsCallbackName(name)) {
      // The object must get the method somewhere that we did not see.
      RecordUnknown({.text = name});
    }
    // A function may keep a callback for later, as one that asks for confirmation does.
    if (!callee.IsChain()) InvokeCallbacks(arguments);
  }
  trail_.pop_back();
}

void Tracer::RunConstructor(const Value& instance, Operands arguments) {
  if (!instance.Is(Value::Kind::kInstance)) return;
  const Value& type = *instance.base;
  const Node constructor =
      type.node.Is(Syntax::kClass) ? type.node.Find(Syntax::kFunction, "constructor") : type.node;
  if (!constructor.Is(Syntax::kFunction)) return;
  const auto earlier = std::ssize(trace_.effects);
  RunFunction(
      {.kind = Value::Kind::kFunction, .node = constructor, .frame = type.frame, .self = &instance},
      arguments);
  // Setting up its own fields and calling `super` is what any constructor does.
  const auto is_set_up = [](const Effect& effect) {
    return !effect.Is(Effect::Kind::kWrite) && !effect.Is(Effect::Kind::kStorage);
  };
  trace_.effects.erase(
      std::remove_if(trace_.effects.begin() + earlier, trace_.effects.end(), is_set_up),
      trace_.effects.end());
}

bool Tracer::HasRun(Node function) const {
  return std::find(trace_.functions.begin(), trace_.functions.end(), function) !=
         trace_.functions.end();
}

void Tracer::InvokeCallbacks(Operands arguments) {
  const auto invoke_function = [&](const Value& value) {
    ForEachOption(value, [&](const Value& option) {
      if (option.Is(Value::Kind::kFunction) && !HasRun(option.node)) Invoke(option);
    });
  };
  for (const Operand& argument : arguments) {
    const Node node = argument.node;
    if (node.Is(Syntax::kObject)) {
      for (Node entry : node.children()) {
        if (!IsCallbackName(entry.text())) continue;
        const Value& callback = evaluator_.Get(evaluator_.Evaluate(argument), entry.text());
        callback.IsChain() ? Invoke(callback) : invoke_function(callback);
      }
    } else if (node.Is(Syntax::kFunction) || node.Is(Syntax::kIdentifier) ||
               IsCalledForEachItem(node) ||
               (node.Is(Syntax::kMember) && node.first().Is(Syntax::kThis))) {
      invoke_function(evaluator_.Evaluate(argument));
    }
  }
}

void Tracer::InvokeChain(const Value& callee, Operands arguments) {
  if (UsesStream(callee, arguments)) {
    const bool may_be_row = callee.Is(Value::Kind::kParameter) && callee.text == "subscribe";
    if (may_be_row && InvokeOnItems(callee, arguments)) return;
    const Value* request = RequestAwaitingSubscriber(callee);
    if (request != nullptr && !HasRun(request->node.Enclosing(Syntax::kFunction)) &&
        !site().Contains(request->node)) {
      RunCode(request->node, request->frame);
    }
    return InvokeObservers(arguments);
  }
  if (callee.is_call) {
    // What `debounce(save)` or `handleSubmit(save)` returns calls `save`.
    for (const Operand& wrapped : callee.operands) {
      const Value& value = evaluator_.Evaluate(wrapped);
      if (IsWrapper(callee.text) || OptionOf(value, Value::Kind::kFunction) != nullptr)
        Invoke(value);
    }
    if (IsWrapper(callee.text)) return;
  }
  if (callee.self != nullptr && !callee.is_call) {
    if (callee.text == "call" && !arguments.empty())
      return Invoke(*callee.self, arguments.subspan(1));
    if (callee.text == "apply") return Invoke(*callee.self);
    return InvokeCallbacks(arguments);
  }
  if (callee.Is(Value::Kind::kExternal) && ApplyLibraryRule({*this, callee, arguments})) return;
  if (callee.Is(Value::Kind::kParameter)) return InvokeParameter(callee, arguments);
  RecordUnknown(callee);
  if (callee.text != "addEventListener") InvokeCallbacks(arguments);
}

void Tracer::RecordUnknown(const Value& callee) {
  const Node callee_node = trail_.empty() ? handler_ : site().first();
  if (std::optional<Effect> effect = EffectOfUnknownCall(callee, callee_node)) {
    Record(std::move(*effect));
  }
}

/// A wrapper may build its URL in ways that we cannot follow; its caller usually spells the path.
std::string Tracer::PathOnTrail() {
  for (std::size_t step = trail_.size(); step-- > 0;) {
    const Operands arguments = trail_[step].arguments;
    const std::string_view text = evaluator_.At(arguments, 0).text;
    if (text.starts_with('/') && !text.starts_with("/:")) return std::string(text);
  }
  return {};
}

void Tracer::Record(Effect effect) {
  if (!effect.Is(Effect::Kind::kState) || effect.state != nullptr) ++doubts_;
  if (trace_.effects.size() >= kMaxEffects) return;
  if (effect.state != nullptr && effect.name.empty())
    effect.name = StateVariable(effect.state->node);
  NoteChange(effect);
  // A store sets many fields, and only the nearest tell what the handler is for.
  if (effect.Is(Effect::Kind::kState) && effect.state == nullptr && trail_.size() > kNearCalls)
    return;
  if (effect.IsRequest() && effect.name.empty() &&
      (effect.path.empty() || effect.path.starts_with("/:"))) {
    if (const std::string path = PathOnTrail(); !path.empty()) {
      effect = RequestEffect(effect.method, path);
    }
  }
  for (const Step& step : trail_) effect.trail.push_back(step.call);
  if (trail_.empty()) effect.trail.push_back(handler_);
  if (effect.IsSignificant()) {
    for (Node function : running_) {
      // An anonymous `mutationFn` is best described by the hook around it.
      Node named = function;
      while (named && IsPlumbingName(NameOf(named))) named = named.Enclosing(Syntax::kFunction);
      if (named && !IsComponent(named)) effect.names.emplace_back(NameOf(named));
    }
    if (!effect.name.empty()) effect.names.push_back(effect.name);
  }
  if (!trace_.effects.empty() && ReplacesStoredValue(trace_.effects.back(), effect)) {
    trace_.effects.back() = std::move(effect);
    return;
  }
  trace_.effects.push_back(std::move(effect));
}

}  // namespace toolsweep
