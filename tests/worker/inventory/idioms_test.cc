// Everyday ways of writing small apps.
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kImportState = "import { useEffect, useState } from 'react';";

TEST(Idioms, AListThatChangesByWayOfAVariableIsData) {
  const auto app_with = [](const std::string& handler) {
    return ButtonApp(kImportState, "const [tasks, setTasks] = useState([]);", handler, "Pin task");
  };
  EXPECT_THAT(app_with("() => { const next = tasks.map(pin); setTasks(next) }").Summaries(),
              ElementsAre("pin_task client"));
  EXPECT_THAT(app_with("() => setTasks((all) => { return [...all, 1] })").Summaries(),
              ElementsAre("pin_task client"));
  EXPECT_THAT(app_with("() => { const next = other.map(pin); setTasks(next) }").tools(), IsEmpty());
}

TEST(Idioms, AHookMayChooseItsStorageByName) {
  const std::string hook = std::string(kImportState) + R"(function useKept(kind) {
    const [value, setValue] = useState(0);
    useEffect(() => { window[kind].setItem('n', value) }, [value]);
    return [value, setValue] })";
  const TinyApp app = ButtonApp(hook, "const [, set] = useKept('localStorage');", "() => set(1)");
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("storage"));
}

TEST(Idioms, FeedbackAndPromisePlumbingDoNotReachAServer) {
  const auto effects_with = [](const std::string& code) {
    return EffectsOfTool(ButtonApp("", "", "() => { localStorage.a = 1; " + code + " }"));
  };
  EXPECT_THAT(effects_with("navigator.vibrate(5); speechSynthesis.cancel()"),
              ElementsAre("storage"));
  EXPECT_THAT(effects_with("new Promise((resolve, reject) => reject())"), ElementsAre("storage"));
  EXPECT_THAT(effects_with("new Queue((reject) => reject())"),
              ElementsAre("unknown reject", "storage"));
}

TEST(Idioms, MarkupInAVariableIsOpenedWhereItIsUsed) {
  const auto openers_with = [](const std::string& shown) {
    return TinyApp(FileMap{{"a.jsx", std::string(kImportState) + R"(export function Task() {
      const [editing, setEditing] = useState(false);
      const editor = <form onSubmit={() => fetch('/t', { method: 'PUT' })}><input name="t" /></form>;
      const summary = <button onClick={() => setEditing(true)}>Edit</button>;
      return <li>)" + shown + "</li> }"}})
        .tool()["drive"]["open"]
        .size();
  };
  EXPECT_EQ(openers_with("{editing ? editor : summary}"), 1U);
  EXPECT_EQ(openers_with("{editor}{summary}"), 0U);
}

TEST(Idioms, AFieldThatKeepsItsDraftIsNoToolOfItsOwn) {
  const auto app_with = [](const std::string& sent) {
    return TinyApp(
        FileMap{{"a.jsx", R"(export function Draft({ title }) { return <InputThemeProvider>
      <input value={title} onChange={(event) => sessionStorage.setItem('t', event.target.value)} />
      <button onClick={() => fetch('/notes', { method: 'POST', body: )" +
                              sent + R"( })}>Add note</button>
      </InputThemeProvider> })"}});
  };
  EXPECT_EQ(app_with("title").tool()["drive"]["fields"][0]["param"], "title");
  EXPECT_EQ(app_with("''").tools().size(), 2U);
}

TEST(Idioms, InputsThatShareAnIdHaveTheirNearestLabels) {
  const TinyApp app(FileMap{{"a.jsx", R"(export const Task = ({ id, editing }) => editing
    ? <p><label htmlFor={id}>Title</label><input id={id} /></p>
    : <p><input id={id} type="checkbox" onChange={() => { localStorage.done = 1 }} /><label htmlFor={id}>Done</label></p>)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("toggle_done client"));
}

TEST(Idioms, AnInputThatOnlyItsLabelIdentifiesIsMarked) {
  const auto field_with = [](const std::string& attribute) {
    return TinyApp(FileMap{{"a.jsx", R"(export const Task = ({ name }) =>
      <form onSubmit={() => fetch('/t', { method: 'PUT' })}>
        <label>New name for {name} <input )" +
                                         attribute + " /></label></form>"}})
        .tool()["drive"]["fields"][0];
  };
  EXPECT_TRUE(field_with("").contains("selector"));
  EXPECT_FALSE(field_with("name='title'").contains("selector"));
}

TEST(Idioms, TheExampleFillsEveryFieldWhereOnlyTheHandlerKnowsTheRules) {
  const auto example_with = [](const std::string& rule) {
    return TinyApp(FileMap{{"a.html", "<form method=post action=/n><input name=title " + rule +
                                          "><input name=cost type=number></form>"}})
        .tool()["examples"]["valid"];
  };
  EXPECT_EQ(example_with(""), Json({{"title", "Test title"}, {"cost", 1}}));
  EXPECT_EQ(example_with("required"), Json({{"title", "Test title"}}));
}

TEST(Idioms, AListenerThatPicksItsTargetIsNotPressedItself) {
  const auto drive_with = [](const std::string& value) {
    return TinyApp(FileMap{{"a.html",
                            "<div onclick='localStorage.seat = " + value + "'><i>1</i></div>"}})
        .tool()["drive"];
  };
  EXPECT_TRUE(drive_with("event.target.id").is_null());
  EXPECT_TRUE(drive_with("1").is_object());
}

TEST(Idioms, ClearingAllStorageIsGated) {
  EXPECT_EQ(ButtonApp("", "", "() => localStorage.clear()").tool()["gate"], "destructive");
  EXPECT_EQ(ButtonApp("", "", "() => localStorage.removeItem('hint')").tool()["gate"], nullptr);
}

Json FormWith(const std::string& field) {
  return TinyApp(FileMap{{"a.jsx", R"(import { Field, RadioGroup, Select, SelectItem } from 'ui';
    export const Order = () => <form onSubmit={() => fetch('/o', { method: 'PUT' })}>
      <Field name="order">)" + field + "</Field></form>"}})
      .tool();
}

TEST(Idioms, OptionsThatHideTheirValuesGoByTheirText) {
  const auto options_with = [](const std::string& text) {
    const Json tool =
        FormWith("<Select><SelectItem value='asc'>" + text + "</SelectItem></Select>");
    return Member(tool["inputSchema"]["properties"]["order"], "enum");
  };
  EXPECT_EQ(options_with("<b>Ascending</b>"), Json::array({"Ascending"}));
  EXPECT_EQ(options_with("Asc"), Json::array({"asc"}));
  EXPECT_EQ(options_with("By {column}"), nullptr);
}

TEST(Idioms, ARadioGroupWithoutANameOfItsOwnIsMarked) {
  EXPECT_TRUE(FormWith("<RadioGroup />")["drive"]["fields"][0].contains("selector"));
  EXPECT_FALSE(FormWith("<RadioGroup name='order' />")["drive"]["fields"][0].contains("selector"));
}

TEST(Idioms, OtherRoutesAreThoseOpenToTheSamePeople) {
  const TempRepo repo(FileMap{{"a.html", "<form method=post action=/n></form>"}});
  const FileIndex index = repo.Index();
  Project project(index);
  const Json file = Json::parse(R"({"path": "a.html", "routes": [{"path": "/a", "auth": "none"},
    {"path": "/b", "auth": "session"}, {"path": "/c", "auth": "none"}]})");
  EXPECT_EQ(DiscoverIn(project, Json::object(), file).at(0).tool["otherRoutes"],
            Json::array({"/c"}));
}

TEST(Idioms, AColumnsHeaderRepeats) {
  const auto repeats_in = [](const std::string& key) {
    const TinyApp app(
        FileMap{{"a.jsx", R"(
      const Head = ({ column }) => <button onClick={() => column.toggleSorting()}>Sort</button>;
      export const part = { )" +
                              key + ": 'a', header: ({ column }) => <Head column={column} /> }"}});
    return IsTrue(app.tool()["drive"], "row");
  };
  EXPECT_TRUE(repeats_in("accessorKey"));
  EXPECT_FALSE(repeats_in("title"));
}

TEST(Idioms, AListOnAPageIsNoDraftOfAFormElsewhereOnIt) {
  const TinyApp app(FileMap{{"index.html", R"html(<script>const notes = []</script>
    <button onclick="notes.push(1)">Add note</button>
    <form method="post" action="/feedback"><button>Send feedback</button></form>)html"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("add_note client", "send_feedback server"));
}

TinyApp RouterApp(const std::string& markup) {
  return TinyApp(FileMap{{"a.jsx", R"(import { Form, useSubmit } from 'react-router';
    export function People() { const submit = useSubmit(); return )" +
                                       markup + " }"}});
}

TEST(Idioms, ARoutersFormWithoutAMethodReads) {
  const std::string rest = R"( onChange={(event) => submit(event.currentTarget)}>
    <input name="q" placeholder="Search people" /></Form>)";
  const TinyApp search = RouterApp("<Form" + rest);
  EXPECT_EQ(search.tool()["mutating"], false);
  EXPECT_EQ(search.tool()["drive"]["commit"], "submit");
  EXPECT_EQ(RouterApp("<Form method='post'" + rest).tool()["mutating"], "server");
  EXPECT_THAT(RouterApp("<Form action='edit'><button>Edit</button></Form>").tools(), IsEmpty());
}

TEST(Idioms, LabelsWithoutAVerbStillName) {
  EXPECT_THAT(RouterApp("<Form method='post'><button>New person</button></Form>").Summaries(),
              ElementsAre("create_person server"));
  const TinyApp theme = ButtonApp("function setTheme(name) { localStorage.theme = name }", "",
                                  "() => setTheme('dark')", "Dark");
  EXPECT_THAT(theme.Summaries(), ElementsAre("set_dark_theme client"));
}

TEST(Idioms, AScriptMayKeepItsDataAndItsThisInVariables) {
  const auto page_with = [](const std::string& outside, const std::string& inside) {
    return TinyApp(
        FileMap{{"index.html", "<button>Add note</button><script>(function () {" + outside + R"(
      function Store() {}
      Store.prototype.add = function () { )" +
                                   inside + R"( notes[1] = 'a' };
      function Page(store) { var self = this; self.store = store }
      var page = new Page(new Store());
      document.querySelector('button').onclick = function () { page.store.add() };
    })()</script>)"}});
  };
  EXPECT_THAT(page_with("var notes = {};", "").Summaries(), ElementsAre("add_note client"));
  EXPECT_THAT(page_with("", "var notes = {};").tools(), IsEmpty());
}

}  // namespace
}  // namespace toolsweep
