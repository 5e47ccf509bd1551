#include <fmt/format.h>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Tracing, ConstantArgumentsTellOneWrapperCallFromAnother) {
  const TinyApp app(
      FileMap{{"api.ts", "export const api = (method, path) => fetch(`/api${path}`, { method });"},
              {"notes.tsx", R"(import { api } from './api';
    export const Notes = () => <>
      <button onClick={() => api('GET', '/notes')}>Refresh notes</button>
      <button onClick={() => api('DELETE', '/notes')}>Tidy</button>
      {/* <button onClick={() => api('PUT', '/notes')}>Old</button> */}
    </>;)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("refresh_notes read", "delete_note server destructive"));
}

TEST(Tracing, GoesThroughContextStoreAndInheritedService) {
  const TinyApp app(FileMap{
      {"service.ts", R"(import axios from 'axios';
    class Base { http = axios.create(); put(url) { return this.http.put(url) } }
    export class NoteService extends Base { star(id) { return this.put(`/notes/${id}/star`) } })"},
      {"context.ts",
       "import { createContext } from 'react'; export const Stores = createContext(null);"},
      {"provider.tsx",
       R"(import { Stores } from './context'; import { NoteService } from './service';
    class Notes { constructor() { this.service = new NoteService() } setStar = (id) => this.service.star(id) }
    let root; const load = () => { const next = root ?? { notes: new Notes() }; root = next; return next };
    export const Provider = ({ children }) => <Stores.Provider value={load()}>{children}</Stores.Provider>;)"},
      {"star.tsx", R"(import { useContext } from 'react'; import { Stores } from './context';
    export function Star({ id }) {
      const { notes } = useContext(Stores);
      return <button onClick={() => notes.setStar(id)}>Star note</button>;
    })"}});
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /notes/:id/star"));
  EXPECT_EQ(app.tool()["source"].front(), "star.tsx:4");
  EXPECT_EQ(app.tool()["source"].back(), "service.ts:2");
}

TEST(Tracing, ClassComponentsWork) {
  const TinyApp app(FileMap{{"note.jsx", R"(import React from 'react';
    export class Note extends React.Component {
      constructor(props) { super(props); this.save = this.save.bind(this); }
      save() { fetch('/notes', { method: 'POST', body: this.state.title }); }
      render() { return <div>
        <input value={this.state.title} onChange={(e) => this.setState({ title: e.target.value })} />
        <button onClick={this.save}>Add note</button></div>; }
    })"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("add_note server"));
  EXPECT_TRUE(app.tool()["inputSchema"]["properties"].contains("title"));
}

TEST(Tracing, AWriteInAConstructorCountsAndItsSetUpDoesNot) {
  const TinyApp app(FileMap{{"jobs.jsx", R"(
    class Job { constructor(url) { this.done = fetch(url, { method: 'POST' }); } }
    class Oops extends Error { constructor(text) { super(text); this.text = text; } }
    export const Jobs = () => <>
      <button onClick={() => { localStorage.setItem('a', '1'); new Job('/jobs'); }}>Start job</button>
      <button onClick={() => { localStorage.setItem('b', '1'); throw new Oops('no'); }}>Pin job</button>
    </>;)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("start_job server", "pin_job client"));
}

constexpr const char* kConfirm = R"(
  export const Confirm = ({ onConfirm, onClose, label }) => <div>
    <button onClick={onClose}>Cancel</button><button onClick={() => onConfirm()}>{label}</button></div>;)";

TEST(Tracing, ASharedControlIsOneActionPerCallSite) {
  const TinyApp app(
      FileMap{{"confirm.tsx", kConfirm}, {"page.tsx", R"(import { Confirm } from './confirm';
    export const Page = () => <>
      <Confirm label="Archive note" onConfirm={() => fetch('/notes/1/archive', { method: 'POST' })} />
      <Confirm label="Yes" onConfirm={() => fetch(`/notes/${id}`, { method: 'DELETE' })} />
    </>;)"}});
  EXPECT_THAT(app.Summaries(),
              ElementsAre("archive_note server", "delete_note server destructive"));
}

TEST(Tracing, AControlWithOneCallSiteIsMarkedInside) {
  const TinyApp app(
      FileMap{{"confirm.tsx", kConfirm}, {"page.tsx", R"(import { Confirm } from './confirm';
    export const Page = () => <Confirm label="Archive note" onConfirm={() => fetch('/a', { method: 'POST' })} />;)"}});
  EXPECT_THAT(app.marked().at("confirm.tsx"),
              testing::ContainsRegex("Cancel</button><button data-mcp-archive-note-"));
}

TEST(Tracing, ACallSiteUnderAnotherNameStillMakesTheControlShared) {
  const TinyApp app(FileMap{{"confirm.tsx", kConfirm},
                            {"a.tsx", R"(import { Confirm } from './confirm';
    export const A = () => <Confirm onConfirm={() => fetch('/a', { method: 'POST' })} />;)"},
                            {"b.tsx", R"(import { Confirm as Ask } from './confirm';
    export const B = () => <Ask onConfirm={() => fetch('/b', { method: 'DELETE' })} />;)"}});
  ASSERT_EQ(app.tools().size(), 2U);
  EXPECT_THAT(StringAt(app.tools()[0]["drive"], "control"), testing::StartsWith("[data-mcp-in-"));
}

TEST(Tracing, AComponentThatActsItselfAlsoCarriesWhatItsParentsAdd) {
  const TinyApp app(FileMap{{"page.tsx", R"(
    const Pin = ({ onPinned }) => <button onClick={() => { localStorage.setItem('a', 1); onPinned() }}>Pin note</button>;
    export const Page = () => <Pin onPinned={() => fetch('/drafts', { method: 'DELETE' })} />;)"}});
  EXPECT_THAT(app.Summaries(),
              ElementsAre("pin_note server destructive", "delete_draft server destructive"));
}

TEST(Tracing, AReducersDispatchIsFollowedThroughProps) {
  const TinyApp app(FileMap{{"app.jsx", R"(import { useReducer } from 'react';
    const Tools = ({ dispatch }) => <>
      <button onClick={() => dispatch({ type: 'ADD_ITEM' })}>+</button>
      <button onClick={() => dispatch({ type: 'OPEN_MENU' })}>...</button></>;
    export function App() { const [, dispatch] = useReducer(reducer, []); return <Tools dispatch={dispatch} />; })"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("add_item client"));
}

TEST(Tracing, AFlagThatAnEffectHookActsOnIsAWrite) {
  const auto app_with = [](const char* method) {
    return ButtonApp(
        "import { useEffect, useState } from 'react';",
        fmt::format("const [armed, arm] = useState(false);"
                    "useEffect(() => {{ if (armed) fetch('/n', {{ method: '{}' }}) }}, [armed]);",
                    method),
        "() => arm(true)");
  };
  EXPECT_THAT(EffectsOfTool(app_with("POST")), ElementsAre("POST /n"));
  EXPECT_THAT(app_with("GET").Summaries(), IsEmpty());
}

TEST(Tracing, ACallbackThatIsKeptForLaterCounts) {
  const TinyApp app =
      ButtonApp("let pending; const ask = (options) => { pending = options };", "",
                "() => ask({ onConfirm: () => fetch('/n', { method: 'DELETE' }) })");
  EXPECT_EQ(app.tool()["gate"], "destructive");
}

TEST(Tracing, AnUnseenCallMakesAReadAWriteButIsNoToolAlone) {
  const char* top = "import { grid } from 'some-grid';";
  EXPECT_THAT(ButtonApp(top, "", "() => grid.zoomIn()").Reasons(),
              ElementsAre(HasSubstr("grid.zoomIn")));
  EXPECT_EQ(ButtonApp(top, "", "() => { fetch('/n'); grid.zoomIn() }").tool()["mutating"],
            "server");
}

TEST(Tracing, MenuItemObjectsAreActionsButTheirRendererIsNot) {
  const TinyApp app(FileMap{{"menu.tsx", R"(export function Actions() {
      const items = [{ label: 'Publish note', onClick: () => fetch('/n', { method: 'PUT' }) },
                     { label: 'Help', onClick: () => window.open('/help') }];
      return items.map((item) => <button onClick={() => item.onClick()}>{item.label}</button>);
    })"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("publish_note server"));
  EXPECT_EQ(CompactJson(app.tool()["drive"]["names"]), R"([["Publish note"]])");
  EXPECT_EQ(app.tool()["annotations"]["consequentialHint"], true);
  EXPECT_EQ(app.Reasons().size(), 2U);
}

TEST(Tracing, RunningOutOfBudgetIsAnUnknownWrite) {
  std::string top = "const f0 = (x) => { if (x) console.log(x) };\n";
  for (int level = 1; level <= 40; ++level) {
    top += fmt::format("const f{0} = (x) => {{ f{1}(x); f{1}(x) }};\n", level, level - 1);
  }
  const TinyApp app = ButtonApp(top, "", "() => f40(1)");
  EXPECT_EQ(app.tool()["mutating"], "server");
  EXPECT_THAT(EffectsOfTool(app), testing::Contains(HasSubstr("too much code")));
}

TEST(Tracing, ATraceThatRanOutOfBudgetIsNotTheLastWord) {
  std::string top = "const k = window.x;\n";
  std::string body;
  for (int count = 0; count < 5000; ++count) {
    top += fmt::format("const v{} = k ? 'a' : `b${{k}}`;\n", count);
    body += fmt::format("console.log(v{});\n", count);
  }
  const TinyApp app({{"src/App.tsx", top + "function run() {" + body + R"(
      fetch('/api/notes', {method: 'POST'}) }
    export function App() {
      return <div onClick={run}>
        <button onClick={() => fetch('/api/a')}>Load a</button>
        <form onSubmit={run}><input name="t"/><button>Save</button></form>
      </div>
    })"}});
  EXPECT_THAT(app.Summaries(), testing::Contains("create_note server"));
}

}  // namespace
}  // namespace toolsweep
