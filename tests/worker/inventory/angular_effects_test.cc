#include "support/text.h"
#include "tests/worker/inventory/angular_app.h"

namespace toolsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

const std::string kAngularButton = R"x(<button (click)="go()">Go</button>)x";

TEST(AngularEffects, ServicesAreKnownByInjectionOrAnnotation) {
  const FileMap api = {{"api.ts", kAngularImports + R"(
      export abstract class Rest { constructor(protected http: HttpClient, private path: string) {}
        add() { return this.http.post(`/api/${this.path}`, {}); } }
      @Injectable() export class Api extends Rest { constructor(http: HttpClient) { super(http, 'notes'); } }
      export abstract class Port { abstract add(): unknown; }
      @Injectable() export class Adapter implements Port { api = inject(Api); add() { return this.api.add(); } })"}};
  for (const char* member :
       {"api = inject(Api);", "constructor(private readonly api: Api) {}", "api = inject(Port);",
        "api; constructor(given: Api) { this.api = given; }",
        "@ViewChild('x') api?: Api | null;"}) {
    const TinyApp app =
        AngularApp(kAngularButton, std::string(member) + "go() { this.api.add().subscribe(); }",
                   "import { Api, Port } from './api';", api);
    EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /api/notes")) << member;
  }
  const TinyApp list =
      AngularApp(kAngularButton, "api: Api[]; go() { this.api.add().subscribe(); }",
                 "import { Api } from './api';", api);
  EXPECT_THAT(EffectsOfTool(list), ElementsAre("unknown api.add"));
}

TEST(AngularEffects, ATypedMemberKeepsItsClass) {
  const auto app = [](const std::string& member) {
    return AngularApp(kAngularButton, member + "go() { this.chosen.delete(1); }");
  };
  EXPECT_THAT(app("chosen = new Set(); take(given) { this.chosen = given; }").tools(), IsEmpty());
  EXPECT_THAT(app("get chosen(): Set<number> { return lookUp(); }").tools(), IsEmpty());
  EXPECT_THAT(EffectsOfTool(app("get chosen() { return lookUp(); }")),
              ElementsAre("unknown chosen.delete"));
}

TEST(AngularEffects, AStoreWithoutActionsKeepsDataInTheBrowser) {
  const auto app = [](const std::string& next) {
    return AngularApp(kAngularButton,
                      "store = inject(Own); go() { this.store.update(" + next + "); }",
                      "import { Store } from '@datorama/akita'; class Own extends Store {}");
  };
  EXPECT_EQ(app("{title: 1}").tool()["mutating"], "client");
  EXPECT_THAT(app("{loading: true}").tools(), IsEmpty());
}

TEST(AngularEffects, SendingAStrangerToSignInLeavesAReadARead) {
  const auto mutating = [](const std::string& path) {
    return AngularApp(
               kAngularButton,
               "router = inject(Router); go() { if (!this.user) return this.router.navigate(['" +
                   path + "']); this.http.get('/feed').subscribe(); }",
               "import { Router } from '@angular/router';")
        .tool()["mutating"];
  };
  EXPECT_EQ(mutating("/login"), false);
  EXPECT_EQ(mutating("/orders"), "server");
}

TEST(AngularEffects, AnActionThatSendsStrangersAwayNeedsASession) {
  const auto auth = [](const std::string& path) {
    const TempRepo repo(AngularFiles(
        kAngularButton,
        "router = inject(Router); go() { if (!this.user) return this.router.navigate(['" + path +
            "']); this.http.put('/stars').subscribe(); }",
        "import { Router } from '@angular/router';"));
    const FileIndex index = repo.Index();
    Project project(index);
    const Json file = {{"path", "notes.html"}, {"routes", Json::array()}};
    return DiscoverIn(project, Json::object(), file).at(0).tool["auth"];
  };
  EXPECT_EQ(auth("/login"), "session");
  EXPECT_EQ(auth("/help"), "none");
}

TEST(AngularEffects, OperatorsAndObserversRun) {
  const TinyApp app = AngularApp(kAngularButton, R"(go() {
      this.http.get('/notes').pipe(switchMap(() => this.http.request('PUT', '/a')))
          .subscribe({next: () => this.http.patch('/b', {}).subscribe()}); })");
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /a", "PATCH /b", "GET /notes"));
  EXPECT_THAT(EffectsOfTool(AngularApp(kAngularButton, "go() { this.plans.subscribe({id: 1}); }")),
              ElementsAre("unknown plans.subscribe"));
}

TEST(AngularEffects, WhatListensToStateIsPartOfTheAction) {
  for (const char* members :
       {"s$ = new Subject(); go() { this.s$.next(1); } ngOnInit() { this.s$.pipe(switchMap(() => "
        "this.http.put('/a'))).subscribe(); }",
        "s$ = new Subject(); go() { this.s$.next(1); } r$ = this.s$.pipe(switchMap(() => "
        "this.http.put('/a')));",
        "s = signal(0); go() { this.s.set(1); } constructor() { effect(() => "
        "this.http.put('/a', this.s()).subscribe()); }",
        "go() { this.s = 1; } get s() { return 0; } set s(value) { "
        "this.http.put('/a').subscribe(); }"}) {
    EXPECT_THAT(EffectsOfTool(AngularApp(kAngularButton, members)), ElementsAre("PUT /a"))
        << members;
  }
  const TinyApp other = AngularApp(kAngularButton, R"(s$ = new Subject(); t$ = new Subject();
      go() { this.s$.next(1); } ngOnInit() { this.t$.subscribe(() => this.http.put('/a')); })");
  EXPECT_THAT(other.tools(), IsEmpty());
}

TEST(AngularEffects, AServicesSubjectReachesOtherComponents) {
  const FileMap files = {
      {"bus.ts", kAngularImports + R"(@Injectable() export class Bus {
          private asked = new Subject(); asked$ = this.asked.asObservable(); ask() { this.asked.next(1); } })"},
      {"worker.ts", AngularComponent("Worker", "app-worker", "",
                                     "constructor(bus: Bus) { bus.asked$.subscribe(() => "
                                     "this.http.delete('/notes').subscribe()); }",
                                     "import { Bus } from './bus';")}};
  const TinyApp app = AngularApp(kAngularButton, "bus = inject(Bus); go() { this.bus.ask(); }",
                                 "import { Bus } from './bus';", files);
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("DELETE /notes"));
}

TEST(AngularEffects, AChildThatReloadsForItsInputMakesAFilter) {
  const FileMap list = {
      {"list.ts",
       AngularComponent("List", "note-list", "",
                        "@Input() set config(value) { this.http.get('/notes').subscribe(); }")}};
  const auto app = [&](const std::string& bound) {
    return AngularApp(kAngularButton + "<note-list [config]=\"" + bound + "\" />",
                      "go() { this.listConfig = {}; }", "", list);
  };
  EXPECT_THAT(EffectsOfTool(app("listConfig")), ElementsAre("GET /notes"));
  EXPECT_THAT(app("otherConfig").tools(), IsEmpty());
}

TEST(AngularEffects, OnlyTheWatchedControlOfAGroupActs) {
  const TinyApp app = AngularApp(
      R"(<div [formGroup]="form"><input formControlName="title" />
         <input formControlName="colour" /></div>)",
      R"(form = new FormGroup({title: new FormControl(), colour: new FormControl()});
      ngOnInit() { this.form.get('colour')!.valueChanges.subscribe(() => this.http.put('/a').subscribe()); })");
  EXPECT_EQ(app.tool()["source"][0], "notes.html:2");
  EXPECT_EQ(app.tool()["drive"]["commit"], "change");
}

TEST(AngularEffects, AListInMemoryIsTheAppsData) {
  for (const char* members :
       {"notes = signal([]); go() { this.notes.update((all) => [...all, {}]); }",
        "notes = []; go() { this.notes.push({}); }"}) {
    FileMap files = AngularFiles(kAngularButton, members);
    EXPECT_THAT(TinyApp(files).tools(), IsEmpty()) << "a copy of the server's: " << members;
    files["notes.ts"] = ReplaceAll(files["notes.ts"], "common/http", "common");
    EXPECT_EQ(TinyApp(files).tool()["mutating"], "client") << members;
  }
  EXPECT_THAT(
      AngularApp(kAngularButton, "busy = signal(false); go() { this.busy.set(true); }").tools(),
      IsEmpty());
}

const FileMap kAngularTitleDialog = {
    {"dialog.ts",
     AngularComponent("TitleDialog", "app-title-dialog", R"x(<h1 mat-dialog-title>New note</h1>
      <form (ngSubmit)="done()"><input name="title" [(ngModel)]="title" />
      <button type="button" mat-dialog-close>Cancel</button><button type="submit">Save</button></form>)x",
                      "ref = inject(MatDialogRef); done() { this.ref.close(this.title); }")}};
const std::string kOpensTitleDialog =
    "inject(MatDialog).open(TitleDialog).afterClosed().subscribe((title) => "
    "this.http.post('/notes', title).subscribe());";

TEST(AngularEffects, ADialogThatOnlyAnswersLendsItsFormToTheOpener) {
  const TinyApp app = AngularApp(kAngularButton, "go() {" + kOpensTitleDialog + "}",
                                 "import { TitleDialog } from './dialog';", kAngularTitleDialog);
  EXPECT_EQ(app.tool()["source"][0], "notes.html:1");
  EXPECT_TRUE(app.tool()["inputSchema"]["properties"].contains("title"));
  EXPECT_THAT(app.tool()["drive"]["open"], SizeIs(1));
  EXPECT_EQ(app.tool()["drive"]["commit"], "submit");
  EXPECT_EQ(app.tool()["drive"]["shared"], true);
}

TEST(AngularEffects, ADialogThatNoControlOpensHasTheToolItself) {
  const TinyApp app = AngularApp("", "ngOnInit() {" + kOpensTitleDialog + "}",
                                 "import { TitleDialog } from './dialog';", kAngularTitleDialog);
  EXPECT_THAT(StringsAt(app.tool(), "source").front(), testing::StartsWith("dialog.ts:"));
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /notes"));
}

TEST(AngularEffects, ADialogThatWritesIsOpenedFirst) {
  const FileMap dialog = {
      {"dialog.ts",
       AngularComponent("Ask", "app-ask", R"x(<button (click)="pin()">Pin</button>)x",
                        "ref = inject(MatDialogRef); pin() { "
                        "this.http.put('/pins').subscribe(() => this.ref.close(1)); }")}};
  const TinyApp app = AngularApp(
      kAngularButton,
      "go() { inject(MatDialog).open(Ask).afterClosed().subscribe(() => this.http.get('/pins')); }",
      "import { Ask } from './dialog';", dialog);
  EXPECT_THAT(EffectsOfTool(app), Contains("PUT /pins"));
  EXPECT_THAT(app.tool()["drive"]["open"], SizeIs(1));
}

TEST(AngularEffects, ConfirmServicesRunWhatIsAccepted) {
  const std::string top = R"(import { ConfirmationService } from 'primeng/api';
      import { AlertController } from '@ionic/angular';)";
  for (const char* call :
       {"inject(ConfirmationService).confirm({accept: () => this.http.delete('/a')})",
        "inject(AlertController).create({buttons: ['No', {handler: () => "
        "this.http.delete('/a')}]})"}) {
    const TinyApp app = AngularApp(kAngularButton, std::string("go() {") + call + "}", top);
    EXPECT_THAT(EffectsOfTool(app), ElementsAre("DELETE /a")) << call;
  }
}

TEST(AngularEffects, StoresLeadToTheEffectOfTheirAction) {
  const FileMap store = {{"store.ts", kAngularImports + R"(
      import { createAction, createActionGroup } from '@ngrx/store';
      import { Actions, createEffect, ofType } from '@ngrx/effects';
      import { signalStore, withMethods } from '@ngrx/signals';
      import { rxMethod } from '@ngrx/signals/rxjs-interop';
      import { Action } from '@ngxs/store';
      import { pipe } from 'rxjs';
      export const pin = createAction('pin'), tick = createAction('tick');
      export const Group = createActionGroup({source: 'a', events: {}});
      export class Star { static type = 'star'; }
      @Injectable() export class Effects {
        constructor(private actions$: Actions, private http: HttpClient) {}
        pin$ = createEffect(() => this.actions$.pipe(ofType(pin), switchMap(() => this.http.put('/pin'))));
        @Action(Star) star(context) { return this.http.put('/star'); }
      }
      export const file$ = createEffect((actions$ = inject(Actions), http = inject(HttpClient)) =>
        actions$.pipe(ofType(Group.file), switchMap(() => http.put('/file'))), {functional: true});
      export const Signals = signalStore(withMethods((store, http = inject(HttpClient)) => ({
        mark: rxMethod(pipe(switchMap(() => http.put('/mark'))))})));)"}};
  const auto app = [&](const std::string& call) {
    return AngularApp(kAngularButton, "store = inject(Store); go() { " + call + "; }",
                      "import { Store } from '@ngrx/store';"
                      "import { pin, tick, Group, Star, Signals } from './store';",
                      store);
  };
  EXPECT_THAT(EffectsOfTool(app("this.store.dispatch(pin())")), ElementsAre("PUT /pin"));
  EXPECT_THAT(EffectsOfTool(app("this.store.dispatch(Group.file())")), ElementsAre("PUT /file"));
  EXPECT_THAT(EffectsOfTool(app("this.store.dispatch(new Star())")), ElementsAre("PUT /star"));
  EXPECT_THAT(EffectsOfTool(app("inject(Signals).mark(1)")), ElementsAre("PUT /mark"));
  EXPECT_EQ(app("this.store.dispatch(tick())").tool()["mutating"], "client");
  EXPECT_EQ(app("this.store.dispatch(this.next)").tool()["mutating"], "server");
}

TEST(AngularEffects, AButtonTakesOnlyTheControlsThatItReads) {
  const auto params = [](const std::string& code) {
    const TinyApp app = AngularApp(
        R"html(<div [formGroup]="form"><input formControlName="host"><input formControlName="port">
        <button (click)="go()">Go</button></div>)html",
        "form = new FormGroup({host: new FormControl(), port: new FormControl()}); go() {" + code +
            "}");
    std::vector<std::string> names;
    for (const auto& property : app.tool()["inputSchema"]["properties"].items())
      names.push_back(property.key());
    return names;
  };
  EXPECT_THAT(params("this.http.post('/a', this.form.value)"), ElementsAre("host", "port"));
  EXPECT_THAT(params("this.http.post('/a', this.form.get('port').value)"), ElementsAre("port"));
  EXPECT_THAT(params("this.http.post('/a', this.form.controls.host.value)"), ElementsAre("host"));
  EXPECT_THAT(params("this.http.post('/a'); this.form.get('host').setValue(''); this.form.reset()"),
              ElementsAre());
}

TEST(AngularEffects, APatchFeedsOnlyTheControlsThatItNames) {
  const auto app = [](const std::string& patch) {
    return AngularApp(kAngularButton,
                      R"(form = new FormGroup({title: new FormControl(), cover: new FormControl()});
        ngOnInit() { this.form.get('title').valueChanges.subscribe(() => this.http.put('/title')); }
        go() { this.form.patchValue()" +
                          patch + "); }");
  };
  EXPECT_THAT(EffectsOfTool(app("{title: 1}")), ElementsAre("PUT /title"));
  EXPECT_THAT(EffectsOfTool(app("{...this.saved}")), ElementsAre("PUT /title"));
  EXPECT_TRUE(app("{cover: 1}").tools().empty());
}

TEST(AngularEffects, TranslocoPutsItsPrefixBeforeKeys) {
  const TinyApp app = AngularApp(
      R"html(<div *transloco="let t; read: 'trash'"><button (click)="go()">{{t('ok')}}</button></div>
      <div *transloco="let t"><button (click)="pin()">{{t('pins.ok')}}</button></div>)html",
      "go() { this.http.post('/a'); } pin() { this.http.post('/b'); }", "",
      {{"src/assets/i18n/en.json", R"({"pins": {"ok": "Pin"}, "trash": {"ok": "Erase notes"}})"}});
  EXPECT_THAT(app.Summaries(),
              ElementsAre(testing::EndsWith("destructive"), testing::EndsWith("server")));
}

TEST(AngularEffects, SubscribingSendsARequestThatWasMadeEarlier) {
  const auto app = [](const std::string& request) {
    return AngularApp(kAngularButton,
                      "job = {call: " + request + "}; go() { this.job.call.subscribe(() => {}); }");
  };
  EXPECT_THAT(EffectsOfTool(app("this.http.post('/backup')")), ElementsAre("POST /backup"));
  EXPECT_TRUE(app("this.http.post('/menu').pipe(shareReplay())").tools().empty());
}

TEST(AngularEffects, ARowMayHoldItsRequest) {
  const TinyApp app = AngularApp(
      R"html(@for (job of jobs; track job.name) {<button (click)="go(job)">Run</button>})html",
      "jobs = [{call: this.http.post('/backup')}, {call: this.http.delete('/logs')}];"
      "go(job) { job.call.subscribe(() => {}); }");
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /backup", "DELETE /logs"));
  EXPECT_EQ(app.tool()["gate"], "destructive");
}

TEST(AngularEffects, RemovingAKeyToSetItAgainRemovesNothing) {
  const auto app = [](const std::string& key) {
    return AngularApp("<button (click)='go()'>Compact</button>",
                      "go() { this.removeSize(); localStorage.setItem('" + key +
                          "', 1); }"
                          "removeSize() { localStorage.removeItem('size'); }");
  };
  EXPECT_THAT(app("size").Summaries(), ElementsAre(testing::EndsWith("client")));
  EXPECT_THAT(app("mode").Summaries(), ElementsAre(testing::EndsWith("destructive")));
}

TEST(AngularEffects, AMarkThatIsSetByAnUnseenFunctionIsAWrite) {
  const auto app = [](const std::string& label) {
    return AngularApp("<button (click)='run(1)'>" + label + "</button>", "@Input() run;");
  };
  EXPECT_EQ(app("Mark as read").tool()["mutating"], "server");
  EXPECT_TRUE(app("Markdown").tools().empty());
}

}  // namespace
}  // namespace toolsweep
