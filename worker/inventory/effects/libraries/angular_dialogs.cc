// The dialog services of Angular Material and its CDK, ng-bootstrap, ngx-bootstrap, PrimeNG,
// NG-ZORRO, Nebular and Ionic.
#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/effects/libraries/angular/dialogs.h"
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

constexpr int kMaxCallerHops = 3;

/// The value of the effect is the dialog's template, which is how its form is found.
void OpenDialog(const LibraryCall& call) {
  const Value& first = call.Argument(0);
  const Value* type = OptionOf(first, Value::Kind::kClass);
  for (const char* key : {"component", "nzContent"}) {
    if (type == nullptr) type = OptionOf(call.Get(first, key), Value::Kind::kClass);
  }
  const Node view = type != nullptr ? AngularViewOf(call.evaluator(), type->node) : Node();
  call.tracer.Record({.kind = Effect::Kind::kState,
                      .name = kOpensDialog,
                      .value = &call.evaluator().Evaluate(view)});
  if (first.Is(Value::Kind::kObject)) call.tracer.Invoke(call.Get(first, "nzOnOk"));
  call.tracer.InvokeCallbacks(call.arguments);
}

bool NamesOwnMember(Node code, std::string_view name) {
  for (Node node : code.subtree()) {
    if (node.Is(Syntax::kMember) && node.text() == name && node.first().Is(Syntax::kThis))
      return true;
  }
  return false;
}

/// False where only the component's start, or a change of the address, leads to the member.
bool IsCalledFromTemplate(Node member, Node view, int hops) {
  if (NamesOwnMember(view, member.text())) return true;
  for (Node caller : hops > 0 ? member.parent().children() : Node().children()) {
    if (caller != member && NamesOwnMember(caller, member.text()) &&
        IsCalledFromTemplate(caller, view, hops - 1)) {
      return true;
    }
  }
  return false;
}

/// What an opener does with the result is the action of the control that opens the dialog. Where
/// there is no such control, it is the dialog's own.
void ReturnToOpeners(Tracer& tracer, const Value& dialog, const Value& result) {
  if (Truth(result) == false) return;
  Evaluator& evaluator = tracer.evaluator();
  tracer.Forward("onResult");
  for (Node member : MembersThatOpen(evaluator, dialog.base->node)) {
    const Node view = AngularViewOf(evaluator, member.parent());
    if (view && (tracer.follows_callbacks() || !IsCalledFromTemplate(member, view, kMaxCallerHops)))
      tracer.Invoke(evaluator.Evaluate(member.Is(Syntax::kFunction) ? member : member.last()));
  }
}

void CloseDialog(const LibraryCall& call) {
  const Value* instance =
      OptionOf(call.evaluator().Evaluate(ChainRoot(call.tracer.site())), Value::Kind::kInstance);
  if (instance != nullptr) ReturnToOpeners(call.tracer, *instance, call.Argument(0));
}

/// `[mat-dialog-close]="result"`
void CloseDialogFromTemplate(const LibraryCall& call) {
  if (call.Argument(0).Is(Value::Kind::kInstance))
    ReturnToOpeners(call.tracer, call.Argument(0), call.Argument(1));
}

}  // namespace

LibraryRules AngularDialogsRules() {
  const char* const packages =
      "@angular/material @angular/material/* @angular/cdk/dialog @ng-bootstrap/* "
      "ngx-bootstrap/modal primeng/dynamicdialog ng-zorro-antd/* @nebular/theme @ionic/angular "
      "@ionic/angular/*";
  return {
      {packages,
       "*Dialog().open *DialogService().open MatBottomSheet().open NgbModal().open "
       "NgbOffcanvas().open BsModalService().show NzModalService().create "
       "NzDrawerService().create ModalController().create PopoverController().create",
       OpenDialog},
      {packages,
       "*DialogRef().close MatBottomSheetRef().dismiss NgbActiveModal().close "
       "NgbActiveOffcanvas().close NzModalRef().close NzModalRef().destroy NzDrawerRef().close "
       "ModalController().dismiss PopoverController().dismiss",
       CloseDialog},
      {"@angular/compiler", "closeDialog", CloseDialogFromTemplate},
  };
}

}  // namespace toolsweep
