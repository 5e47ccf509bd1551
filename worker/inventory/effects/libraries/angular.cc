// Angular's injection, inputs, outputs, signals, HTTP client, router and forms.
#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/effects/library.h"
#include "worker/syntax/annotations.h"

namespace toolsweep {
namespace {

bool IsAbsentValue(const Value& value) { return value.Is(Value::Kind::kUndefined); }

/// `$ng.instantiate(Class, props)`, which is what a template calls `this`.
const Value* InstantiateComponent(Evaluator& evaluator, const Value& call) {
  const Value& type = evaluator.At(call.operands, 0);
  if (!type.Is(Value::Kind::kClass)) return &Evaluator::Unknown();
  const Value* props = call.operands.size() > 1 ? &evaluator.At(call.operands, 1) : nullptr;
  return &evaluator.Make({.kind = Value::Kind::kInstance, .base = &type, .self = props});
}

const Value* InjectDependency(Evaluator& evaluator, const Value& call) {
  const Value& token = evaluator.At(call.operands, 0);
  if (token.path == "DOCUMENT") return &evaluator.External("", "document");
  const bool is_named_token = token.path == "InjectionToken()";
  const Value* made = &Evaluator::Undefined();
  if (is_named_token) {
    made = &evaluator.Call(evaluator.Get(evaluator.At(token.operands, 1), "factory"), {});
    if (IsAbsentValue(*made) && token.node) made = &AnnotatedInstance(evaluator, token.node);
  } else if (!token.text.ends_with("DATA")) {
    made = &InstanceOfClass(evaluator, token);
  }
  if (IsAbsentValue(*made) && call.node) made = &AnnotatedInstance(evaluator, call.node);
  return IsAbsentValue(*made) ? &Evaluator::Unknown() : made;
}

/// An input holds what is passed, unless its type says more. `own` is what the class gives it.
const Value& AngularInputValue(Evaluator& evaluator, const Value& instance, std::string_view name,
                               const Value& own) {
  if (own.Is(Value::Kind::kInstance) || own.Is(Value::Kind::kExternal)) return own;
  const Value& passed = evaluator.Get(AngularPropsOf(evaluator, instance), name);
  if (IsAbsentValue(passed)) return IsAbsentValue(own) ? Evaluator::Unknown() : own;
  return passed.IsChain() && !IsAbsentValue(own) ? evaluator.Union({&passed, &own}) : passed;
}

/// `@Input() name`, applied to its instance, key and value.
const Value* DecoratedInput(Evaluator& evaluator, const Value& call) {
  const Node field = evaluator.At(call.operands, 1).node;
  return &AngularInputValue(evaluator, evaluator.At(call.operands, 0),
                            AngularBindingName(evaluator, *call.base, field),
                            evaluator.At(call.operands, 2));
}

/// Whatever kind of stream an `@Output()` holds, it is known by its instance and name from now on.
const Value* DecoratedOutput(Evaluator& evaluator, const Value& call) {
  const Value& key = evaluator.At(call.operands, 1);
  const Value& name =
      evaluator.Make({Value::Kind::kString, AngularBindingName(evaluator, *call.base, key.node)});
  return &evaluator.Call(evaluator.External("@angular/compiler", "output"),
                         evaluator.Keep({call.operands.front(), {.value = &name}}));
}

void EmitDecoratedOutput(const LibraryCall& call) {
  EmitAngularOutput(call.tracer, call.EarlierArgument(0), call.EarlierArgument(1).text,
                    call.arguments);
}

/// `name = input()`, read as `name()`.
const Value* ReadSignalInput(Evaluator& evaluator, const Value& call) {
  const Value& input = *call.base;
  const Value* instance = InstanceIn(input.frame);
  if (instance == nullptr) return &Evaluator::Unknown();
  const Value* own = &AnnotatedInstance(evaluator, input.node);
  if (IsAbsentValue(*own) && input.text != "required") own = &evaluator.At(input.operands, 0);
  return &AngularInputValue(evaluator, *instance,
                            AngularBindingName(evaluator, input, input.node.parent()), *own);
}

/// `saved = output()`, and `value = model()`, which reports as `valueChange`.
void EmitSignalOutput(const LibraryCall& call) {
  const Value& output = *LastCallIn(call.callee);
  const Value* instance = InstanceIn(output.frame);
  if (instance == nullptr) return Unseen(call);
  std::string name(AngularBindingName(call.evaluator(), output, output.node.parent()));
  if (output.path.starts_with("model")) {
    call.tracer.Record({.kind = Effect::Kind::kState, .name = name});
    name += "Change";
  }
  EmitAngularOutput(call.tracer, *instance, name, call.arguments);
}

const Value* ReadComputedSignal(Evaluator& evaluator, const Value& call) {
  return &evaluator.Call(evaluator.At(call.base->operands, 0), {});
}

/// `viewChild(Child)()` or `viewChild<Child>("name")()`.
const Value* ReadChildQuery(Evaluator& evaluator, const Value& call) {
  const Value& query = *LastCallIn(*call.base);
  const Value* child = &InstanceOfClass(evaluator, evaluator.At(query.operands, 0));
  if (IsAbsentValue(*child)) child = &AnnotatedInstance(evaluator, query.node);
  return IsAbsentValue(*child) ? &evaluator.External("@angular/compiler", "reference()") : child;
}

void SendWithVerb(const LibraryCall& call) {
  call.Request(Evaluator::Undefined(), call.Argument(0),
               call.callee.text == "jsonp" ? "GET" : call.callee.text);
}

/// request(method, url), or request(new HttpRequest(method, url))
void SendAngularRequest(const LibraryCall& call) {
  const Value& first = call.Argument(0);
  const Operands given = first.path == "HttpRequest()" ? first.operands : call.arguments;
  call.Request(call.evaluator().At(given, 0), call.evaluator().At(given, 1), "");
}

/// `navigate([], {queryParams: {page}})` stays on the page, and shows other data there.
void NavigateWithRouter(const LibraryCall& call) {
  static const NameSet kSelecting = "page size limit offset sort* order* search* query q filter*";
  // Sending a stranger to sign in first is no part of the action.
  static const NameSet kEntrances = "login log_in signin sign_in register";
  const Node site = call.tracer.site();
  if (site.Enclosing(Syntax::kConditional) && HasWord(site.child(1).source(), kEntrances))
    return call.tracer.Record({.kind = Effect::Kind::kState, .name = kSendsToSignIn});
  bool selects = false;
  for (const std::string_view key :
       call.evaluator().Keys(call.Get(call.Argument(1), "queryParams"))) {
    selects = selects || HasWord(key, kSelecting);
  }
  call.tracer.Record({.kind = selects ? Effect::Kind::kView : Effect::Kind::kNavigation});
}

/// $localize`:meaning@@id:text`
const Value* LocalizedText(Evaluator& evaluator, const Value& call) {
  Value text = evaluator.At(call.operands, 0);
  if (text.Is(Value::Kind::kString) && text.text.starts_with(':'))
    text.text.remove_prefix(text.text.find(':', 1) + 1);
  return &evaluator.Make(text);
}

void SubmitReferencedForm(const LibraryCall& call) { call.tracer.Record({.name = "form.submit"}); }

}  // namespace

LibraryRules AngularRules() {
  using enum Effect::Kind;
  const char* const generated = "@angular/compiler";
  const char* const core = "@angular/core @angular/core/*";
  const char* const http = "@angular/common/http";
  return {
      {generated, "instantiate", Inert, InstantiateComponent},
      {generated, "output().emit output().next", EmitDecoratedOutput},
      {generated, "output()*", Harmless},
      {generated, "rearrange", Causes<kView>},
      {"@angular/compiler @angular/core @angular/forms",
       "*.submit *.requestSubmit *.onSubmit *.ngSubmit.emit", SubmitReferencedForm},
      {generated, "*.filterGlobal *.filter *.exportCSV *.exportTable", Causes<kView>},
      {generated, "reference()* rows* columns* t", Harmless},

      {core, "inject Injector().get", Inert, InjectDependency},
      {core, "forwardRef", Inert, ResultOfFirstArgument},
      {core, "Input()", Inert, DecoratedInput},
      {core, "Output()", Inert, DecoratedOutput},
      {core, "input() input.required() model() model.required()", Inert, ReadSignalInput},
      {core,
       "output().emit model().set model().update model.required().set model.required().update",
       EmitSignalOutput},
      {core, "computed()", Inert, ReadComputedSignal},
      {core, "viewChild() viewChild.required() contentChild() contentChild.required()", Inert,
       ReadChildQuery},
      {core, "*ignal().set *ignal().update EventEmitter().emit EventEmitter().next",
       SetAngularState},
      {core, "*ignal()()* *esource().value()*", Unseen},
      {"@angular/core @angular/core/* @angular/common/http", "*esource().reload", Causes<kView>},

      {http,
       "HttpClient().get HttpClient().head HttpClient().jsonp HttpClient().post HttpClient().put "
       "HttpClient().patch HttpClient().delete",
       SendWithVerb},
      {http, "HttpClient().request", SendAngularRequest},
      {"@angular/router", "Router().navigate Router().navigateByUrl", NavigateWithRouter},
      {"@angular/common", "Location().back Location().forward Location().go", Causes<kNavigation>},
      {"@angular/cdk/clipboard ngx-clipboard", "*", Causes<kClipboard>},
      {"@angular/forms", "*.setValue *.patchValue *.reset *.resetForm *.push *.removeAt *.clear",
       Causes<kFormValue>},
      {"@angular/service-worker", "SwPush().requestSubscription SwPush().unsubscribe", RemoteWrite},
      {"@angular/fire*",
       "*.set *.add *.update *.delete *.remove *.push setDoc addDoc updateDoc deleteDoc",
       RemoteWrite},
      {"@angular/core @angular/core/* @angular/common @angular/common/* @angular/router "
       "@angular/forms @angular/forms/* @angular/platform-browser @angular/service-worker",
       "*", Harmless},
      {"global", "$localize", Inert, LocalizedText},
  };
}

}  // namespace toolsweep
