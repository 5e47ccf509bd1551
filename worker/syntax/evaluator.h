#pragma once

#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "worker/syntax/project.h"
#include "worker/syntax/value.h"

namespace toolsweep {

/// Finds out what expressions stand for, through variables, calls, classes and imports, without
/// running anything. It is lazy: a file is parsed only when an answer depends on it.
///
///     Evaluator evaluator(project);
///     evaluator.Evaluate(node).string();  // "/app/users" for paths.app.users.getHref()
///
/// An evaluator remembers values, and what it remembers saves budget. For answers that do not
/// depend on other jobs, use one evaluator for one file's questions.
class Evaluator {
 public:
  /// Gives the result of a library's call (a kExternal link), or null to leave it a chain.
  using Model = std::function<const Value*(Evaluator&, const Value& call)>;

  static constexpr int kStepBudget = 40'000;
  static constexpr int kDepthBudget = 400;

  explicit Evaluator(Project& project, Model model = {});
  ~Evaluator();

  Project& project() { return project_; }

  /// Also accepts a `Declaration::node`. An absent node is undefined.
  const Value& Evaluate(Node node, const Frame* frame = nullptr);
  const Value& Evaluate(const Operand& operand);
  /// Undefined if there are not that many.
  const Value& At(Operands operands, std::size_t position);
  /// `key` has to outlive the result.
  const Value& Get(const Value& object, std::string_view key);
  /// What the call returns. `site` is the call expression, if there is one.
  const Value& Call(const Value& callee, Operands arguments, Node site = {});
  /// The keys that an object, or a merge of objects, is known to have.
  std::vector<std::string_view> Keys(const Value& object);
  /// The attributes of an element, with spreads followed, as an object.
  const Value& PropsOf(Node element, const Frame* frame);

  /// The arguments of a call expression, with spreads expanded.
  Operands ArgumentsOf(Node call, const Frame* frame);
  /// The frame for a call of a kFunction; without arguments, for a caller that we cannot see.
  const Frame* Enter(const Value& function, std::optional<Operands> arguments);
  /// Visits, inner first, each node under `node` that may run: not the inside of a nested
  /// function, nor a branch that the arguments of the call rule out.
  void Walk(Node node, const Frame* frame, const std::function<void(Node)>& visit);
  /// How often a branch has been ruled out so far.
  int branches_decided() const { return branches_decided_; }
  /// True for an argument of a call that `frame` can see, or a part of one.
  bool DependsOnArguments(Node expression, const Frame* frame);
  /// Applies a chain's members and calls to another start.
  const Value& Rebase(const Value& chain, const Value& start);

  /// Scripts whose top-level names are global, as on one HTML page.
  void ShareGlobals(std::vector<const SourceFile*> scripts) { scripts_ = std::move(scripts); }

  bool shares_globals() const { return !scripts_.empty(); }

  /// Each outermost question gets a whole budget. Holding a Question makes several count as one.
  class Question {
   public:
    explicit Question(Evaluator& evaluator);
    Question(const Question&) = delete;
    Question& operator=(const Question&) = delete;
    ~Question() { --evaluator_.depth_; }

    /// Once true, everything evaluates to unknown until the outermost question ends.
    bool exhausted() const { return evaluator_.exhausted_; }

   private:
    Evaluator& evaluator_;
  };

  const Value& Make(const Value& value);
  const Value& Union(const std::vector<const Value*>& options);
  const Value& External(std::string_view package, std::string_view path);
  Operands Keep(Operands operands);
  Operands Keep(std::initializer_list<Operand> operands) { return Keep(Operands(operands)); }
  std::string_view Keep(std::string_view text);
  static const Value& Unknown();
  static const Value& Undefined();

 private:
  struct MemoKey {
    const void* context;
    const void* subject;
    std::string_view key;
    bool operator==(const MemoKey&) const = default;
  };
  struct Memo;

  /// A cycle through the same key sees an unknown value that unions leave out.
  template <typename Compute>
  const Value& Remember(const MemoKey& key, const Compute& compute) {
    const Value*& slot = SlotOf(key);
    if (slot != nullptr) return *slot;
    slot = &InProgress();
    const Value& value = compute();
    // What ran out of budget says nothing about the next question.
    slot = exhausted_ ? nullptr : &value;
    return value;
  }
  /// It stays in place. Null until it is filled.
  const Value*& SlotOf(const MemoKey& key);
  static const Value& InProgress();
  std::string_view KeepJoined(std::initializer_list<std::string_view> parts);
  const Value& Link(const Value& chain, std::string_view member);
  const Value& LinkCall(const Value& chain, Operands arguments, Node site);

  // expressions.cc
  const Value& EvaluateText(Node node, const Frame* frame);
  const Value& EvaluateBinary(Node node, const Frame* frame);
  const Value& EvaluateSubscript(Node node, const Frame* frame);
  const Value& EvaluateCall(Node node, const Frame* frame);
  const Value& CallFunction(const Value& function, Operands arguments);
  const Value* CallBuiltIn(const Value& callee, Operands arguments);
  Operands Expand(Node first, const Frame* frame);

  // names.cc
  const Value& EvaluateName(Node identifier, const Frame* frame);
  const Value& EvaluateGlobal(std::string_view name);
  const Value& EvaluateDeclared(const Declaration& declaration, const Frame* frame);
  const Value& EvaluateTarget(Node target, const Frame* frame);
  const Value& EvaluateParameter(Node parameter, const Frame* frame);
  const Value& EvaluateOrigin(const Origin& origin, std::string_view name);
  const Value& EvaluateThis(Node node, const Frame* frame);

  // members.cc
  const Value& GetLiteral(const Value& object, std::string_view key);
  const Value& GetAssigned(const Value& object, std::string_view key, const Value& initial);
  const Value& GetInherited(const Value& instance, const Value& type, Operands arguments,
                            std::string_view key);
  const Value& GetOwn(const Value& instance, const Value& type, const Frame* constructor,
                      std::string_view key);
  std::string_view KeyOf(Node entry, const Frame* frame);
  const Value& Method(Node function, const Frame* frame, const Value& self);
  const Value& Overlay(const std::vector<Operand>& layers, std::string_view key);

  // control_flow.cc
  std::optional<bool> Decide(Node condition, const Frame* frame);

  std::optional<bool> Choose(Node condition, const Frame* frame);
  /// True if the code after `node` cannot run.
  bool WalkUntilExit(Node node, const Frame* frame, const std::function<void(Node)>& visit);
  bool WalkSwitch(Node node, const Frame* frame, const std::function<void(Node)>& visit);

  Project& project_;
  Model model_;
  std::vector<const SourceFile*> scripts_;
  std::pmr::monotonic_buffer_resource arena_;
  std::unique_ptr<Memo> memo_;
  std::vector<Node> calls_;
  int branches_decided_ = 0;
  int steps_ = 0;
  int depth_ = 0;
  bool exhausted_ = false;
};

/// Whether a value is truthy, if that is certain.
std::optional<bool> Truth(const Value& value);

/// The frame of `function` that `frame` can see, or null.
const Frame* FrameOf(Node function, const Frame* frame);

}  // namespace toolsweep
