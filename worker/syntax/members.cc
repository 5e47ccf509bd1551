// Evaluator: the members of objects, props, modules and instances.
#include <algorithm>
#include <charconv>

#include "worker/syntax/annotations.h"
#include "worker/syntax/cells.h"
#include "worker/syntax/evaluator.h"

namespace toolsweep {
namespace {

bool IsAbsent(const Value& value) { return value.Is(Value::Kind::kUndefined); }

/// True if `name` is the variable, or the function itself, that holds `definition`.
bool NamesDefinition(Node name, Node definition) {
  const Declaration* declaration =
      name.Is(Syntax::kIdentifier) ? name.file().Lookup(name.text(), name) : nullptr;
  if (declaration == nullptr) return false;
  Node holder = definition.parent();
  while (holder.Is(Syntax::kCall)) holder = holder.parent();
  return declaration->node == definition || declaration->node.parent() == holder;
}

/// "app" for the literal in `app = app || {}`; else empty.
std::string_view GlobalNameOf(Node literal) {
  const Node choice = literal.parent();
  return choice.Is(Syntax::kBinary) && !literal.first() ? choice.first().text()
                                                        : std::string_view();
}

template <typename Item>
bool AddIfNew(std::vector<Item>& items, const Item& item) {
  if (std::find(items.begin(), items.end(), item) != items.end()) return false;
  items.push_back(item);
  return true;
}

/// `this`, or `self` after `var self = this`.
bool StandsForThis(Node node) {
  const Declaration* declaration =
      node.Is(Syntax::kIdentifier) ? node.file().Lookup(node.text(), node) : nullptr;
  const Node variable = declaration != nullptr ? declaration->node.parent() : Node();
  return (variable.Is(Syntax::kVariable) ? variable.child(1) : node).Is(Syntax::kThis);
}

Node ConstructorOf(Node type) {
  return type.Is(Syntax::kClass) ? type.Find(Syntax::kFunction, "constructor") : type;
}

Node SuperCallIn(Node constructor) {
  for (Node node : constructor.subtree()) {
    if (node.Is(Syntax::kCall) && node.first().Is(Syntax::kSuper)) return node;
  }
  return {};
}

}  // namespace

const Value& Evaluator::Get(const Value& object, std::string_view key) {
  using enum Value::Kind;
  const Question question(*this);
  if (question.exhausted()) return Unknown();
  if (object.held != Value::Held::kNo) {
    return Remember({&object, nullptr, key},
                    [&]() -> const Value& { return MemberOfHeld(*this, object, key); });
  }
  const auto built_in = [&]() -> const Value& {
    return Make({.kind = kUnknown, .text = key, .self = &object, .path = key});
  };
  switch (object.kind) {
    case kExternal:
      if (object.package.empty() && object.path.empty()) return EvaluateGlobal(key);
      return Link(object, key);
    case kUnknown:
    case kParameter:
      return Link(object, key);
    case kUndefined:
      return object;
    case kObject:
      return Remember({&object, nullptr, key}, [&]() -> const Value& {
        return GetAssigned(object, key, GetLiteral(object, key));
      });
    case kProps:
      return GetLiteral(object, key);
    case kFunction:
    case kClass: {
      const Value& assigned =
          GetAssigned(object, key, object.Is(kClass) ? GetLiteral(object, key) : Undefined());
      return IsAbsent(assigned) ? built_in() : assigned;
    }
    case kInstance:
      return Remember({&object, nullptr, key}, [&]() -> const Value& {
        const Value& found = GetInherited(object, *object.base, object.operands, key);
        return IsAbsent(found) ? Link(Unknown(), key) : found;
      });
    case kProxy:
      return Remember({&object, nullptr, key},
                      [&]() -> const Value& { return object.members(*this, object, key); });
    case kModule:
      return EvaluateOrigin(project_.FindExport(object.node.file(), key), key);
    case kRest:
      return object.node.Find(Syntax::kProperty, key) ? Undefined() : Get(*object.base, key);
    case kMerged:
      return Overlay({object.operands.begin(), object.operands.end()}, key);
    case kUnion: {
      std::vector<const Value*> members;
      ForEachOption(object, [&](const Value& option) { members.push_back(&Get(option, key)); });
      return Union(members);
    }
    case kArray: {
      std::size_t index = 0;
      const bool is_index =
          std::from_chars(key.data(), key.data() + key.size(), index).ec == std::errc();
      // An array may have grown since it was written down.
      return is_index && index < object.operands.size() ? At(object.operands, index) : built_in();
    }
    default:
      return built_in();
  }
}

/// The last layer that has the key wins. One that only may have it adds an alternative.
const Value& Evaluator::Overlay(const std::vector<Operand>& layers, std::string_view key) {
  std::vector<const Value*> options;
  for (std::size_t layer = layers.size(); layer-- > 0;) {
    bool is_certain = true;
    ForEachOption(Get(Evaluate(layers[layer]), key), [&](const Value& option) {
      is_certain = is_certain && !IsAbsent(option) && !option.IsChain();
      if (!IsAbsent(option)) options.push_back(&option);
    });
    if (is_certain) break;
  }
  return Union(options);
}

/// Reads an object literal, an enum, a class's body or an element's attributes.
const Value& Evaluator::GetLiteral(const Value& object, std::string_view key) {
  Node own;
  std::vector<Operand> later_spreads;
  for (Node entry : object.node.children()) {
    if (entry.Is(Syntax::kSpread)) later_spreads.push_back({entry.first(), object.frame});
    const bool is_entry = entry.Is(Syntax::kProperty) || entry.Is(Syntax::kAttribute) ||
                          (entry.Is(Syntax::kFunction) && !object.Is(Value::Kind::kProps));
    if (!is_entry) continue;
    if (KeyOf(entry, object.frame) == key) {
      own = entry;
      later_spreads.clear();
    }
  }
  const Value& spread = Overlay(later_spreads, key);
  if (!IsAbsent(spread) && !spread.IsChain() && !spread.Is(Value::Kind::kUnion)) return spread;

  const Value* value = &Undefined();
  if (own.Is(Syntax::kFunction)) {
    value = &Method(own, object.frame, object);
  } else if (own.last()) {
    value = &Evaluate(own.last(), object.frame);
  } else if (own.Is(Syntax::kAttribute)) {
    value = &Make({Value::Kind::kBoolean, "true"});
  } else if (own) {
    value = &Unknown();
  } else if (key == "children" && object.Is(Value::Kind::kProps)) {
    const Node last = object.node.last();
    const bool has_content =
        !last.Is(Syntax::kTag) && !last.Is(Syntax::kAttribute) && !last.Is(Syntax::kSpread);
    if (has_content) return Evaluate(last, object.frame);
  }
  if (IsAbsent(spread)) return *value;
  return own ? Union({value, &spread}) : spread;
}

const Value& Evaluator::Method(Node function, const Frame* frame, const Value& self) {
  const Value& method =
      Make({.kind = Value::Kind::kFunction, .node = function, .frame = frame, .self = &self});
  return function.Has(NodeData::kGetter) ? Call(method, {}) : method;
}

/// Adds what the file assigns later, as in `Menu.Item = Item` or `options.method = "PUT"`.
const Value& Evaluator::GetAssigned(const Value& object, std::string_view key,
                                    const Value& initial) {
  std::vector<const Value*> options;
  if (!IsAbsent(initial)) options.push_back(&initial);
  // A page's scripts build up a namespace: `window.app = window.app || {}; app.Store = Store`.
  const std::string_view global = scripts_.empty() ? "" : GlobalNameOf(object.node);
  for (const SourceFile* script : global.empty() ? std::vector<const SourceFile*>() : scripts_) {
    for (Node assignment : script->AssignmentsTo(key)) {
      if (assignment.first().first().text() != global) continue;
      return Remember({nullptr, &assignment.data()},
                      [&]() -> const Value& { return Evaluate(assignment.child(1)); });
    }
  }
  for (Node assignment : object.node.file().AssignmentsTo(key)) {
    const Node target = assignment.first();
    if (!target.Is(Syntax::kMember)) continue;
    if (assignment.text() == "=" && NamesDefinition(target.first(), object.node)) {
      options.push_back(&Remember({object.frame, &assignment.data()}, [&]() -> const Value& {
        return Evaluate(assignment.child(1), object.frame);
      }));
    } else if (initial.IsConstant() || IsAbsent(initial)) {
      // It may be this object under another name.
      if (object.Is(Value::Kind::kObject)) options.push_back(&Link(Unknown(), key));
    }
  }
  return Union(options);
}

const Value& Evaluator::GetInherited(const Value& instance, const Value& type, Operands arguments,
                                     std::string_view key) {
  const Question question(*this);
  if (question.exhausted()) return Unknown();
  if (type.IsChain()) {
    // A library's base class is taken to be a component, which keeps its first argument as props.
    if (key != "props") return Get(LinkCall(type, arguments, {}), key);
    if (instance.is_call) return At(instance.operands, 0);
    return Make({.kind = Value::Kind::kParameter, .owner = instance.base->node});
  }
  if (!type.Is(Value::Kind::kClass) && !type.Is(Value::Kind::kFunction)) return Undefined();

  const Node constructor = ConstructorOf(type.node);
  // A base class gets its arguments from the call of `super`, whoever made the instance.
  const bool is_seen = instance.is_call || !arguments.empty();
  const Value function{.node = constructor, .frame = type.frame, .self = &instance};
  const Frame* frame = Enter(function, is_seen ? std::optional(arguments) : std::nullopt);
  const Value& own = GetOwn(instance, type, frame, key);
  const Node parent = type.node.Find(Syntax::kHeritage, "").first();
  if (!IsAbsent(own) || !parent) return own;
  if (const Node call = SuperCallIn(constructor)) arguments = ArgumentsOf(call, frame);
  return GetInherited(instance, Evaluate(parent, type.frame), arguments, key);
}

const Value& Evaluator::GetOwn(const Value& instance, const Value& type, const Frame* constructor,
                               std::string_view key) {
  const Frame* body =
      Enter({.node = type.node, .frame = type.frame, .self = &instance}, std::nullopt);
  for (Node method : type.node.children()) {
    if (!method.Is(Syntax::kFunction) || method.text() != key || IsSetter(method)) continue;
    const Value& member = Method(method, body, instance);
    return method.Has(NodeData::kGetter) ? NarrowedByType(*this, method, member) : member;
  }
  const Node field = type.node.Find(Syntax::kProperty, key);
  std::vector<const Value*> options;
  if (const Node initial = field.last()) {
    options.push_back(&Evaluate(initial, body));
  }
  for (Node assignment : type.node.file().AssignmentsTo(key)) {
    const Node object = assignment.first().first();
    const Node value = assignment.child(1);
    if (StandsForThis(object) && type.node.Contains(assignment)) {
      const Frame* frame = constructor->function.Contains(assignment) ? constructor : body;
      options.push_back(assignment.text() == "=" ? &Evaluate(value, frame) : &Unknown());
    } else if (object.text() == "prototype" && value.Is(Syntax::kFunction) &&
               NamesDefinition(object.first(), type.node)) {
      options.push_back(&Method(value, type.frame, instance));
    }
  }
  // TypeScript's `constructor(private api: Api)`.
  for (Node parameter :
       options.empty() ? constructor->function.first().children() : Node().children()) {
    if (parameter.first().text() == key) return Evaluate(parameter.first(), constructor);
  }
  const Value& own = Union(options);
  if (!field) return own;
  return DecoratedField(*this, instance, field, NarrowedByType(*this, field, own));
}

std::vector<std::string_view> Evaluator::Keys(const Value& object) {
  const Question question(*this);
  std::vector<std::string_view> keys;
  // `state = {...state, key}` spreads itself.
  std::vector<Node> seen;
  const std::function<void(const Value&)> collect = [&](const Value& part) {
    const Question step(*this);
    if (step.exhausted()) return;
    if (part.Is(Value::Kind::kMerged) || part.Is(Value::Kind::kUnion)) {
      for (const Operand& layer : part.operands) collect(Evaluate(layer));
    }
    if (!part.Is(Value::Kind::kObject) || !AddIfNew(seen, part.node)) return;
    for (Node entry : part.node.children()) {
      if (entry.Is(Syntax::kSpread)) {
        collect(Evaluate(entry.first(), part.frame));
      } else if (const std::string_view key = KeyOf(entry, part.frame); !key.empty()) {
        AddIfNew(keys, key);
      }
    }
  };
  collect(object);
  return keys;
}

/// Empty for a computed key that is not known.
std::string_view Evaluator::KeyOf(Node entry, const Frame* frame) {
  if (!entry.first().Is(Syntax::kComputedKey)) return entry.text();
  const Value& key = Evaluate(entry.first().first(), frame);
  return key.IsConstant() ? key.text : std::string_view();
}

}  // namespace toolsweep
