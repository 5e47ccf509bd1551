// Evaluator: variables, parameters, imports and `this`.
#include <algorithm>
#include <string>

#include "worker/syntax/annotations.h"
#include "worker/syntax/cells.h"
#include "worker/syntax/evaluator.h"
#include "worker/syntax/implicit_imports.h"

namespace toolsweep {
namespace {

bool IsGlobalObject(std::string_view name) {
  return name == "window" || name == "globalThis" || name == "self";
}

std::size_t PositionOf(Node node) {
  std::size_t position = 0;
  for (Node other = node.parent().first(); other != node; other = other.next()) ++position;
  return position;
}

/// The innermost frame that code at `place` runs in.
const Frame* FrameAt(Node place, const Frame* frame) {
  while (frame != nullptr && !frame->function.Contains(place)) frame = frame->outer;
  return frame;
}

Origin ImplicitOrigin(Project& project, const SourceFile& file, std::string_view name) {
  const std::optional<ImplicitImport> import = FindImplicitImport(project, file.path(), name);
  if (!import) return {};
  if (import->file.empty()) return {.package = import->package, .name = import->exported};
  return project.FindExport(project.Load(import->file), import->exported);
}

}  // namespace

const Value& Evaluator::EvaluateName(Node identifier, const Frame* frame) {
  const Declaration* declaration = identifier.file().Lookup(identifier.text(), identifier);
  if (declaration == nullptr) {
    const Origin implicit = ImplicitOrigin(project_, identifier.file(), identifier.text());
    return implicit ? EvaluateOrigin(implicit, identifier.text())
                    : EvaluateGlobal(identifier.text());
  }
  return EvaluateDeclared(*declaration, FrameAt(declaration->scope, frame));
}

const Value& Evaluator::EvaluateGlobal(std::string_view name) {
  if (IsGlobalObject(name)) return External("", "");
  return Remember({nullptr, nullptr, name}, [&]() -> const Value& {
    std::vector<const Value*> options;
    for (const SourceFile* script : scripts_) {
      if (const Declaration* declaration = script->Lookup(name, script->root())) {
        options.push_back(&EvaluateDeclared(*declaration, nullptr));
      }
      for (Node assignment : script->AssignmentsTo(name)) {
        if (IsGlobalObject(assignment.first().first().text())) {
          options.push_back(&Evaluate(assignment.child(1)));
        }
      }
    }
    return options.empty() ? External("", name) : Union(options);
  });
}

const Value& Evaluator::EvaluateDeclared(const Declaration& declaration, const Frame* frame) {
  return Remember({frame, &declaration}, [&]() -> const Value& {
    const Node node = declaration.node;
    if (!node.Is(Syntax::kIdentifier)) return Evaluate(node, frame);
    const Value& initial = EvaluateTarget(node, frame);
    const std::span<const Node> assignments = node.file().AssignmentsTo(declaration.name);
    if (assignments.empty()) return initial;
    std::vector<const Value*> options = {&initial};
    for (Node assignment : assignments) {
      if (!assignment.first().Is(Syntax::kIdentifier) ||
          node.file().Lookup(declaration.name, assignment) != &declaration) {
        continue;
      }
      // A template assigns to a cell by its bare name, which leaves the cell in place.
      if (IsHeld(*options.front())) break;
      const bool replaces = assignment.text() == "=" || assignment.text() == "?\?=";
      options.push_back(replaces ? &Evaluate(assignment.child(1), frame) : &Unknown());
    }
    return Union(options);
  });
}

/// The value that flows into a part of a pattern.
const Value& Evaluator::EvaluateTarget(Node target, const Frame* frame) {
  const Node holder = target.parent();
  switch (holder.kind()) {
    case Syntax::kVariable:
      return Remember({frame, &holder.data()},
                      [&]() -> const Value& { return Evaluate(holder.child(1), frame); });
    case Syntax::kSpecifier: {
      const std::string_view specifier = holder.parent().text();
      const Origin origin = project_.FindImport(holder.file(), specifier, holder.text());
      // A module such as "#imports" exists only in the build, and holds what is implicit.
      const bool is_virtual = !origin && specifier.starts_with('#');
      return EvaluateOrigin(
          is_virtual ? ImplicitOrigin(project_, holder.file(), holder.text()) : origin,
          target.text());
    }
    case Syntax::kParameters:
      return EvaluateParameter(target, frame);
    case Syntax::kProperty:
      if (holder.text().empty()) return Unknown();
      return Get(EvaluateTarget(holder.parent(), frame), holder.text());
    case Syntax::kArrayPattern:
      return Get(EvaluateTarget(holder, frame), Keep(std::to_string(PositionOf(target))));
    case Syntax::kSpread: {
      const Node pattern = holder.parent();
      if (pattern.Is(Syntax::kDefault)) return EvaluateTarget(pattern, frame);
      if (!pattern.Is(Syntax::kObjectPattern)) return Unknown();
      const Value& whole = EvaluateTarget(pattern, frame);
      return Make({.kind = Value::Kind::kRest, .node = pattern, .base = &whole});
    }
    case Syntax::kDefault: {
      const Value& given = EvaluateTarget(holder, frame);
      if (!holder.child(1)) return given;
      if (given.Is(Value::Kind::kUndefined)) return Evaluate(holder.child(1), frame);
      const bool may_be_absent = OptionOf(given, Value::Kind::kUndefined) != nullptr;
      return may_be_absent ? Union({&given, &Evaluate(holder.child(1), frame)}) : given;
    }
    default:
      return Unknown();
  }
}

const Value& Evaluator::EvaluateParameter(Node parameter, const Frame* frame) {
  const Node function = parameter.parent().parent();
  const std::size_t position = PositionOf(parameter);
  frame = FrameOf(function, frame);
  if (frame != nullptr && frame->has_arguments) {
    if (!parameter.first().Is(Syntax::kSpread)) {
      return Remember({frame, &parameter.data()},
                      [&]() -> const Value& { return At(frame->arguments, position); });
    }
    const Operands rest = frame->arguments.subspan(std::min(position, frame->arguments.size()));
    return Make({.kind = Value::Kind::kArray, .operands = rest});
  }
  if (const Node call = function.parent(); call.Is(Syntax::kCall) && call.first() == function) {
    return At(ArgumentsOf(call, nullptr), position);
  }
  if (IsInjectedParameter(parameter)) {
    const Value& injected =
        Remember({nullptr, &parameter.data(), "injected"},
                 [&]() -> const Value& { return AnnotatedInstance(*this, parameter); });
    if (!injected.Is(Value::Kind::kUndefined)) return injected;
  }
  return Make({.kind = Value::Kind::kParameter,
               .frame = frame,
               .owner = function,
               .position = static_cast<int>(position)});
}

const Value& Evaluator::EvaluateOrigin(const Origin& origin, std::string_view name) {
  if (origin.node) {
    return Remember({nullptr, &origin.node.data(), "export"},
                    [&]() -> const Value& { return Evaluate(origin.node); });
  }
  if (origin.module != nullptr) {
    return Make({.kind = Value::Kind::kModule, .node = origin.module->root()});
  }
  if (origin.package.empty()) return Link(Unknown(), name);
  // `React.useState`, `axios.post` and their named imports get the same paths.
  const bool is_whole = origin.name == "default" || origin.name == "*";
  return External(origin.package, is_whole ? "" : origin.name);
}

const Value& Evaluator::EvaluateThis(Node node, const Frame* frame) {
  Node owner = node.parent();
  while (owner && !owner.Is(Syntax::kClass) &&
         (!owner.Is(Syntax::kFunction) || owner.Has(NodeData::kArrow))) {
    owner = owner.parent();
  }
  const Node holder = owner.parent();
  const Node type = holder.Is(Syntax::kClass) ? holder : owner;
  const Frame* own = FrameOf(owner, frame);
  if (own == nullptr || own->self == nullptr) own = FrameOf(type, frame);
  const Value* self = own != nullptr ? own->self : nullptr;

  const auto any_instance = [&](Node of) -> const Value& {
    return Remember({nullptr, &of.data(), "this"}, [&]() -> const Value& {
      return Make({.kind = Value::Kind::kInstance, .base = &Evaluate(of)});
    });
  };
  if (node.Is(Syntax::kSuper)) {
    const Value& parent = Evaluate(type.Find(Syntax::kHeritage, "").first(), frame);
    if (self == nullptr || !parent.Is(Value::Kind::kClass)) return Unknown();
    return Make({.kind = Value::Kind::kInstance, .base = &parent});
  }
  if (self != nullptr) return *self;
  // A front end may say what `this` is throughout a component.
  if (const Declaration* declared = node.file().Lookup("this", node))
    return EvaluateDeclared(*declared, FrameAt(declared->scope, frame));
  if (type.Is(Syntax::kClass)) return any_instance(type);
  if (holder.Is(Syntax::kObject)) return Evaluate(holder, FrameAt(holder, frame));
  if (holder.Is(Syntax::kProperty)) return Evaluate(holder.parent(), FrameAt(holder, frame));
  const Node prototype = holder.Is(Syntax::kAssign) ? holder.first().first() : Node();
  return prototype.text() == "prototype" ? any_instance(prototype.first()) : Unknown();
}

}  // namespace toolsweep
