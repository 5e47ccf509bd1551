#include "support/text.h"
#include "tests/worker/inventory/angular_app.h"

namespace toolsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

const std::string kArchivesNote = "archive(id) { this.http.post('/notes/archive').subscribe(); }";

TEST(AngularTemplates, AHandlerIsFoundUnderEveryKindOfStructure) {
  const std::string button = R"x(<button (click)="archive(1)">Archive</button>)x";
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {"", ""},
           {"{{ name('two\r\nlines') }} {{ `${id | slice: 0 : 5}` }}", ""},
           {"@if (a$ | async; as a) { x } @else if (b < 2) { y } @else {", "}"},
           {"@switch (kind) { @case ('a') @case ('b') {", "} @default { z } }"},
           {"@defer (on viewport) { x } @placeholder (minimum 1s) {", "}"},
           {"@let total = (rows | slice: 0 : 2).length + '}';", ""},
           {"{n, plural, =1 {one} other {{{ n }} notes}} a@b.example {{ {a: {b: 1}} | json }}", ""},
           {R"(<div *ngIf="user$ | async as user; else none">)", "</div>"},
           {R"(<div [ngSwitch]="kind"><ng-container *ngSwitchCase="'a'">)",
            "</ng-container></div>"},
           {"\xEF\xBB\xBF<ng-template #row let-note>\r\n", "\r\n</ng-template>"}}) {
    const TinyApp app = AngularApp(std::string(before).append(button).append(after), kArchivesNote);
    EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /notes/archive")) << before;
    EXPECT_THAT(app.shard()["problems"], IsEmpty()) << before;
  }
  EXPECT_THAT(AngularApp("<!-- " + button + " -->", kArchivesNote).tools(), IsEmpty());
}

TEST(AngularTemplates, ALocalNameHidesAMemberAndAKeywordIsAName) {
  const std::string members = "delete() { this.http.delete('/notes/1').subscribe(); }";
  EXPECT_EQ(AngularApp(R"x(<b (click)="delete()">Go</b>)x", members).tool()["gate"], "destructive");
  const TinyApp hidden = AngularApp(
      R"x(<ng-template let-archive><b (click)="archive(1)">Go</b></ng-template>)x", kArchivesNote);
  EXPECT_THAT(EffectsOfTool(hidden), ElementsAre("unknown archive"));
}

TEST(AngularTemplates, BrokenInputIsNamed) {
  for (const std::string piece : {"{{ ", "@if (", "@if (a) {", "{ ", "@let a = 1;"}) {
    std::string markup = "<button></button>";
    for (int count = 0; count < 20'000; ++count) markup += piece;
    EXPECT_THAT(AngularApp(markup, "").shard()["problems"], SizeIs(1)) << piece;
  }
}

TEST(AngularTemplates, ARowIsMarkedWithItsKeyAndStaysTheSameTool) {
  const TinyApp app = AngularApp(R"x(@for (note of notes; track note.id; let i = $index) {
      <button (click)="archive(note.id)">Archive</button> })x",
                                 kArchivesNote);
  EXPECT_EQ(app.tool()["drive"]["row"], true);
  EXPECT_THAT(app.marked().at("notes.html"),
              testing::ContainsRegex(R"(<button \[attr\.data-mcp-[a-z0-9-]+\]="note\.id" )"));
  const TinyApp again(app.marked());
  EXPECT_EQ(again.tool()["identity"], app.tool()["identity"]);
  EXPECT_EQ(again.marked(), app.marked());

  const TinyApp keyless = AngularApp(
      R"x(<b *ngFor="let note of notes; trackBy: byId" (click)="archive(note)">Archive</b>)x",
      kArchivesNote);
  EXPECT_EQ(keyless.tool()["drive"]["row"], true);
  EXPECT_THAT(keyless.marked().at("notes.html"), HasSubstr("<b data-mcp-"));
}

TEST(AngularTemplates, EachKindOfOutputGivesItsCallSiteTheTool) {
  for (const auto& [member, event] : std::vector<std::pair<std::string, std::string>>{
           {"@Output() done = new EventEmitter<void>();", "done"},
           {"@Output('filed') done = new Subject<void>();", "filed"},
           {"done = output({alias: 'onFiled'});", "onFiled"}}) {
    const std::string emit = toolsweep::Contains(member, "Subject") ? "next" : "emit";
    const FileMap row = {
        {"row.ts",
         AngularComponent("Row", "note-row",
                          "<button (click)=\"done." + emit + "()\">Archive</button>", member)}};
    const TinyApp app =
        AngularApp("<note-row (" + event + ")=\"archive(1)\" />", kArchivesNote, "", row);
    EXPECT_EQ(app.tool()["source"][0], "notes.html:1") << member;
    EXPECT_EQ(app.tool()["drive"]["commit"], "click") << member;
    EXPECT_THAT(app.Reasons(), ElementsAre(HasSubstr("passes the event to"))) << member;
  }
}

TEST(AngularTemplates, ASharedComponentIsToldApartByItsHostElement) {
  const FileMap row = {
      {"row.ts", AngularComponent("Row", "note-row", R"x(<button (click)="go.emit()">Go</button>)x",
                                  "go = output();")}};
  const TinyApp app =
      AngularApp(R"x(<note-row (go)="archive(1)" /> <note-row (go)="drop()" />)x",
                 kArchivesNote + "drop() { this.http.delete('/notes').subscribe(); }", "", row);
  ASSERT_THAT(app.tools(), SizeIs(2));
  EXPECT_THAT(StringAt(app.tools()[0]["drive"], "control"),
              testing::MatchesRegex(R"(\[data-mcp-[a-z0-9-]+\] .+)"));
  EXPECT_THAT(app.marked().at("notes.html"), testing::StartsWith("<note-row data-mcp-"));
}

TEST(AngularTemplates, AnOutputAndItsOppositeAreOneToggle) {
  const FileMap row = {
      {"row.ts", AngularComponent("Row", "note-row",
                                  R"x(<button (click)="(on ? unpin : pin).emit()">Pin</button>)x",
                                  "pin = output(); unpin = output();")}};
  const TinyApp app =
      AngularApp(R"x(<note-row (pin)="http.put('/a')" (unpin)="http.put('/b')" />)x", "", "", row);
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /a", "PUT /b"));
  EXPECT_EQ(app.tool()["drive"]["commit"], "click");
}

TEST(AngularTemplates, EitherOfTwoEqualUsesServes) {
  const FileMap row = {
      {"row.ts",
       AngularComponent("Row", "note-row", R"x(<button (click)="archive(1)">Archive</button>)x",
                        kArchivesNote)}};
  const auto drive = [&](const std::string& second) {
    return AngularApp(R"(<note-row [note]="a" /> <note-row [note]=")" + second + "\" />", "", "",
                      row)
        .tool()["drive"];
  };
  EXPECT_TRUE(drive("a").contains("either"));
  EXPECT_FALSE(drive("b").contains("either"));
}

TEST(AngularTemplates, ARowsKeyIsReadFromTheInputThatHoldsTheRow) {
  for (const auto& [member, marker] : std::vector<std::pair<std::string, std::string>>{
           {"item = input.required<Note>();", R"x(]="item().id" (click))x"},
           {"@Input() item!: Note;", R"x(]="item.id" (click))x"},
           {"@Input() item?: Note;", "<button data-mcp-"}}) {
    const FileMap row = {
        {"row.ts",
         AngularComponent("Row", "note-row", R"x(<button (click)="archive(1)">Archive</button>)x",
                          member + kArchivesNote)}};
    const TinyApp app = AngularApp(
        R"(@for (note of notes; track note.id) { <note-row [item]="note" /> })", "", "", row);
    EXPECT_THAT(app.marked().at("row.ts"), HasSubstr(marker));
  }
}

TEST(AngularTemplates, AFieldThatLoadsTheOptionsOfAnotherIsNoFilter) {
  const auto app = [](const std::string& flag) {
    return AngularApp("<form><select [formControl]=\"office\" " + flag + "></select></form>",
                      "office = new FormControl(); staff$ = this.office.valueChanges.pipe("
                      "switchMap(() => this.http.get('/staff')));");
  };
  EXPECT_THAT(app("required").tools(), IsEmpty());
  EXPECT_EQ(app("").tool()["mutating"], false);
}

TEST(AngularTemplates, AFunctionPassedAsAnInputIsFollowed) {
  for (const auto& [member, call] : std::vector<std::pair<std::string, std::string>>{
           {"@Input() run!: () => void;", "run()"}, {"run = input.required<Fn>();", "run()()"}}) {
    const FileMap row = {
        {"row.ts",
         AngularComponent("Row", "note-row", "<b (click)=\"" + call + "\">Go</b>", member)}};
    const TinyApp app = AngularApp(R"(<note-row [run]="pin" />)",
                                   "pin = () => this.http.put('/pins').subscribe();", "", row);
    EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /pins")) << member;
  }
}

TEST(AngularTemplates, ADirectiveThatListensForClicksMakesAnAction) {
  const FileMap directive = {{"leave.ts", kAngularImports + R"(
      @Directive({selector: '[appLeave]'}) export class Leave {
        constructor(private http: HttpClient) {}
        @HostListener('click') leave() { this.http.post('/logout').subscribe(); } })"}};
  EXPECT_EQ(AngularApp("<button appLeave>Go</button>", "", "", directive).tool()["gate"],
            "identity");
  EXPECT_THAT(AngularApp("<button appOther>Go</button>", "", "", directive).tools(), IsEmpty());
}

TEST(AngularTemplates, AReactiveFormGivesItsFieldsAndValidators) {
  const TinyApp app = AngularApp(R"x(<form [formGroup]="form" (ngSubmit)="save()">
      <mat-form-field><mat-label>Title</mat-label><input matInput formControlName="title" /></mat-form-field>
      <div formGroupName="owner"><input formControlName="email" /></div>
      <mat-select formControlName="size"><mat-option value="s">Small</mat-option></mat-select>
      <app-stars formControlName="stars" />
      <button type="submit">{{ 'Create note' | translate }}</button></form>)x",
                                 R"(form: FormGroup;
      constructor(private fb: FormBuilder) {
        this.form = fb.group({title: ['', [Validators.required, Validators.maxLength(9)]],
          owner: fb.group({email: new FormControl('', {validators: Validators.email})}),
          size: ['s', Validators.required], stars: 1});
      }
      save() { this.http.post('/notes', this.form.value).subscribe(); })");
  EXPECT_EQ(app.tool()["id"], "create_note");
  const Json& schema = app.tool()["inputSchema"];
  EXPECT_EQ(schema["required"], Json::array({"title"}));
  EXPECT_EQ(schema["properties"]["title"]["maxLength"], 9);
  EXPECT_EQ(schema["properties"]["owner.email"]["format"], "email");
  EXPECT_EQ(schema["properties"]["size"]["enum"], Json::array({"Small"}));
  EXPECT_TRUE(schema["properties"].contains("stars"));
  EXPECT_EQ(app.tool()["drive"]["fields"][1]["selector"], R"([formcontrolname="email"])");
}

TEST(AngularTemplates, AButtonHasTheFieldsThatItsMethodReads) {
  const TinyApp app = AngularApp(R"x(<form><input [(ngModel)]="note.title" name="title" required />
      <input [(ngModel)]="unrelated" /><textarea [formControl]="bodyControl"></textarea>
      <button (click)="save()">Save</button></form>)x",
                                 R"(bodyControl = new FormControl('');
      save() { this.http.put('/notes', [this.note, this.bodyControl.value]).subscribe(); })");
  std::vector<std::string> params;
  for (const Json& field : app.tool()["drive"]["fields"])
    params.push_back(StringAt(field, "param"));
  EXPECT_THAT(params, ElementsAre("title", "body"));
}

TEST(AngularTemplates, MenusAreOpenedAndWidgetsArePressedInside) {
  const TinyApp menu = AngularApp(R"x(<table mat-table><td *matCellDef="let note">
      <button [matMenuTriggerFor]="menu"><mat-icon>more_vert</mat-icon></button>
      <mat-menu #menu="matMenu"><button mat-menu-item (click)="archive(note.id)">Archive</button></mat-menu>
      </td></table>)x",
                                  kArchivesNote);
  EXPECT_THAT(menu.tool()["drive"]["open"], SizeIs(1));
  EXPECT_EQ(menu.tool()["drive"]["row"], true);
  const TinyApp toggle = AngularApp(
      R"x(<mat-slide-toggle (change)="archive(1)">Archived</mat-slide-toggle>)x", kArchivesNote);
  EXPECT_THAT(StringAt(toggle.tool()["drive"], "control"), EndsWith("] [role=switch]"));
}

TEST(AngularTemplates, TablesSortAndPageByThemselves) {
  const TinyApp app = AngularApp("<table mat-table matSort></table>\n<mat-paginator />", "");
  ASSERT_THAT(app.tools(), SizeIs(3));
  for (const Json& tool : app.tools()) EXPECT_EQ(tool["mutating"], false);
  EXPECT_THAT(StringAt(app.tools()[0]["drive"], "control"), EndsWith("] .mat-sort-header"));
  EXPECT_THAT(AngularApp("<table mat-table></table><button></button>", "").tools(), IsEmpty());
}

TEST(AngularTemplates, WhatTheBrowserAsksForIsAFieldThatCannotBeWired) {
  const TinyApp app =
      AngularApp(R"x(<button (click)="rename()">Rename</button>)x",
                 "rename() { const title = prompt('Title?'); this.http.put('/notes', title); }");
  EXPECT_EQ(app.tool()["inputSchema"]["required"], Json::array({"title"}));
  EXPECT_THAT(StringAt(app.tool(), "unwired"), HasSubstr("prompt of the browser"));
}

TEST(AngularTemplates, SavingOnesOwnEmailAddressIsGated) {
  const auto app = [](const std::string& path) {
    return AngularApp(R"x(<form (ngSubmit)="save()"><input name="email" ngModel /></form>)x",
                      "save() { this.http.post('" + path + "'); }");
  };
  EXPECT_EQ(StringAt(app("/api/account").tool(), "gate"), "identity");
  EXPECT_EQ(StringAt(app("/api/contacts").tool(), "gate"), "");
}

TEST(AngularTemplates, ADirectiveThatChecksARoleRestrictsTheTool) {
  const TinyApp app =
      AngularApp(R"x(<b *appHasRole="'ADMIN'" (click)="archive(1)">Archive</b>)x", kArchivesNote);
  EXPECT_THAT(StringsAt(app.tool(), "auth"), Contains("role:admin"));
}

}  // namespace
}  // namespace toolsweep
