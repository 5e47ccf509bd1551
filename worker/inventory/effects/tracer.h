#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "worker/inventory/context.h"
#include "worker/inventory/effects/effect.h"
#include "worker/inventory/effects/subscribers.h"

namespace toolsweep {

enum class Callbacks : std::uint8_t {
  kNote,    // A call of a callback prop is listed in Trace::forwards.
  kFollow,  // It is followed to what each call site of the component passes.
};

/// Everything that calling `handler` may do. Running out of budget is an unknown effect.
const Trace& TraceHandler(Context& context, const Operand& handler,
                          Callbacks callbacks = Callbacks::kNote);

/// Runs a handler abstractly. Libraries' rules call back into it.
class Tracer {
 public:
  Tracer(Context& context, const Operand& handler, Callbacks callbacks)
      : context_(context),
        evaluator_(context.evaluator()),
        handler_(handler.node),
        handler_frame_(handler.frame),
        callbacks_(callbacks) {}

  Trace Run();
  bool ran_out() const { return ran_out_; }

  Evaluator& evaluator() { return evaluator_; }
  /// Without arguments, the callee gets values that we do not know.
  void Invoke(const Value& callee, std::optional<Operands> arguments = std::nullopt);
  /// Invokes the functions among the arguments, and those that they hold as `onSomething`.
  void InvokeCallbacks(Operands arguments);
  /// The same, and the methods of an observer such as `{next, error}`.
  void InvokeObservers(Operands arguments);
  /// Makes the calls in an expression, such as a stream with its operators.
  void RunCode(Node expression, const Frame* frame);
  /// Notes that the handler leaves the rest to whoever made its component.
  void Forward(std::string_view callback) { trace_.forwards.push_back(callback); }
  bool follows_callbacks() const { return callbacks_ == Callbacks::kFollow; }
  /// Adds the trail of calls that led here.
  void Record(Effect effect);
  /// For a call that no rule describes: its name tells whether it is worth a tool.
  void RecordUnknown(const Value& callee);
  /// The call that is being traced, or the handler itself.
  Node site() const { return trail_.empty() ? handler_ : trail_.back().call; }

 private:
  struct Step {
    Node call;
    Operands arguments;
    const Frame* frame = nullptr;
  };

  using QuietKey = std::pair<const NodeData*, const Value*>;

  void RunFunction(const Value& function, std::optional<Operands> arguments);
  void VisitCall(Node call, const Frame* frame);
  void RunConstructor(const Value& instance, Operands arguments);
  void VisitAssignment(Node assignment, const Frame* frame);
  void InvokeChain(const Value& callee, Operands arguments);
  void InvokeParameter(const Value& callee, Operands arguments);
  bool InvokeAtCallSites(const Value& callee, Operands arguments);
  bool InvokeOnItems(const Value& callee, Operands arguments);
  bool UsesStream(const Value& callee, Operands arguments);
  bool InvokeSetter(Node assignment, const Frame* frame);
  void VisitListChange(Node node, const Frame* frame);
  void NoteChange(const Effect& effect);
  void RunStateSubscribers();
  void RunSubscriber(const Subscriber& subscriber, const StateChange& change);
  bool HasRun(Node function) const;
  std::string PathOnTrail();

  Context& context_;
  Evaluator& evaluator_;
  Node handler_;
  const Frame* handler_frame_;
  /// The handler's file or, for a template, that of the class behind it.
  const SourceFile* code_file_ = nullptr;
  Callbacks callbacks_;
  Trace trace_;
  std::vector<Step> trail_;
  std::vector<Node> running_;
  std::vector<StateChange> changes_;
  int call_site_depth_ = 0;
  bool ran_out_ = false;
  /// Functions, by the class that they ran on, which did nothing and whose arguments cannot change
  /// that. Running one again would only use up the budget.
  std::set<QuietKey> quiet_;
  /// Counts each effect, and each call of an argument.
  int doubts_ = 0;
};

}  // namespace toolsweep
