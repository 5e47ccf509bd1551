#include "worker/inventory/effects/libraries/vue/models.h"

#include "support/text.h"
#include "worker/inventory/mentions.h"
#include "worker/syntax/cells.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxFilesHolding = 8;

const Value& BoxedMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  const Value& member = evaluator.Get(evaluator.At(proxy.operands, 0), key);
  const Value* content = OptionInCell(member);
  return Hold(evaluator, member, Value::Held::kBoxed, content != nullptr ? content->cell : nullptr);
}

}  // namespace

Operands OperandsOf(Evaluator& evaluator, std::initializer_list<const Value*> values) {
  std::vector<Operand> operands;
  for (const Value* value : values) operands.push_back({.value = value});
  return evaluator.Keep(operands);
}

const Value& Proxy(Evaluator& evaluator, Members members,
                   std::initializer_list<const Value*> operands, Node node) {
  return evaluator.Make({.kind = Value::Kind::kProxy,
                         .node = node,
                         .operands = OperandsOf(evaluator, operands),
                         .members = members});
}

const Value& Tied(Evaluator& evaluator, std::string_view package, std::string_view name,
                  std::initializer_list<const Value*> values) {
  return evaluator.Call(evaluator.External(package, name), OperandsOf(evaluator, values));
}

const Value& StringValue(Evaluator& evaluator, std::string_view text) {
  return evaluator.Make({Value::Kind::kString, evaluator.Keep(text)});
}

const Value& BoundTo(Evaluator& evaluator, const Value& function, const Value& self) {
  std::vector<const Value*> options;
  ForEachOption(function, [&](const Value& option) {
    Value bound = option;
    bound.self = &self;
    const bool is_free = option.Is(Value::Kind::kFunction) && !IsHeld(option);
    options.push_back(is_free ? &evaluator.Make(bound) : &option);
  });
  return evaluator.Union(options);
}

const Value* KnownMember(Evaluator& evaluator, const Value& object, std::string_view key) {
  if (object.IsChain() || object.Is(Value::Kind::kUndefined)) return nullptr;
  const bool is_written =
      object.Is(Value::Kind::kObject) && object.node.Find(Syntax::kProperty, key);
  std::vector<const Value*> options;
  ForEachOption(evaluator.Get(object, key), [&](const Value& option) {
    const bool is_guess =
        option.Is(Value::Kind::kUndefined) ||
        (option.IsChain() && !option.is_call && option.text == key && !IsHeld(option));
    if (is_written || !is_guess) options.push_back(&option);
  });
  return options.empty() ? nullptr : &evaluator.Union(options);
}

const Value* MappedName(Evaluator& evaluator, const Value& names, std::string_view key) {
  if (!names.Is(Value::Kind::kArray)) return KnownMember(evaluator, names, key);
  for (const Operand& item : names.operands) {
    if (const Value& name = evaluator.Evaluate(item); name.string() == key) return &name;
  }
  return nullptr;
}

const Value& ReactivePart(Evaluator& evaluator, const Value& content) {
  return Hold(evaluator, content, Value::Held::kPart, &Tied(evaluator, "vue", "cell", {}));
}

const Value& BoxedCell(Evaluator& evaluator, const Value& call, const Value& initial) {
  std::vector<const Value*> options = {&initial};
  // Data comes and goes, but a function or a service that is put there later may be called.
  const Node variable =
      call.node.parent().Is(Syntax::kVariable) ? call.node.parent().first() : Node();
  for (Node assignment :
       variable ? variable.file().AssignmentsTo("value") : std::span<const Node>()) {
    const Node value = assignment.child(1);
    const bool is_callable = value.Is(Syntax::kNew) || value.Is(Syntax::kFunction);
    if (is_callable && assignment.first().first().text() == variable.text())
      options.push_back(&evaluator.Evaluate(value));
  }
  // With an instance in it, the cell is not taken to be still empty.
  if (options.size() > 1 && initial.Is(Value::Kind::kUndefined)) options.erase(options.begin());
  return Hold(evaluator, evaluator.Union(options), Value::Held::kBoxed, &call);
}

const Value* RefsOfFirstArgument(Evaluator& evaluator, const Value& call) {
  return &Proxy(evaluator, BoxedMember, {&evaluator.At(call.operands, 0)});
}

const Value& ComputedValue(Evaluator& evaluator, const Value& definition, const Value* self) {
  const auto bound = [&](const Value& function) -> const Value& {
    return self != nullptr ? BoundTo(evaluator, function, *self) : function;
  };
  const bool has_setter = definition.Is(Value::Kind::kObject);
  const Value& content =
      evaluator.Call(bound(has_setter ? evaluator.Get(definition, "get") : definition),
                     OperandsOf(evaluator, {self != nullptr ? self : &Evaluator::Unknown()}));
  const Value* cell =
      has_setter ? &Tied(evaluator, "vue", "setter", {&bound(evaluator.Get(definition, "set"))})
                 : nullptr;
  if (self == nullptr) return Hold(evaluator, content, Value::Held::kBoxed, cell);
  return has_setter ? Hold(evaluator, content, Value::Held::kContent, cell) : content;
}

std::vector<const SourceFile*> FilesHolding(Project& project, Node place, std::string_view common,
                                            std::string_view particular) {
  if (!place) return {};
  std::vector<std::string_view> paths = FilesMentioning(project, place.file().path(), common);
  std::erase_if(paths,
                [&](std::string_view path) { return !Contains(project.Text(path), particular); });
  if (paths.size() > kMaxFilesHolding) return {};
  std::vector<const SourceFile*> files;
  files.reserve(paths.size());
  for (const std::string_view path : paths) files.push_back(&project.Load(path));
  return files;
}

std::vector<Node> CallsIn(const std::vector<const SourceFile*>& files, const NameSet& callees) {
  std::vector<Node> calls;
  for (const SourceFile* file : files) {
    for (Node node : file->root().subtree()) {
      const bool is_call = node.Is(Syntax::kCall) || node.Is(Syntax::kNew);
      if (is_call && callees.Has(node.first().text())) calls.push_back(node);
    }
  }
  return calls;
}

}  // namespace toolsweep
