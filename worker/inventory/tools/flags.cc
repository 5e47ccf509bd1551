#include "worker/inventory/tools/flags.h"

#include <algorithm>

#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/tools/menu_items.h"
#include "worker/syntax/usage.h"

namespace toolsweep {
namespace {

constexpr int kMaxFlagHops = 6;
constexpr std::size_t kMaxFlagSites = 4;
constexpr std::size_t kMaxSetterFiles = 8;

/// `Boolean(anchor)` for `open`, after `const open = Boolean(anchor)`.
Node TestBehind(Node name) {
  const Node variable = VariableOf(name);
  // Only an earlier constant, so that following them ends.
  if (variable.parent().text() != "const" || variable.end() > name.begin()) return {};
  const Node value = variable.child(1);
  const bool tests = (value.Is(Syntax::kCall) && value.first().text() == "Boolean") ||
                     (value.Is(Syntax::kUnary) && value.text() == "!") ||
                     (value.Is(Syntax::kBinary) && value.last().Is(Syntax::kNull));
  return tests ? value : Node();
}

/// Splits `a && !b` into what each part has to be.
void AddConditions(Node expression, bool wanted, std::vector<ShowCondition>& conditions) {
  const std::string_view text = expression.text();
  if (expression.Is(Syntax::kUnary) && text == "!") {
    AddConditions(expression.first(), !wanted, conditions);
  } else if (expression.Is(Syntax::kCall) && expression.first().text() == "Boolean") {
    AddConditions(expression.child(1), wanted, conditions);
  } else if (expression.Is(Syntax::kBinary) && text == (wanted ? "&&" : "||")) {
    for (Node part : expression.children()) AddConditions(part, wanted, conditions);
  } else if (expression.Is(Syntax::kBinary) && expression.last().Is(Syntax::kNull)) {
    AddConditions(expression.first(), text.starts_with('!') == wanted, conditions);
  } else if (const Node test = TestBehind(expression)) {
    AddConditions(test, wanted, conditions);
  } else if (expression) {
    conditions.push_back({expression, wanted});
  }
}

bool LeavesAtOnce(Node branch) {
  return branch.Is(Syntax::kReturn) ||
         (branch.Is(Syntax::kBlock) && branch.last().Is(Syntax::kReturn));
}

bool NamesRevealing(std::string_view name) {
  static const NameSet kRevealing =
      "open opened show showing shown visible edit editing edited editable writable expanded modal "
      "dialog drawer menu popover dropdown adding creating renaming replying step tab";
  static const NameSet kPermitting = "can may has allow allowed permission enabled disabled";
  return HasWord(name, kRevealing) && !HasWord(name, kPermitting);
}

/// A piece of state, and what it has to become.
struct Flag {
  /// Where it is read, in the component that has it at hand.
  Node use;
  /// The call of the hook that holds it; null for a variable, which goes by its name.
  const Value* hook = nullptr;
  std::string_view name;
  bool wanted = true;
  /// What it is compared with, if it is.
  Node compared;

  /// Whether it shows its part once it holds `value`, if that is certain.
  std::optional<bool> IsMetBy(Evaluator& evaluator, const Value& value) const {
    const Value& other = evaluator.Evaluate(compared);
    if (compared && other.IsConstant())
      return value.IsConstant() && (value.text == other.text) == wanted;
    const std::optional<bool> truth = Truth(value);
    return truth ? std::optional(*truth == wanted) : std::nullopt;
  }
};

/// `open` for `open.value`, `this.open` and the signal `open()`.
Node NameOfState(Node use) {
  if (use.Is(Syntax::kCall) && !use.child(1)) use = use.first();
  if (use.Is(Syntax::kMember) && use.text() == "value") use = use.first();
  return use.Is(Syntax::kIdentifier) || use.Is(Syntax::kMember) ? use : Node();
}

/// What a variable or a class's field is declared with, looking into `ref(x)` and its like.
Node DeclaredFlagValue(Node name) {
  const Declaration* declared = name.file().Lookup(name.text(), name);
  Node value = name.Is(Syntax::kMember)
                   ? name.Enclosing(Syntax::kClass).Find(Syntax::kProperty, name.text()).last()
                   : (declared != nullptr ? declared->node.next() : Node());
  return value.Is(Syntax::kCall) ? value.child(1) : value;
}

class RevealSearch {
 public:
  RevealSearch(Context& context, Node hidden, bool in_dialog)
      : context_(context),
        evaluator_(context.evaluator()),
        hidden_(hidden),
        in_dialog_(in_dialog) {}

  Reveal Follow(const ElementPath& sites, ShowCondition condition, int hops) {
    Flag flag{.use = condition.expression, .wanted = condition.wanted};
    if (flag.use.Is(Syntax::kBinary) && flag.use.text().find("==") != std::string_view::npos) {
      flag.wanted = flag.use.text().starts_with('=') == flag.wanted;
      flag.compared = flag.use.last();
      flag.use = flag.use.first();
    }
    const Node name = NameOfState(flag.use);
    if (!name || hops == kMaxFlagHops) return {};
    flag.name = name.text();

    const Value& value = evaluator_.Evaluate(flag.use);
    const Value* prop = OptionOf(value, Value::Kind::kParameter);
    Reveal reveal;
    if (prop != nullptr && IsComponent(prop->owner) && !flag.compared)
      reveal = AtCallSites(sites, *prop, flag.wanted, hops);
    const Certainty certainty = reveal.setter ? Certainty::kNoFlag : Describe(flag, value, name);
    if (certainty == Certainty::kNoFlag) return reveal;
    reveal.is_flag = reveal.is_flag || certainty == Certainty::kFlag;
    reveal.setter = SetterIn(ComponentAround(flag.use), flag, sites);
    if (!reveal.setter) reveal.setter = SetterElsewhere(flag);
    return reveal;
  }

 private:
  /// Without a look at its first value, only a control that sets it shows it to be a flag.
  enum class Certainty : std::uint8_t { kNoFlag, kMaybe, kFlag };

  Reveal AtCallSites(ElementPath sites, const Value& prop, bool wanted, int hops) {
    std::vector<Node> elements;
    if (sites.empty()) {
      elements = context_.CallSitesOf(prop.owner).elements;
      elements.resize(std::min(elements.size(), kMaxFlagSites));
    } else {
      elements = {sites.back().element};
      sites.pop_back();
    }
    Reveal reveal;
    for (Node site : elements) {
      std::vector<ShowCondition> conditions;
      AddConditions(AttributeOf(site, prop.path).first(), wanted, conditions);
      for (const ShowCondition& condition : conditions) {
        Reveal found = RevealSearch(context_, site, in_dialog_).Follow(sites, condition, hops + 1);
        if (found.setter) return found;
        reveal.is_flag = reveal.is_flag || found.is_flag;
      }
    }
    return reveal;
  }

  /// Data is no flag, nor is state that shows its part from the start.
  Certainty Describe(Flag& flag, const Value& value, Node name) {
    static const NameSet kProgress = "load* ready mounted done fetch* init* error success sent";
    const Value* held = OptionOf(value, Value::Kind::kExternal);
    flag.hook = held != nullptr ? LastCallIn(*held) : nullptr;
    const bool is_asked_for = in_dialog_ || NamesRevealing(flag.name);
    const Value* initial = nullptr;
    if (held != nullptr && held->path == "useState().0") {
      initial = &evaluator_.At(flag.hook->operands, 0);
    } else if (const Node first = DeclaredFlagValue(name);
               first.Is(Syntax::kBoolean) || first.Is(Syntax::kString)) {
      initial = &evaluator_.Evaluate(first);
    }
    const bool starts_hiding =
        initial != nullptr ? flag.IsMetBy(evaluator_, *initial) == false : flag.wanted;
    const bool is_switch =
        initial != nullptr && initial->Is(Value::Kind::kBoolean) && !HasWord(flag.name, kProgress);
    if (!starts_hiding) return Certainty::kNoFlag;
    if (!is_asked_for) return is_switch ? Certainty::kMaybe : Certainty::kNoFlag;
    const bool is_own = initial != nullptr && OptionOf(value, Value::Kind::kParameter) == nullptr;
    return is_own || in_dialog_ ? Certainty::kFlag : Certainty::kMaybe;
  }

  bool Raises(const Effect& effect, const Flag& flag) {
    if (!effect.Is(Effect::Kind::kState)) return false;
    if (effect.state != nullptr ? effect.state != flag.hook : effect.name != flag.name)
      return false;
    const Node last = effect.trail.empty() ? Node() : effect.trail.back();
    const Value* value = last.Is(Syntax::kAssign) ? nullptr : effect.value;
    const Node given = last.child(1);
    const Node entry =
        given.Is(Syntax::kObject) ? given.Find(Syntax::kProperty, flag.name) : Node();
    const Node written = entry ? entry.last() : given;
    // `open = !open` and `set((open) => !open)` lead from hidden to shown.
    if (written.Is(Syntax::kUnary) || written.Is(Syntax::kFunction)) return !flag.compared;
    if (value == nullptr) value = &evaluator_.Evaluate(written);
    // A hook may switch between the value that it is given and none.
    return flag.IsMetBy(evaluator_, *value) != false;
  }

  /// `onOpen` or `toggle` of the library's hook that holds the flag.
  bool IsSwitchOf(Node handler, const Flag& flag) {
    static const NameSet kSwitches = "open onOpen toggle onToggle on setTrue show";
    if (handler.Is(Syntax::kFunction) && handler.last().Is(Syntax::kCall))
      handler = handler.last().first();
    const Value& value = evaluator_.Evaluate(handler);
    return flag.hook != nullptr && value.IsChain() && LastCallIn(value) == flag.hook &&
           kSwitches.Has(value.text);
  }

  bool Sets(const Binding& binding, const Flag& flag) {
    if (binding.handlers.empty()) return false;
    if (IsSwitchOf(binding.handlers.front().node, flag)) return true;
    const Trace& trace = TraceHandler(context_, binding.handlers.front(), Callbacks::kFollow);
    const auto raises = [&](const Effect& effect) { return Raises(effect, flag); };
    return std::any_of(trace.effects.begin(), trace.effects.end(), raises) &&
           IsHarmless(context_, binding);
  }

  std::optional<DriveStep> StepOfSetter(const Binding& binding) {
    if (binding.kind == Binding::Kind::kMenuItem) return StepOfMenuItem(context_, binding);
    const Control control = FindControl(context_, binding);
    const bool is_double_click = binding.event == "onDoubleClick" && IsHost(binding.node);
    const bool is_press =
        control.IsPlainClick() && control.buttons.empty() && control.also_causes.empty();
    if (!is_press && !is_double_click) return std::nullopt;
    DriveStep step = StepOfControl(context_, control);
    step.is_double_click = is_double_click;
    return step;
  }

  /// One that is simply clicked is preferred to a double click.
  std::optional<DriveStep> SetterIn(Node scope, const Flag& flag, const ElementPath& sites) {
    std::optional<DriveStep> found;
    for (const Binding& binding :
         scope ? FindBindings(context_, scope.file()) : std::vector<Binding>()) {
      if (!scope.Contains(binding.node) || hidden_.Contains(binding.node) ||
          binding.kind == Binding::Kind::kCreated || !Sets(binding, flag)) {
        continue;
      }
      std::optional<DriveStep> step = StepOfSetter(binding);
      if (step && (!found || !step->is_double_click)) found = std::move(step);
      if (found && !found->is_double_click) break;
    }
    for (std::size_t at = 0; found && at < found->paths.size(); ++at)
      found->paths[at].insert(found->paths[at].begin(), sites.begin(), sites.end());
    return found;
  }

  /// State that a context or a store holds is set by the other users of the hook that gives it.
  std::optional<DriveStep> SetterElsewhere(const Flag& flag) {
    const Node root = ChainRoot(flag.use);
    const Declaration* declared = root.file().Lookup(root.text(), root);
    const Node source = declared != nullptr
                            ? ChainRoot(declared->node.Enclosing(Syntax::kVariable).last())
                            : Node();
    const Value& accessor = evaluator_.Evaluate(source);
    if (!source.Is(Syntax::kIdentifier) || accessor.Is(Value::Kind::kExternal)) return std::nullopt;
    // A hook that makes the state gives each of its users their own.
    if (flag.hook != nullptr && accessor.node.Contains(flag.hook->node)) return std::nullopt;

    Project& project = context_.project();
    const auto& users = UsersOfName(project, context_.app_root(), source.text());
    if (users.size() > kMaxSetterFiles) return std::nullopt;
    for (const std::string_view path : users) {
      if (IsTestOrStory(path)) continue;
      if (std::optional<DriveStep> step = SetterIn(project.Load(path).root(), flag, {}))
        return step;
    }
    return std::nullopt;
  }

  Context& context_;
  Evaluator& evaluator_;
  Node hidden_;
  bool in_dialog_;
};

}  // namespace

std::vector<ShowCondition> ConditionsOf(Node container, Node inside) {
  static const NameSet kShowing = "open isOpen opened show visible isVisible";
  static const NameSet kModels = "value modelValue enabled active";
  std::vector<ShowCondition> conditions;
  for (Node child : container.children()) {
    if (child == inside) break;
    const bool is_showing =
        child.Is(Syntax::kAttribute) &&
        (kShowing.Has(child.text()) || (kModels.Has(child.text()) && IsDialog(container)));
    if (is_showing) AddConditions(child.first(), true, conditions);
    // `if (!open) return null;`
    if (container.Is(Syntax::kBlock) && child.Is(Syntax::kConditional) &&
        LeavesAtOnce(child.child(1))) {
      AddConditions(child.first(), false, conditions);
    }
  }
  const bool is_choice = container.Is(Syntax::kConditional) ||
                         (container.Is(Syntax::kBinary) && container.text() == "&&");
  if (is_choice && inside != container.first())
    AddConditions(container.first(), inside == container.child(1), conditions);
  return conditions;
}

Reveal FindReveal(Context& context, const ElementPath& sites, ShowCondition condition, Node hidden,
                  bool in_dialog) {
  return RevealSearch(context, hidden, in_dialog).Follow(sites, condition, 0);
}

bool IsHarmless(Context& context, const Binding& binding) {
  return std::all_of(binding.handlers.begin(), binding.handlers.end(), [&](const Operand& handler) {
    const Trace& trace = TraceHandler(context, handler, Callbacks::kFollow);
    return !trace.Changes() && trace.Find(Effect::Kind::kDoubtful) == nullptr;
  });
}

}  // namespace toolsweep
