#include "worker/inventory/effects/libraries/angular/components.h"

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/collections.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/syntax/languages/angular/attributes.h"
#include "worker/syntax/languages/angular/workspace.h"

namespace toolsweep {
namespace {

bool KeepsAngularData(Project& project, Node code) {
  const SourceFile& file = code.file();
  if (!file.Spells("@angular/core") || !code.Enclosing(Syntax::kClass)) return false;
  return !AngularWorkspace::Of(project).has_server() ||
         (file.Spells("@Injectable(") && !file.Spells("subscribe(") && !file.Spells("Http"));
}

}  // namespace

Node AngularViewOf(Evaluator& evaluator, Node type) {
  if (!type.Is(Syntax::kClass)) return {};
  Project& project = evaluator.project();
  const AngularDeclaration* component =
      AngularWorkspace::Of(project).FindClass(type.file().path(), type.text());
  if (component == nullptr || !component->is_component()) return {};
  return project.FindExport(project.Load(component->view_path()), component->view_name())
      .node.next();
}

const Value& AngularPropsOf(Evaluator& evaluator, const Value& instance) {
  if (instance.self != nullptr) return *instance.self;
  const Node view = AngularViewOf(evaluator, instance.base->node);
  return view ? evaluator.Make({.kind = Value::Kind::kParameter, .owner = view})
              : Evaluator::Unknown();
}

std::string AngularInputInTemplate(Node type, std::string_view name) {
  static const NameSet kDoubts = "private null undefined alias transform";
  const std::string_view field = type.Find(Syntax::kProperty, name).source();
  if (Contains(field, "?") || HasWord(field, kDoubts)) return {};
  if (Contains(field, "input.required")) return std::string(name) + "()";
  const bool is_plain = field.starts_with("@Input()") || field.starts_with("@Input({");
  return is_plain ? std::string(name) : "";
}

std::string_view AngularBindingName(Evaluator& evaluator, const Value& declaring, Node field) {
  const bool is_decorator = IsCapitalised(declaring.path);
  for (const Operand& argument : declaring.operands) {
    if (is_decorator && argument.node.Is(Syntax::kString)) return argument.node.text();
    const Node alias = argument.node.Find(Syntax::kProperty, "alias").last();
    if (alias) return evaluator.Evaluate(alias).string();
  }
  return field.text();
}

void EmitAngularOutput(Tracer& tracer, const Value& instance, std::string_view name,
                       Operands arguments) {
  Evaluator& evaluator = tracer.evaluator();
  const Value& props = AngularPropsOf(evaluator, instance);
  // What listens to a directive is written on the same element, and is traced from there.
  if (props.Is(Value::Kind::kUnknown)) return;
  tracer.Invoke(evaluator.Get(props, evaluator.Keep(AngularOutputAttribute(name))), arguments);
}

bool IsAngularDataInMemory(Project& project, Node member) {
  static const NameSet kPassing =
      "alert* message* notification* subscription* subs log logs history queue stack listener* "
      "breadcrumb* column* cache*";
  return ChainRoot(member).Is(Syntax::kThis) && !HasWord(member.text(), kPassing) &&
         KeepsAngularData(project, member);
}

bool IsFieldOfAngularRecord(Project& project, Node target) {
  static const NameSet kOfElements = "value style className href download src scroll* inner* text*";
  const Node record = target.first();
  if (!target.Is(Syntax::kMember) || NamesPresentation(target.text()) ||
      kOfElements.Has(target.text()) || !KeepsAngularData(project, target)) {
    return false;
  }
  if (record.first().Is(Syntax::kThis)) {
    return Contains(
        record.Enclosing(Syntax::kClass).Find(Syntax::kProperty, record.text()).source(), "@Input");
  }
  const Declaration* declared = DeclarationOf(record);
  return declared != nullptr && !declared->scope.Is(Syntax::kProgram) &&
         !declared->node.next().Is(Syntax::kObject) && !declared->node.next().Is(Syntax::kNew);
}

void SetAngularState(const LibraryCall& call) {
  const Node state = call.tracer.site().first().first();
  const Node value = call.arguments.empty() ? Node() : call.arguments.front().node;
  const bool is_data = ChangesCollection(value, state.text()) && !NamesPresentation(state.text()) &&
                       IsAngularDataInMemory(call.evaluator().project(), state);
  const bool is_literal = value.Is(Syntax::kBoolean) || value.Is(Syntax::kNull);
  call.tracer.Record({.kind = is_data ? Effect::Kind::kData : Effect::Kind::kState,
                      .name = std::string(state.text()),
                      .value = is_literal ? &call.Argument(0) : &Evaluator::Unknown()});
  Harmless(call);
}

}  // namespace toolsweep
