#include "worker/syntax/annotations.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/packages.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/usage.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxBaseClasses = 8;
constexpr std::size_t kMaxSubclassFiles = 4;

/// What follows the colon of `@Input({a: 1}) private name?: Type = value`.
std::string_view AnnotationIn(std::string_view code) {
  for (std::size_t at = 0; at < code.size() && code[at] != '=';) {
    if (code[at] == ':') return code.substr(at + 1);
    const bool opens = code[at] == '(' || code[at] == '{' || code[at] == '[';
    at = opens ? at + BracketedText(code, at).size() + 2
               : std::max(at + 1, SkipCommentOrString(code, at));
  }
  return {};
}

/// "Store" for `Store<State> | null`; empty for a list, a function or a literal type.
std::string_view ClassNamedBy(std::string_view type) {
  static const RE2 kClass(R"(^\s*(?:(?:null|undefined)\s*\|\s*)*([A-Z][\w$]*)\s*(?:$|[<|=;,>){]))",
                          RE2::Latin1);
  re2::StringPiece name;
  RE2::PartialMatch(type, kClass, &name);
  return name;
}

std::string_view TypeWrittenAt(Node annotated) {
  if (!annotated.Is(Syntax::kCall) && !annotated.Is(Syntax::kNew))
    return AnnotationIn(annotated.source());
  const std::string_view rest =
      annotated.source().substr(annotated.first().end() - annotated.begin());
  return rest.starts_with('<') ? rest.substr(1) : std::string_view();
}

bool HasDecorators(const SourceFile& file) { return file.Spells("\n@"); }

bool IsAbstractClass(Node type) {
  const std::string_view code = type.source();
  return Contains(code.substr(0, code.find('{')), "abstract class");
}

const Value& AnyInstance(Evaluator& evaluator, const Value& type) {
  return evaluator.Make({.kind = Value::Kind::kInstance, .base = &type});
}

/// Nothing if there are too many to be stand-ins for one another.
std::vector<const Value*> InstancesOfSubclasses(Evaluator& evaluator, Node base) {
  Project& project = evaluator.project();
  const RE2 derives(R"(\b(?:extends|implements)\s+(?:[\w$]+\s*,\s*)*)" +
                    RE2::QuoteMeta(base.text()) + R"(\b)");
  const std::string_view package = project.resolver().packages().Owner(DirName(base.file().path()));
  std::vector<std::string_view> paths = UsersOfName(project, package, base.text());
  if (std::ranges::count(paths, base.file().path()) == 0) paths.emplace_back(base.file().path());
  std::erase_if(paths, [&](std::string_view path) {
    return Contains(path, ".spec.") || Contains(path, ".test.") ||
           !RE2::PartialMatch(project.Text(path), derives);
  });
  std::vector<const Value*> instances;
  if (paths.size() > kMaxSubclassFiles) return instances;
  for (const std::string_view path : paths) {
    for (Node node : project.Load(path).root().subtree()) {
      if (!node.Is(Syntax::kClass)) continue;
      const std::string_view code = node.source();
      if (RE2::PartialMatch(code.substr(0, code.find('{', code.find("class "))), derives))
        instances.push_back(&AnyInstance(evaluator, evaluator.Evaluate(node)));
    }
  }
  return instances;
}

}  // namespace

const Value& InstanceOfClass(Evaluator& evaluator, const Value& type) {
  if (type.Is(Value::Kind::kExternal)) return evaluator.Call(type, {});
  if (!type.Is(Value::Kind::kClass)) return Evaluator::Undefined();
  if (IsAbstractClass(type.node)) {
    const std::vector<const Value*> instances = InstancesOfSubclasses(evaluator, type.node);
    if (!instances.empty()) return evaluator.Union(instances);
  }
  return AnyInstance(evaluator, type);
}

const Value& AnnotatedInstance(Evaluator& evaluator, Node annotated) {
  const std::string_view name = ClassNamedBy(TypeWrittenAt(annotated));
  if (name.empty()) return Evaluator::Undefined();
  if (const Declaration* declared = annotated.file().Lookup(name, annotated)) {
    const Value& type = evaluator.Evaluate(declared->node);
    return type.Is(Value::Kind::kExternal) ? evaluator.Call(type, {}, annotated)
                                           : InstanceOfClass(evaluator, type);
  }
  if (name == "Set" || name == "Map") return evaluator.Call(evaluator.External("", name), {});
  if (name == "Window") return evaluator.External("", "");
  if (name == "Document") return evaluator.External("", "document");
  return name == "Storage" ? evaluator.External("", "localStorage") : Evaluator::Undefined();
}

const Value& NarrowedByType(Evaluator& evaluator, Node member, const Value& value) {
  std::vector<const Value*> objects;
  bool is_vague = false;
  ForEachOption(value, [&](const Value& option) {
    const bool is_made = option.Is(Value::Kind::kExternal) && option.is_call &&
                         (option.node.Is(Syntax::kNew) || option.package == "@angular/forms");
    if (is_made || option.Is(Value::Kind::kInstance)) objects.push_back(&option);
    is_vague = is_vague || (option.IsChain() && !is_made);
  });
  if (value.Is(Value::Kind::kUndefined)) return AnnotatedInstance(evaluator, member);
  // Following each annotation would parse the types of all the data in files that have no need.
  if (!is_vague || !HasDecorators(member.file())) return value;
  if (!objects.empty()) return evaluator.Union(objects);
  if (value.Is(Value::Kind::kExternal) && !value.package.empty()) return value;
  const Value& annotated = AnnotatedInstance(evaluator, member);
  return annotated.Is(Value::Kind::kUndefined) ? value : annotated;
}

bool IsInjectedParameter(Node parameter) {
  static const RE2 kDeclaresField(R"(^(?:@|(?:private|protected|public|readonly|override)\s))");
  return parameter.parent().parent().text() == "constructor" &&
         (RE2::PartialMatch(parameter.source(), kDeclaresField) || HasDecorators(parameter.file()));
}

bool IsSetter(Node method) {
  static const RE2 kSetter(R"(^(?:(?:public|protected|private|static|override)\s+)*set\s+[\w$#])");
  return RE2::PartialMatch(method.source(), kSetter);
}

std::vector<Node> DecoratorsOf(Node member) {
  std::vector<Node> decorators;
  for (Node node = member.parent().first(); node != member; node = node.next()) {
    if (node.Is(Syntax::kUnary)) {
      decorators.push_back(node.first());
    } else {
      decorators.clear();
    }
  }
  return decorators;
}

const Value& DecoratedField(Evaluator& evaluator, const Value& instance, Node field,
                            const Value& value) {
  if (!field.source().starts_with('@')) return value;
  const Value& key = evaluator.Make({Value::Kind::kString, field.text(), field});
  for (Node expression : DecoratorsOf(field)) {
    const Value& decorator = evaluator.Evaluate(expression);
    if (!decorator.Is(Value::Kind::kExternal)) continue;
    const Value& result = evaluator.Call(
        decorator, evaluator.Keep({{.value = &instance}, {.value = &key}, {.value = &value}}));
    if (result.base != &decorator) return result;
  }
  return value;
}

const Value* InstanceIn(const Frame* frame) {
  for (; frame != nullptr; frame = frame->outer) {
    if (frame->self != nullptr && frame->self->Is(Value::Kind::kInstance)) return frame->self;
  }
  return nullptr;
}

std::vector<Node> ClassesOf(Evaluator& evaluator, const Value& instance) {
  std::vector<Node> classes;
  const Value* type = instance.Is(Value::Kind::kInstance) ? instance.base : &Evaluator::Undefined();
  while (type->Is(Value::Kind::kClass) && classes.size() < kMaxBaseClasses) {
    classes.push_back(type->node);
    type = &evaluator.Evaluate(type->node.Find(Syntax::kHeritage, "").first(), type->frame);
  }
  return classes;
}

std::vector<Node> ClassesBehind(Evaluator& evaluator, Node markup) {
  const Declaration* self = markup ? markup.file().Lookup("this", markup) : nullptr;
  if (self == nullptr) return {};
  return ClassesOf(evaluator, evaluator.Evaluate(self->node.next()));
}

}  // namespace toolsweep
