// The services of widget, translation and storage libraries for Angular.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// PrimeNG's confirm({accept}), and NG-ZORRO's confirm({nzOnOk}).
void RunConfirmed(const LibraryCall& call) {
  for (const char* name : {"accept", "reject", "nzOnOk"})
    call.tracer.Invoke(call.Get(call.Argument(0), name));
}

/// Ionic's create({buttons: [{text, handler}]}). Each button of an action sheet is a menu item.
void RunAlertButtons(const LibraryCall& call) {
  ForEachOption(call.Get(call.Argument(0), "buttons"), [&](const Value& buttons) {
    for (const Operand& button : buttons.Is(Value::Kind::kArray) ? buttons.operands : Operands()) {
      const Value& entry = call.evaluator().Evaluate(button);
      if (entry.Is(Value::Kind::kObject)) call.tracer.Invoke(call.Get(entry, "handler"));
    }
  });
}

}  // namespace

LibraryRules AngularWidgetsRules() {
  using enum Effect::Kind;
  const char* const ionic = "@ionic/angular @ionic/angular/*";
  return {
      {"primeng/* ng-zorro-antd/*", "*Service().confirm *Service().warning", RunConfirmed},
      {"primeng/*", "Table().filter* Table().clear Table().exportCSV", Causes<kView>},
      {ionic, "AlertController().create ActionSheetController().create", RunAlertButtons},
      {ionic, "NavController().*", Causes<kNavigation>},
      {"@ionic/storage* @capacitor/preferences ngx-cookie* ngx-webstorage @ngx-pwa/local-storage",
       "*.set* *.put* *.store *.remove* *.delete* *.clear", Causes<kStorage>},
      {"@angular/material @angular/material/* @angular/cdk/* @ng-bootstrap/* ngx-bootstrap/* "
       "primeng/* ng-zorro-antd/* @ionic/angular @ionic/angular/* @nebular/theme @clr/angular "
       "@taiga-ui/* @ng-select/* @swimlane/* ionicons* @fortawesome/* @ionic/storage* "
       "@capacitor/preferences ngx-cookie* ngx-webstorage @ngx-translate/* @jsverse/transloco* "
       "@ngneat/transloco* @ngneat/until-destroy *hot-toast ngx-toastr ngx-spinner "
       "chart.js chart.js/* ng2-charts ngx-echarts ng-apexcharts "
       "ngx-device-detector ngx-logger class-validator class-transformer",
       "*", Harmless},
  };
}

}  // namespace toolsweep
