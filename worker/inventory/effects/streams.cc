#include "worker/inventory/effects/streams.h"

#include <algorithm>
#include <set>

#include "support/text.h"
#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/words.h"
#include "worker/syntax/annotations.h"
#include "worker/syntax/languages/angular/workspace.h"

namespace toolsweep {
namespace {

constexpr std::string_view kObserverMethods[] = {"next", "error", "complete", "finalize"};
constexpr std::size_t kMaxListeningFiles = 12;
constexpr int kMaxStartUpHops = 2;

/// `subscribe({next})` listens to a stream, where `subscribe({plan})` buys one.
bool IsObserver(Evaluator& evaluator, const Operand& argument) {
  const Value& value = evaluator.Evaluate(argument);
  if (OptionOf(value, Value::Kind::kFunction) != nullptr) return true;
  return value.Is(Value::Kind::kObject) &&
         std::ranges::any_of(kObserverMethods, [&](std::string_view method) {
           return !evaluator.Get(value, method).Is(Value::Kind::kUndefined);
         });
}

/// A subject, a signal or a form, by where it is made, and a control in the form by its names.
struct StreamSource {
  Node maker;
  std::vector<std::string_view> controls;
};

StreamSource SourceOfChain(Evaluator& evaluator, const Value& chain) {
  static const NameSet kMakers =
      "*Subject EventEmitter signal linkedSignal model *FormGroup *FormControl *FormArray group "
      "control array";
  StreamSource source;
  for (const Value* link = &chain; link != nullptr; link = link->base) {
    if (link->is_call && kMakers.Has(link->text)) return {link->node, std::move(source.controls)};
    if (link->text.ends_with("Changes") || link->text == "pipe" || link->text == "asObservable") {
      source.controls.clear();
    } else if (link->is_call && link->text == "get") {
      const auto names = Split(evaluator.At(link->operands, 0).string(), '.');
      source.controls.insert(source.controls.begin(), names.begin(), names.end());
    } else if (!link->is_call && link->text != "controls" && link->text != "get") {
      source.controls.insert(source.controls.begin(), link->text);
    }
  }
  return {};
}

bool IsFedBy(Evaluator& evaluator, const Value& stream, const StreamSource& changed) {
  static const NameSet kJoining = "merge combineLatest concat race zip toObservable *With";
  const Evaluator::Question question(evaluator);
  const auto any_is_fed = [&](Operands parts) {
    return !question.exhausted() && std::ranges::any_of(parts, [&](const Operand& part) {
      return IsFedBy(evaluator, evaluator.Evaluate(part), changed);
    });
  };
  if (stream.Is(Value::Kind::kUnion) || stream.Is(Value::Kind::kArray))
    return any_is_fed(stream.operands);
  for (const std::string_view key : evaluator.Keys(stream)) {
    if (any_is_fed(evaluator.Keep({{.value = &evaluator.Get(stream, key)}}))) return true;
  }
  if (!stream.Is(Value::Kind::kExternal)) return false;
  for (const Value* link = &stream; link != nullptr; link = link->base) {
    const bool joins = link->is_call && kJoining.Has(link->text) && link->text != "startWith";
    if ((joins || (link->is_call && link->text == "pipe")) && any_is_fed(link->operands))
      return true;
  }
  const StreamSource source = SourceOfChain(evaluator, stream);
  const auto [in_source, in_change] = std::ranges::mismatch(source.controls, changed.controls);
  return source.maker == changed.maker &&
         (in_source == source.controls.end() || in_change == changed.controls.end());
}

bool IsStreamCall(Node node) {
  return node.Is(Syntax::kCall) && node.first().Is(Syntax::kMember) &&
         (node.first().text() == "pipe" || node.first().text() == "subscribe");
}

/// The streams that the classes of a file set up when they start.
struct StandingStreams {
  StandingStreams(Project& project, std::string_view path) {
    static const NameSet kStarting = "constructor ngOn* ngAfter* ionView*";
    for (Node type : project.Load(path).root().subtree()) {
      for (Node member : type.Is(Syntax::kClass) ? type.children() : Node().children()) {
        const bool is_value = member.Is(Syntax::kProperty) && !member.last().Is(Syntax::kFunction);
        if (is_value || kStarting.Has(member.text())) Add(member, kMaxStartUpHops);
      }
    }
  }

  void Add(Node member, int hops) {
    if (!member || !seen.insert(member.index()).second) return;
    for (Node node : member.subtree()) {
      if (hops > 0 && node.Is(Syntax::kCall) && node.first().first().Is(Syntax::kThis))
        Add(member.parent().Find(Syntax::kFunction, node.first().text()), hops - 1);
      if (!IsStreamCall(node) || IsStreamCall(node.parent().parent())) continue;
      const std::string_view operators = node.first().source();
      if (!Contains(operators, "take(1)") && !Contains(operators, "first()")) calls.push_back(node);
    }
  }

  std::vector<Node> calls;
  std::set<std::uint32_t> seen;
};

/// The files that use a service, and name its field `maker` or a member that hands it out.
std::vector<std::string_view> FilesListeningTo(Project& project, Node maker) {
  const Node service = maker.Enclosing(Syntax::kClass);
  const std::string_view field = NameOf(maker);
  std::vector<std::string> uses;
  for (Node member : field.empty() ? Node().children() : service.children()) {
    const std::string_view code = member.source();
    if (Contains(code, field) && !Contains(code, ".next(") && !Contains(code, ".set("))
      uses.push_back(std::string(".").append(member.text()));
  }
  std::vector<std::string_view> paths = AngularWorkspace::Of(project).Importers(service.text());
  std::erase_if(paths, [&](std::string_view path) {
    return std::ranges::none_of(
        uses, [&](const std::string& use) { return Contains(project.Text(path), use); });
  });
  // What nearly everything listens to, such as the current user, says nothing of one action.
  if (paths.size() > kMaxListeningFiles) paths.clear();
  return paths;
}

/// The setter of a child's input, or the `ngOnChanges` that looks at it.
Node ReactionToInput(Evaluator& evaluator, Node attribute) {
  const Value& view = evaluator.Evaluate(attribute.parent().first().first());
  for (Node type :
       ClassesBehind(evaluator, view.Is(Value::Kind::kFunction) ? view.node.last() : Node())) {
    for (Node method : type.children()) {
      if (!method.Is(Syntax::kFunction)) continue;
      if (method.text() == attribute.text() && IsSetter(method)) return method;
      if (method.text() == "ngOnChanges" && Contains(method.source(), attribute.text()))
        return method;
    }
  }
  return {};
}

/// What the children of a component do when it binds the changed member to their inputs.
std::vector<Subscriber> InputsFedBy(Evaluator& evaluator, const StateChange& change) {
  static const NameSet kSelecting = "config query search filter* sort* page params criteria";
  std::vector<Subscriber> fed;
  if (change.path.size() != 1 || !HasWord(change.path.front(), kSelecting)) return fed;
  const Value& self = evaluator.Evaluate(ChainRoot(change.target), change.frame);
  const Node view =
      self.Is(Value::Kind::kInstance) ? AngularViewOf(evaluator, self.base->node) : Node();
  for (Node attribute : view.subtree()) {
    if (!attribute.Is(Syntax::kAttribute) || !ChainRoot(attribute.first()).Is(Syntax::kThis) ||
        ChainRoot(attribute.first()).parent().text() != change.path.front()) {
      continue;
    }
    if (const Node reaction = ReactionToInput(evaluator, attribute))
      fed.push_back({.call = attribute, .callback = reaction});
  }
  return fed;
}

/// `form.patchValue({title})` changes only the controls that it names.
std::vector<StreamSource> PartsChangedIn(const StreamSource& source, Node target) {
  const Node patch = target.parent().text() == "patchValue" ? target.parent().next() : Node();
  if (!patch.Is(Syntax::kObject)) return {source};
  std::vector<StreamSource> parts;
  for (Node entry : patch.children()) {
    if (!entry.Is(Syntax::kProperty) || entry.text().empty()) return {source};
    parts.emplace_back(source).controls.push_back(entry.text());
  }
  return parts;
}

/// The standing streams whose source is the subject, signal or control that has changed.
std::vector<Subscriber> StandingStreamsFedBy(Evaluator& evaluator, const StateChange& change,
                                             bool everywhere) {
  const Node root = ChainRoot(change.target);
  if (Contains(change.target.parent().parent().source(), "emitEvent")) return {};
  const bool is_in_template = root.file().Lookup("this", root) != nullptr;
  // A method that assigns replaces the subject, where a two-way binding feeds it.
  if (!is_in_template && change.target.parent().Is(Syntax::kAssign)) return {};
  const Value* changed =
      OptionOf(evaluator.Evaluate(change.target, change.frame), Value::Kind::kExternal);
  const StreamSource source =
      changed != nullptr ? SourceOfChain(evaluator, *changed) : StreamSource();
  if (!source.maker) return {};

  const Value& self = evaluator.Evaluate(root, change.frame);
  const std::vector<Node> classes = ClassesOf(evaluator, self);
  std::set<std::string_view> paths = {source.maker.file().path()};
  for (Node type : classes) paths.insert(type.file().path());
  if (everywhere) {
    for (const std::string_view path : FilesListeningTo(evaluator.project(), source.maker))
      paths.insert(path);
  }
  const std::vector<StreamSource> parts = PartsChangedIn(source, change.target);
  std::vector<Subscriber> fed;
  for (const std::string_view path : paths) {
    for (Node call : evaluator.project().Derived<StandingStreams>(path).calls) {
      const Node type = call.Enclosing(Syntax::kClass);
      const Frame* frame = std::ranges::count(classes, type) > 0
                               ? evaluator.Enter({.node = type, .self = &self}, std::nullopt)
                               : nullptr;
      const Node stream = call.first().text() == "pipe" ? call : call.first().first();
      const auto feeds_it = [&](const StreamSource& part) {
        return IsFedBy(evaluator, evaluator.Evaluate(stream, frame), part);
      };
      if (std::ranges::any_of(parts, feeds_it))
        fed.push_back({.call = call, .runs = Subscriber::Runs::kWholeCall, .frame = frame});
    }
  }
  return fed;
}

}  // namespace

std::vector<Subscriber> StreamsFedBy(Evaluator& evaluator, const StateChange& change,
                                     bool everywhere) {
  if (!ChainRoot(change.target).Is(Syntax::kThis)) return {};
  std::vector<Subscriber> fed = StandingStreamsFedBy(evaluator, change, everywhere);
  return fed.empty() && everywhere ? InputsFedBy(evaluator, change) : fed;
}

const Value* RequestAwaitingSubscriber(const Value& callee) {
  static const NameSet kWriting = "post put patch delete";
  if (callee.text != "subscribe") return nullptr;
  for (const Value* link = callee.base; link != nullptr && link->IsChain(); link = link->base) {
    if (!link->is_call || !link->node.Is(Syntax::kCall)) continue;
    // A shared stream hands out the answer that it already has.
    if (link->text == "pipe" && Contains(link->node.source(), "shareReplay")) return nullptr;
    if (kWriting.Has(link->text)) return link;
  }
  return nullptr;
}

bool Tracer::UsesStream(const Value& callee, Operands arguments) {
  static const NameSet kSubscriptions = "subscription* sub subs";
  if (callee.text == "unsubscribe" && arguments.empty())
    return HasWord(site().first().first().text(), kSubscriptions);
  if (callee.is_call || (callee.text != "pipe" && callee.text != "subscribe")) return false;
  if (callee.text == "pipe" || (!arguments.empty() && IsObserver(evaluator_, arguments.front())))
    return true;
  const Node stream = site().first().first();
  return stream.text().ends_with('$') || (stream.Is(Syntax::kCall) && arguments.empty()) ||
         stream.first().text() == "pipe";
}

void Tracer::InvokeObservers(Operands arguments) {
  InvokeCallbacks(arguments);
  for (const Operand& argument : arguments) {
    const Value& observer = evaluator_.Evaluate(argument);
    if (!observer.Is(Value::Kind::kObject)) continue;
    for (const std::string_view method : kObserverMethods) Invoke(evaluator_.Get(observer, method));
  }
}

}  // namespace toolsweep
