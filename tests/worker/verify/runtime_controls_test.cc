#include "tests/worker/verify/runtime_page.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using RuntimeControls = RuntimePage;

constexpr const char* kButtonTool = R"({"drive": {"control": "#go", "commit": "click"}})";
constexpr const char* kRowTool = R"({"properties": {"key": {"type": "string"}},
  "drive": {"control": "[data-mcp-m]", "commit": "click", "row": true}})";
constexpr const char* kDialogTool = R"({"properties": {"title": {"type": "string"}},
  "drive": {"open": ["#open"], "control": "#f", "commit": "submit", "fields": [{"param": "title",
          "name": "title"}]}})";

TEST_F(RuntimeControls, ToolComesAndGoesWithAUsableControl) {
  Load(kButtonTool, "<button id=go>Go</button><dialog id=modal>Wait</dialog>");
  for (const auto& [away, back] : std::vector<std::pair<std::string, std::string>>{
           {"go.disabled = true", "go.disabled = false"},
           {"go.hidden = true", "go.hidden = false"},
           {"modal.showModal()", "modal.close()"},
           {"window.kept = go; go.remove()", "document.body.append(kept)"}}) {
    ASSERT_TRUE(BecomesRegistered(true));
    Run(away);
    EXPECT_TRUE(BecomesRegistered(false)) << away;
    Run(back);
  }
}

TEST_F(RuntimeControls, DoesNothingWithoutWebMcpAndFallsBackToAFrozenNavigatorContext) {
  Load(kButtonTool, R"(<button id=go>Go</button><script>
    Object.defineProperty(document, "modelContext", {value: undefined});
    Object.defineProperty(navigator, "modelContext", {value: undefined, configurable: true});
    let observers = 0;
    window.MutationObserver = class extends MutationObserver { constructor(f) { super(f); observers++; } };
  </script>)");
  EXPECT_EQ(Run("observers"), 0);
  EXPECT_EQ(Run(R"(new Promise(async (done) => {
    const value = Object.freeze({registerTool: (tool, {signal}) => done([tool.name, signal.aborted])});
    Object.defineProperty(navigator, "modelContext", {value});
    (await import("/runtime/webmcpify.js")).exposeTools([{name: "old", drive: {control: "#go"}}]);
  }))"),
            Json::array({"old", false}));
}

TEST_F(RuntimeControls, ASecondExposeReplacesTheFirst) {
  Load(kButtonTool, "<button id=go>Go</button>");
  ASSERT_TRUE(BecomesRegistered(true));
  Run(R"(import("/runtime/webmcpify.js?reloaded").then((runtime) => runtime.exposeTools([])))");
  EXPECT_TRUE(BecomesRegistered(false));
}

TEST_F(RuntimeControls, InputIsValidatedBeforeAnythingIsTouched) {
  Load(R"({"required": ["n"], "drive": {"control": "#go", "commit": "click"}, "properties": {
         "n": {"type": "integer", "minimum": 1, "maximum": 3}, "size": {"enum": ["s"]},
         "code": {"type": "string", "pattern": "^a\\-", "minLength": 3, "maxLength": 4},
          "to": {"format": "email"}}})",
       "<button id=go onclick='save(1)'>Go</button>");
  for (const char* input :
       {R"({})", R"({"n":"1"})", R"({"n":1.5})", R"({"n":0})", R"({"n":4})", R"({"n":null})",
        R"({"n":1,"constructor":1})", R"({"n":1,"size":"m"})", R"({"n":1,"code":"bbb"})",
        R"({"n":1,"code":"a-"})", R"({"n":1,"code":"a-bcd"})", R"({"n":1,"to":"x"})"}) {
    EXPECT_EQ(StatusOf(input), "invalid") << input;
  }
  EXPECT_THAT(Saved(), IsEmpty());
  EXPECT_EQ(StatusOf(R"({"n":3,"size":"s","code":"a-😀😀","to":"a@example.test"})"), "ok");
}

TEST_F(RuntimeControls, FillsNativeFieldsHoweverTheyAreNamed) {
  Load(
      R"({"properties": {"a": {}, "b": {}, "c": {}, "d": {}, "e": {}, "f": {}},
          "drive": {"control": "[data-mcp-m]", "commit": "submit", "fields": [
         {"param": "a", "name": "u[\"a\"]"}, {"param": "b", "label": "Café"}, {"param": "c",
          "placeholder": "Count"},
         {"param": "d", "id": "d"}, {"param": "e", "name": "e"}, {"param": "f", "selector": "[data-f]"}]}})",
      R"(<div data-mcp-m><form id=form><input name='u["a"]'><label>Café * <textarea name=b>old</textarea></label>
          <input name=c type=number placeholder=Count><input id=d name=d type=checkbox>
          <label><input type=radio name=e value=1>One</label><label><input type=radio name=e value=2>Two</label>
          <p data-f><select name=f><option>x<option value=y>Why</select></form>
          </div><button form=form>Send</button>)");
  EXPECT_EQ(StatusOf(R"({"a":"<b>'x'","b":"y","c":3,"d":true,"e":"two","f":"Why"})"), "ok");
  EXPECT_THAT(Saved(),
              ElementsAre(R"({"u[\"a\"]":"<b>'x'","b":"y","c":"3","d":"on","e":"2","f":"y"})"));
  EXPECT_EQ(Call(R"({"f":"z"})")["options"], Json::array({"x", "Why"}));
}

TEST_F(RuntimeControls, APickerMayRespellADateButNotChangeIt) {
  Load(R"({"properties": {"day": {}}, "drive": {"control": "#go", "commit": "click",
           "fields": [{"param": "day", "id": "day"}]}})",
       R"html(<div><input id=day><button id=go onclick="save(day.value)">Go</button></div><script>
          day.oninput = () => { day.value = day.value.replace(/\d+-(\d+)-(\d+)/, "$1/$2/2027"); };
          </script>)html");
  EXPECT_EQ(StatusOf(R"({"day":"1999-03-14"})"), "invalid");
  EXPECT_EQ(StatusOf(R"({"day":"2027-03-14"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("03/14/2027")"));
}

TEST_F(RuntimeControls, AFormThatIsARowMayHaveAFieldNamedAttributes) {
  Load(kRowTool, R"html(
      <form data-mcp-m=7 onclick="save(7)"><select name=attributes><option>Red</select></form>
      <form data-mcp-m=8 onclick="save(8)"><select name=attributes><option>Blue</select></form>)html");
  EXPECT_EQ(StatusOf(R"({"key":"8"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre("8"));
}

TEST_F(RuntimeControls, ReachesTheStateOfAControlledInputAndAnAriaSelect) {
  Load(
      R"({"properties": {"text": {}, "size": {}}, "drive": {"control": "#go", "commit": "click",
         "fields": [{"param": "text", "id": "text"}, {"param": "size", "name": "size"}]}})",
      R"html(<div><input id=text><button role=combobox id=size>Small</button><input name=size aria-hidden=true>
          <p><button id=go onclick="save(state)">Go</button></p></div>
          <ul id=list hidden><li role=option>Small<li role=option>Large</ul><script>
          const state = {};
          // As React does: a value that was set through the element is not the user's.
          const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
          let tracked = "";
          Object.defineProperty(text, "value",
          {get: native.get, set(v) { native.set.call(this, tracked = v); }});
          text.oninput = () => { if (text.value !== tracked) state.text = text.value; };
          document.querySelector("#size").onpointerdown = () => { list.hidden = false; };
          list.onkeydown = (event) => { list.hidden = event.key === "Escape"; };
          list.onpointerup = (event) => { state.size = event.target.innerText; list.hidden = true; };
          </script>)html");
  EXPECT_EQ(StatusOf(R"({"text":"hi","size":"Huge"})"), "invalid");
  EXPECT_EQ(StatusOf(R"({"text":"hi","size":"large"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"({"text":"hi","size":"Large"})"));
}

TEST_F(RuntimeControls, AHiddenInputStandsForTheControlOnItsOwnSide) {
  Load(R"({"properties": {"a": {}, "b": {}}, "drive": {"control": "#go", "commit": "click",
         "fields": [{"param": "a", "name": "a"}, {"param": "b", "name": "b"}]}})",
       R"html(<p onclick="event.target.ariaChecked = true">
          <button role=switch aria-checked=false id=first>A</button><input name=a aria-hidden=true>
          <button role=switch aria-checked=false id=other>Other</button>
          <input name=b hidden><button role=switch aria-checked=false id=last>B</button></p>
          <button id=go onclick="save([first, other, last].map((each) => each.ariaChecked))">Go</button>)html");
  EXPECT_EQ(StatusOf(R"({"a":true,"b":true})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"(["true","false","true"])"));
}

TEST_F(RuntimeControls, ThePagesOwnLimitsApply) {
  Load(
      R"({"properties": {"a": {}, "b": {}, "c": {}}, "drive": {"control": "form", "commit": "submit",
         "fields": [{"param": "a", "name": "a"}, {"param": "b", "name": "b"}, {"param": "c", "name": "c"}]}})",
      "<form><input name=c type=hidden><input name=a maxlength=3 pattern='[a-z]*'><input name=b "
      "readonly><button>Go</button></form>");
  EXPECT_EQ(StatusOf(R"({"a":"long"})"), "invalid");
  EXPECT_EQ(StatusOf(R"({"a":"1"})"), "invalid");
  EXPECT_EQ(StatusOf(R"({"b":"x"})"), "blocked");
  EXPECT_EQ(StatusOf(R"({"c":"x"})"), "blocked");
  Run("document.querySelector('button').disabled = true");
  EXPECT_THAT(StringAt(Call(R"({"a":"abc"})"), "message"), HasSubstr("stays disabled"));
  EXPECT_THAT(Saved(), IsEmpty());
}

TEST_F(RuntimeControls, CommitsByEnterOnce) {
  Load(
      R"({"properties": {"t": {}}, "drive": {"control": "#t", "commit": "enter", "fields": [{"param": "t"}]}})",
      R"html(<input id=t onkeydown="if (event.keyCode === 13) { save(this.value); this.value = ''; }"
              onchange="if (this.value) save(this.value)">)html");
  EXPECT_EQ(StatusOf(R"({"t":"milk"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("milk")"));
}

TEST_F(RuntimeControls, ChoosesARowByKeyOrTextAndRefusesTies) {
  Load(kRowTool,
       R"html(<style>li button { display: none } li:hover button { display: inline }</style>
    <ul onclick="save(event.target.dataset.mcpM)">
      <li><span>Pear</span><button data-mcp-m=1>Go</button>
          <li><span>Pear tart for 4</span><button data-mcp-m=2>Go</button>
      <li><span>Plum</span><button data-mcp-m=3 disabled>Go</button></ul>)html");
  EXPECT_EQ(StatusOf(R"({"key":"pea"})"), "ambiguous");
  EXPECT_EQ(StatusOf(R"({"key":"4"})"), "not_found");
  EXPECT_EQ(Call(R"({"key":""})")["rows"].size(), 3);
  EXPECT_EQ(StatusOf(R"({"key":"Plum"})"), "blocked");
  for (const char* input : {R"({"key":"2"})", R"({"key":"pear"})", R"({"key":"tart"})"})
    EXPECT_EQ(StatusOf(input), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("2")", R"("1")", R"("2")"));
}

TEST_F(RuntimeControls, TheTextOfARowWithoutTheControlChoosesNoNeighbour) {
  Load(
      kRowTool,
      R"html(<div><div class=row>Theirs</div><div class=row>Mine <button data-mcp-m onclick="save(1)">Go</button></div></div>)html");
  EXPECT_EQ(StatusOf(R"({"key":"Theirs"})"), "not_found");
  EXPECT_EQ(StatusOf(R"({"key":"Mine"})"), "ok");
}

TEST_F(RuntimeControls, OpensTheChosenRowsMenuAndIgnoresOneAlreadyOpen) {
  Load(
      R"({"properties": {"key": {}}, "drive": {"open": ["[data-mcp-m]"], "control": "[data-item]",
          "commit": "click", "row": true}})",
      R"html(<ul><li>A <button data-mcp-m=a>…</button><li>B <button data-mcp-m=b>…</button></ul><script>
       function openMenu(key) {
         const item = document.body.appendChild(document.createElement("button"));
         item.dataset.item = item.textContent = "Archive";
         item.onclick = () => { save(key); item.remove(); };
       }
       document.querySelector("ul").onpointerdown = (event) => setTimeout(openMenu, 50, event.target.dataset.mcpM);
       openMenu("a");
       </script>)html");
  EXPECT_EQ(StatusOf(R"({"key":"b"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("b")"));
}

TEST_F(RuntimeControls, AFailedCallRestoresTheFormAndClosesTheDialog) {
  site_.Answer("POST /save", {.body = R"({"message":"Title is taken"})", .status = 422});
  Load(kDialogTool,
       "<button id=open onclick='d.showModal()'>New</button><dialog id=d><form id=f><input "
       "name=title value=old></form></dialog>");
  const Json answer = Call(R"({"title":"new"})");
  EXPECT_EQ(answer["status"], "failed");
  EXPECT_THAT(StringAt(answer, "message"), HasSubstr("Title is taken"));
  EXPECT_EQ(answer["requests"], Json::array({"POST /save 422"}));
  EXPECT_EQ(Run("[f.title.value, d.open]"), Json::array({"old", false}));
}

TEST_F(RuntimeControls, NeitherOverwritesNorSendsTheUsersDraft) {
  Load(kDialogTool,
       "<button id=open onclick='f.hidden = !f.hidden'>New</button><form id=f><input "
       "name=title><input name=note><button>Go</button></form>");
  Run("f.note.focus()");
  page().Call("Input.insertText", {{"text", "my draft"}});
  probe_.Settle();
  EXPECT_EQ(StatusOf(R"({"title":"new"})"), "blocked");
  EXPECT_THAT(Saved(), IsEmpty());
  EXPECT_EQ(Run("[f.note.value, f.hidden]"), Json::array({"my draft", false}));

  Run("f.reset()");
  EXPECT_EQ(StatusOf(R"({"title":"new"})"), "ok");
}

}  // namespace
}  // namespace toolsweep
