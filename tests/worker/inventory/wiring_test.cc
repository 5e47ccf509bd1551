#include "support/text.h"
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const FileMap kDrawerApp = {{"ui.tsx", R"(import * as Sheet from '@radix-ui/react-dialog';
      export const Button = ({ kind, ...rest }) => <button {...rest} />;
      export const Form = ({ id, onSubmit, children }) => <form id={id} onSubmit={onSubmit}>{children}</form>;
      export const Drawer = ({ triggerButton, footer, children }) =>
        <Sheet.Root><Sheet.Trigger asChild>{triggerButton}</Sheet.Trigger>{children}{footer}</Sheet.Root>;
      export const Other = () => <Form id="other" />;)"},
                            {"create-topic.tsx", R"(import { Button, Drawer, Form } from './ui';
      enum Role { Admin = 'ADMIN' }
      export const CreateTopic = () => <Guard allowedRoles={[Role.Admin]}>
        <Drawer title="Create topic" triggerButton={<Button>New</Button>}
                footer={<Button form="topic" type="submit">Submit</Button>}>
          <Form id="topic" onSubmit={() => fetch('/topics', { method: 'POST' })}><input name="title" required /></Form>
        </Drawer></Guard>;)"}};

TEST(Wiring, ATriggerInAPropOpensAFormThatForwardsOnlyItsId) {
  const TinyApp app(kDrawerApp);
  const Json& drive = app.tool()["drive"];
  EXPECT_EQ(drive["control"], "[id=\"topic\"]");
  EXPECT_EQ(drive["commit"], "submit");
  ASSERT_EQ(drive["open"].size(), 1U);
  EXPECT_THAT(app.marked().at("create-topic.tsx"),
              ContainsRegex("<Button data-mcp-create-topic-open-[0-9a-f]{6}>New"));
  EXPECT_EQ(app.marked().at("ui.tsx"), kDrawerApp.at("ui.tsx"));
  EXPECT_EQ(app.tool()["auth"], Json({"role:admin"}));
}

TEST(Wiring, AnIdThatAnotherPageReusesIsNotASelector) {
  FileMap files = kDrawerApp;
  files["other.tsx"] =
      R"(import { Form } from './ui'; export const Page = () => <Form id="topic" />;)";
  const TinyApp app(files);
  EXPECT_THAT(StringAt(app.tool()["drive"], "control"), testing::StartsWith("[data-mcp-"));
  EXPECT_THAT(app.marked().at("create-topic.tsx"), HasSubstr("<input data-mcp-"));
}

TEST(Wiring, MarkersMovedLinesAndLineEndsChangeNothingButTheSource) {
  const TinyApp before(kDrawerApp);
  FileMap edited = before.marked();
  for (auto& [path, text] : edited) {
    text.insert(0, "\xEF\xBB\xBF/* déjà vu */\nimport './webmcp';\n");
    text = ReplaceAll(text, "\n", "\r\n");
  }
  const TinyApp after(edited);
  Json expected = before.tool();
  EXPECT_NE(after.tool()["source"], expected["source"]);
  expected["source"] = after.tool()["source"];
  EXPECT_EQ(after.tool(), expected);
  EXPECT_EQ(after.marked(), edited);
}

TEST(Wiring, TwinsHaveDifferentIdentities) {
  const TinyApp app(FileMap{{"a.jsx", R"(const save = () => fetch('/n', { method: 'PUT' });
    export const A = () => <><button onClick={save}>Save</button><button onClick={save}>Keep</button></>;)"}});
  ASSERT_EQ(app.tools().size(), 2U);
  EXPECT_NE(app.tools()[0]["identity"], app.tools()[1]["identity"]);
  EXPECT_NE(app.tools()[0]["drive"]["control"], app.tools()[1]["drive"]["control"]);
}

TinyApp DialogApp(const std::string& opener) {
  return TinyApp(FileMap{
      {"a.jsx", R"(import { useState } from 'react';
    const NoteForm = () => <form onSubmit={() => fetch('/notes', { method: 'POST' })} />;
    export function Notes() { const [open, setOpen] = useState(false);
      return <><button onClick={() => setOpen(false)}>Hide</button><button onClick={() => { )" +
                    opener + " }}>New</button><Modal open={open}><NoteForm /></Modal></>; }"}});
}

TEST(Wiring, TheButtonThatSetsTheFlagOpensTheDialog) {
  EXPECT_THAT(DialogApp("setOpen(true)").marked().at("a.jsx"),
              ContainsRegex("Hide</button><button data-mcp-create-note-open-"));
}

TEST(Wiring, AButtonThatAlsoWritesIsNeverUsedToOpen) {
  const TinyApp app = DialogApp("fetch('/drafts', { method: 'DELETE' }); setOpen(true)");
  EXPECT_THAT(app.tools()[0]["drive"]["open"], IsEmpty());
  EXPECT_THAT(StringAt(app.tools()[0], "notes"), HasSubstr("was not found"));
}

TEST(Wiring, ARowsMarkerCarriesItsKeyIntoTheRowComponent) {
  const TinyApp app(FileMap{{"a.jsx", R"(import * as Menu from '@radix-ui/react-dropdown-menu';
    const Row = ({ item }) => <Menu.Root><Menu.Trigger>...</Menu.Trigger><Menu.Content>
      <Menu.Item onSelect={() => fetch('/a', { method: 'PUT' })}>Archive note</Menu.Item></Menu.Content></Menu.Root>;
    export const List = ({ notes }) => notes.map((note) => <Row key={note.id} item={note} />);)"}});
  EXPECT_EQ(app.tool()["drive"]["row"], true);
  EXPECT_EQ(app.tool()["inputSchema"]["required"], Json({"key"}));
  EXPECT_THAT(app.marked().at("a.jsx"),
              ContainsRegex("<Menu.Trigger data-mcp-[a-z0-9-]+=\\{item.id\\}>"));
}

TEST(Wiring, APositionIsNoKey) {
  const TinyApp app(
      FileMap{{"a.jsx",
               "export const A = () => rows.map((row, i) =>"
               "<button key={i} onClick={() => fetch('/a', { method: 'PUT' })}>Pin</button>);"}});
  EXPECT_EQ(app.tool()["drive"]["row"], true);
  EXPECT_THAT(app.marked().at("a.jsx"), Not(ContainsRegex("data-mcp-[a-z0-9-]+=")));
}

TEST(Wiring, AnEnterOnlyInputInASharedComponentIsFoundByWhatItsCallSiteGivesIt) {
  const TinyApp app(FileMap{{"a.jsx", R"(
    const Entry = ({ onSubmit, hint }) =>
      <input placeholder={hint} onKeyDown={(e) => { if (e.key === 'Enter') onSubmit(e.target.value) }} />;
    export const A = () => <header><Entry hint='Say "hi"' onSubmit={() => fetch('/tasks', { method: 'POST' })} />
      <Entry hint="Other" onSubmit={() => {}} /></header>;)"}});
  EXPECT_EQ(app.tool()["drive"]["commit"], "enter");
  EXPECT_THAT(StringAt(app.tool()["drive"], "control"),
              testing::EndsWith(R"(] [placeholder="Say \"hi\""])"));
  EXPECT_THAT(app.marked().at("a.jsx"), HasSubstr("<header data-mcp-"));
}

TEST(Roles, ComeFromConditionsOnTheViewerOnly) {
  const auto auth = [](const std::string& before, const std::string& after) {
    const TinyApp app(FileMap{
        {"a.jsx", "export function A() { " + before +
                      "<button onClick={() => fetch('/a', { method: 'PUT' })}>Pin</button>" +
                      after + " }"}});
    return CompactJson(app.tool()["auth"]);
  };
  EXPECT_EQ(auth("return user.role === 'Editor' && ", ""), R"(["role:editor"])");
  EXPECT_EQ(auth("if (user.role !== 'admin') return null; return ", ""), R"(["role:admin"])");
  EXPECT_EQ(auth("const may = me.role == 'a' || me.role == 'b'; return may ? ", " : null"),
            R"(["role:a","role:b"])");
  EXPECT_EQ(auth("return user.role === 'admin' ? null : ", ""), R"("session")");
  EXPECT_EQ(auth("return (user.role === 'admin' || isOwn) && ", ""), R"("session")");
  EXPECT_EQ(auth("return member.role === 'guest' && ", ""), R"("session")");
}

TEST(Problems, AFileThatParsesInPartIsListedAndStillRead) {
  const TinyApp app(
      FileMap{{"a.jsx",
               "export const A = () => <button onClick={() => fetch('/a', { method: 'PUT' "
               "})}>Pin note</button>;\nconst = = ;"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("pin_note server"));
  EXPECT_THAT(StringAt(app.shard()["problems"].at(0), "reason"), HasSubstr("line 2"));
}

}  // namespace
}  // namespace toolsweep
