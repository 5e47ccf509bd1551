#include <fmt/format.h>
#include <re2/re2.h>

#include "support/text.h"
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A selector with each marker replaced by the tag that has it, and `~` before a carried scope.
std::string WithTags(const TinyApp& app, std::string selector) {
  static const RE2 marker(R"(((?:--)?data-mcp-[\w-]+))");
  for (std::string name; RE2::PartialMatch(selector, marker, &name);) {
    std::string tag = "?";
    for (const auto& [path, text] : app.marked())
      RE2::PartialMatch(text, R"(<([\w.-]+)(?: (?:--)?data-mcp-\S+)* )" + name, &tag);
    if (name.starts_with("data-mcp-in-")) tag.insert(0, "~");
    selector = ReplaceAll(selector, name, tag);
  }
  return selector;
}

/// The steps of a tool's drive, then how it commits.
std::vector<std::string> StepsOf(const TinyApp& app, std::size_t tool = 0) {
  const Json& drive = app.tools().at(tool)["drive"];
  if (drive.is_null()) return {StringAt(app.tools()[tool], "unwired")};
  std::vector<std::string> steps;
  for (const std::string& opener : StringsAt(drive, "open")) steps.push_back(WithTags(app, opener));
  steps.push_back(WithTags(app, StringAt(drive, "control")));
  steps.push_back(StringAt(drive, "commit"));
  return steps;
}

const Json& DriveOf(const TinyApp& app) { return app.tools().at(0)["drive"]; }

/// `save` writes to the server. `ui` may use the libraries that are imported here.
TinyApp JsxApp(const std::string& ui, const std::string& setup, const std::string& markup) {
  return TinyApp(FileMap{{"page.jsx", R"(import { useState } from 'react';
    import { Listbox, Menu, Tab } from '@headlessui/react';
    import * as Dialog from '@radix-ui/react-dialog';
    import { useDisclosure, Modal, Pagination } from '@chakra-ui/react';
    import { useReactTable } from '@tanstack/react-table';
    const save = (value) => fetch('/notes', { method: 'PUT', body: value });
    )" + ui + "\nexport function Page() { " +
                                          setup + " return <>" + markup + "</>; }"}});
}

constexpr const char* kStar =
    "const Star = ({ onPick }) => <button onClick={onPick}>Star</button>;";

TEST(Drives, ACallSitesScopeAndASharedMarkerFindAControlInAWrapper) {
  const TinyApp app = JsxApp(kStar, "", "<Star onPick={save} /><Star onPick={() => save(2)} />");
  EXPECT_THAT(StepsOf(app), ElementsAre("[~Star][button]", "click"));
  const std::string first = StringAt(DriveOf(app), "control");
  const std::string second = StringAt(app.tools().at(1)["drive"], "control");
  EXPECT_NE(first, second);
  EXPECT_EQ(first.substr(first.rfind('[')), second.substr(second.rfind('[')));
  EXPECT_EQ(TinyApp(app.marked()).marked(), app.marked());
}

TEST(Drives, EachSharedComponentOnTheWayGetsAScope) {
  const TinyApp app = JsxApp(std::string(kStar) + R"(
    const Bar = ({ onKeep, onDrop }) => <p><Star onPick={onDrop} /><Star onPick={onKeep} /></p>;)",
                             "", "<Bar onKeep={save} /><Bar />");
  EXPECT_THAT(StepsOf(app), ElementsAre("[~Bar][~Star][button]", "click"));
  EXPECT_THAT(app.marked().at("page.jsx"), HasSubstr("<Star onPick={onDrop} />"));
}

TEST(Drives, AControlThatAlsoCausesAnotherActionIsNotDriven) {
  const auto steps = [](const std::string& other) {
    return StepsOf(JsxApp(
        "const Both = ({ onPick, onMore }) => <b onClick={() => { onPick(); onMore() }}>Go</b>;",
        "", "<Both onPick={save} onMore={" + other + "} /><Both />"));
  };
  EXPECT_THAT(steps("() => fetch('/notes/1', { method: 'DELETE' })"),
              ElementsAre(HasSubstr("also causes onMore")));
  EXPECT_THAT(steps("() => {}"), ElementsAre("[~Both][b]", "click"));
}

TEST(Drives, TheVariantsOfAControlAreAllMarked) {
  const TinyApp app = JsxApp(R"(const Go = ({ href, onGo }) =>
      href ? <a onClick={onGo}>Go</a> : <button onClick={onGo}>Go</button>;)",
                             "", "<Go onGo={save} /><Go />");
  EXPECT_THAT(StepsOf(app), ElementsAre("[~Go][a], [~Go][button]", "click"));
  EXPECT_FALSE(DriveOf(app).contains("row"));
}

TEST(Drives, ADropdownIsDrivenByItsTriggerAndNotByItsClearButtonOrItsKeys) {
  const TinyApp app = JsxApp(R"(const SizeDropdown = ({ onChange }) =>
      <Listbox onKeyDown={(e) => e.key === 'Enter'} onChange={(size) => onChange(size)}>
        <i onClick={() => onChange(null)} /><Listbox.Button>Size</Listbox.Button></Listbox>;)",
                             "", "<SizeDropdown onChange={save} /><SizeDropdown />");
  EXPECT_THAT(StepsOf(app), ElementsAre("[~SizeDropdown][Listbox.Button]", "change"));
}

TEST(Drives, AWrappersOwnTriggerOpensTheItemsThatItIsGiven) {
  const TinyApp app = JsxApp(R"(const More = ({ children }) =>
      <Menu><><Menu.Button>More</Menu.Button><div><Menu.Items>{children}</Menu.Items></div></></Menu>;)",
                             "", R"(<More>{sizes.map((size) =>
      <button onClick={() => save(size)}>{size}</button>)}</More><More />)");
  EXPECT_THAT(StepsOf(app), ElementsAre("[~More][Menu.Button]", "[button]", "click"));
  EXPECT_EQ(DriveOf(app)["rowStep"], 1);
}

TEST(Drives, ATriggerThatACallSiteGivesIsMarkedThere) {
  const TinyApp app = JsxApp(R"(const More = ({ face, children }) =>
      <Menu><Menu.Button>{face}</Menu.Button><Menu.Items>{children}</Menu.Items></Menu>;)",
                             "", "<More face={<b />}><a onClick={save} /></More><More />");
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[a]", "click"));
}

TEST(Drives, AnItemThatAnObjectDescribesIsPressedByItsNames) {
  const auto app = [](const std::string& title) {
    return JsxApp("const Items = ({ items }) => items.map((item) => <li onClick={item.action} />);",
                  "const items = [{ title: " + title + ", action: save }];",
                  "<Items items={items} /><Items items={[]} />");
  };
  const TinyApp named = app("locked ? 'Unlock' : 'Lock'");
  EXPECT_THAT(StepsOf(named), ElementsAre("[~Items][li]", "click"));
  EXPECT_EQ(CompactJson(DriveOf(named)["names"]), R"([["Unlock","Lock"]])");
  EXPECT_FALSE(DriveOf(named).contains("row"));
  EXPECT_THAT(StepsOf(app("`Lock ${name}`")), ElementsAre(HasSubstr("label or element")));
}

TEST(Drives, ThePagerOfAHeadlessTableIsOneToolWithAKey) {
  const TinyApp app =
      JsxApp(R"(
    const Grid = ({ onPaginationChange, children }) => children(useReactTable({ onPaginationChange }));
    const Pager = ({ table }) => <p><a onClick={() => table.previousPage()} /><i onClick={() => table.reset()} />
      <b onClick={() => table.nextPage()} /></p>;)",
             "", R"(<Grid onPaginationChange={(page) => fetch(`/notes?page=${page}`)}>
      {(table) => <Pager table={table} />}</Grid><Pager />)");
  EXPECT_THAT(StepsOf(app, app.tools().size() - 1),
              ElementsAre("[~Pager][a], [~Pager][b]", "click"));
  EXPECT_TRUE(IsTrue(app.tools().back()["drive"], "row"));
}

TEST(Drives, ALibrarysPagerAndTabsAreDrivenByTheirButtons) {
  EXPECT_THAT(StepsOf(JsxApp("", "", "<Pagination onChange={save} />")),
              ElementsAre("[~Pagination]:is(button, a)", "click"));
  EXPECT_THAT(StepsOf(JsxApp("", "", "<Tab.Group onChange={save}><Tab.List /></Tab.Group>")),
              ElementsAre(R"([~Tab.List][role="tab"])", "click"));
}

constexpr const char* kNoteForm = "<form onSubmit={save} />";

TEST(Drives, TheSetterThatGivesTheComparedValueOpens) {
  const TinyApp app = JsxApp("", "const [dialog, setDialog] = useState(null);",
                             fmt::format(R"(<a onClick={{() => setDialog('share')}} />
      <b onClick={{() => setDialog('edit')}} /><Modal isOpen={{dialog === 'edit'}}>{}</Modal>)",
                                         kNoteForm));
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[form]", "submit"));
}

TEST(Drives, AFlagIsFollowedThroughPropsAndEarlyReturnsToAnyCallSite) {
  const TinyApp app =
      JsxApp(std::string(kStar) + "function Editor({ shown }) { if (!shown) return null; return " +
                 kNoteForm + "; }",
             "const [editing, setEditing] = useState(false);",
             "<Editor shown={false} /><Editor shown={editing} /><Star onPick={() => "
             "setEditing(true)} /><Star />");
  EXPECT_THAT(StepsOf(app), ElementsAre("[~Star][button]", "[form]", "submit"));
}

TEST(Drives, AMenuIsOpenedByWhatSetsItsAnchor) {
  const TinyApp app = JsxApp(
      "", "const [anchor, setAnchor] = useState(null); const open = Boolean(anchor);",
      R"(<a onClick={() => setAnchor(null)} /><b onClick={(e) => setAnchor(e.currentTarget)} />
      <Menu open={open}><i onClick={save} /></Menu>)");
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[i]", "click"));
}

TEST(Drives, ALibrarysDisclosureOpensItsOwnDialogOnly) {
  const TinyApp app = JsxApp(
      "", "const help = useDisclosure(); const { isOpen, onOpen } = useDisclosure();",
      std::string("<a onClick={help.onOpen} /><b onClick={onOpen} /><Modal isOpen={isOpen}>") +
          kNoteForm + "</Modal>");
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[form]", "submit"));
}

TEST(Drives, ADialogIsOpenedFromAnotherFileThroughAContext) {
  const TinyApp app(
      FileMap{{"notes.jsx", R"(import { createContext, useContext, useState } from 'react';
      const Notes = createContext(null);
      export function Provider({ children }) { const [open, setOpen] = useState(null);
        return <Notes.Provider value={{ open, setOpen }}>{children}</Notes.Provider>; }
      export const useNotes = () => useContext(Notes);)"},
              {"bar.jsx", R"(import { useNotes } from './notes';
      export function Bar() { const { setOpen } = useNotes(); return <b onClick={() => setOpen('new')} />; })"},
              {"dialogs.jsx", R"(import { useNotes } from './notes';
      export function Dialogs() { const { open } = useNotes(); return <Modal open={open === 'new'}>
        <form onSubmit={() => fetch('/notes', { method: 'POST' })} /></Modal>; })"}});
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[form]", "submit"));
}

TEST(Drives, DataThatAButtonLoadsIsNoFlag) {
  const TinyApp app =
      JsxApp("", "const [note, setNote] = useState(null);",
             std::string("<b onClick={() => setNote({})} />{note && ") + kNoteForm + "}");
  EXPECT_THAT(StepsOf(app), ElementsAre("[form]", "submit"));
  EXPECT_EQ(app.tool()["notes"], "");
}

TEST(Drives, ARowIsEditedByDoubleClickAndSavedByLeavingTheField) {
  const TinyApp app = JsxApp("", "const [editing, setEditing] = useState(null);", R"(
    {notes.map((note) => <li key={note.id}><b onDoubleClick={() => setEditing(note.id)} />
      {editing === note.id && <input onBlur={(event) => save(event.target.value)} />}</li>)})");
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[input]", "change"));
  EXPECT_EQ(DriveOf(app)["doubleClick"], 0);
  EXPECT_FALSE(DriveOf(app).contains("rowStep"));
  EXPECT_THAT(app.marked().at("page.jsx"), HasSubstr("={note.id} onDoubleClick"));
}

TEST(Drives, MarkersAreShortWhereAFormatterWouldBreakTheTag) {
  FileMap files = JsxApp(kStar, "", "<Star onPick={save} /><Star />").marked();
  RE2::GlobalReplace(&files["page.jsx"], R"( data-mcp-[\w-]+)", "");
  files["package.json"] = R"({"devDependencies": {"prettier": "3"}})";
  const TinyApp app(files);
  EXPECT_THAT(StringAt(DriveOf(app), "control"),
              testing::MatchesRegex(R"(\[data-mcp-in-[a-z0-9]{6}\]\[data-mcp-[a-z0-9]{6}\])"));
  EXPECT_THAT(StepsOf(app), ElementsAre("[~Star][button]", "click"));
  EXPECT_EQ(TinyApp(app.marked()).marked(), app.marked());
}

TEST(Drives, WhatCannotBeWiredSaysWhy) {
  const auto why = [](const std::string& markup) { return StepsOf(JsxApp("", "", markup)).at(0); };
  EXPECT_THAT(why("<Sortable onChange={save} />"), HasSubstr("drag and drop"));
  EXPECT_THAT(StepsOf(JsxApp(kStar, "", "<Stepper><Star onPick={save} /></Stepper>")),
              ElementsAre(HasSubstr("wizard")));
  EXPECT_THAT(why("<Dropzone onDrop={save} />"), HasSubstr("upload"));
  EXPECT_THAT(why(R"(<form onSubmit={save}>{step === 1 && <input name="a" />}
    {step === 2 && <input name="b" />}</form>)"),
              HasSubstr("wizard"));
  EXPECT_EQ(why(R"(<form onSubmit={save}>{paid && <input name="a" />}<input name="b" /></form>)"),
            "[form]");
}

TinyApp VueApp(const std::string& wrapper, const std::string& markup) {
  return TinyApp(FileMap{{"Ask.vue", "<script setup>defineEmits(['yes'])</script><template>" +
                                         wrapper + "</template>"},
                         {"Page.vue", R"(<script setup>import { ref } from 'vue';
    import Ask from './Ask.vue'; const asking = ref(false);
    const save = () => fetch('/notes', { method: 'PUT' });</script><template>)" +
                                          markup + "</template>"}});
}

constexpr const char* kYesButton = R"html(<button @click="$emit('yes')">Yes</button>)html";

TEST(Drives, AMarkerThatFallsThroughToARootHoldsItsControl) {
  const std::string wrapper = fmt::format("<p>{}<slot /></p>", kYesButton);
  EXPECT_THAT(StepsOf(VueApp(wrapper, R"(<Ask @yes="save" /><Ask />)")),
              ElementsAre("[Ask] [button]", "click"));
  EXPECT_THAT(StepsOf(VueApp(wrapper, R"(<Ask @yes="save"><Ask /></Ask>)")),
              ElementsAre(HasSubstr("no marker")));
}

TEST(Drives, AnElementAroundTheCallSiteServesIfItHoldsNoOtherUse) {
  const std::string wrapper = fmt::format("<p />{}", kYesButton);
  EXPECT_THAT(StepsOf(VueApp(wrapper, R"(<nav><Ask @yes="save" /></nav><Ask />)")),
              ElementsAre("[nav] [button]", "click"));
  EXPECT_THAT(StepsOf(VueApp(wrapper, R"(<nav><Ask @yes="save" /><Ask /></nav>)")),
              ElementsAre(HasSubstr("no marker")));
}

TEST(Drives, ASharedControlBehindAPortalNeedsItsOpener) {
  const std::string wrapper = fmt::format(R"(<Teleport to="body">{}</Teleport>)", kYesButton);
  const std::string dialogs = R"(<Ask v-if="asking" @yes="save" /><Ask />)";
  const TinyApp app = VueApp(wrapper, R"(<b @click="asking = true" />)" + dialogs);
  EXPECT_THAT(StepsOf(app), ElementsAre("[b]", "[button]", "click"));
  EXPECT_EQ(DriveOf(app)["shared"], true);
  EXPECT_THAT(StepsOf(VueApp(wrapper, dialogs)), ElementsAre(HasSubstr("opener is unknown")));
}

TEST(Drives, ASvelteComponentIsScopedByAStyleProperty) {
  const TinyApp app(FileMap{{"Ask.svelte", "<button on:click>Yes</button>"},
                            {"Page.svelte", R"(<script>import Ask from './Ask.svelte';</script>
    <Ask on:click={() => fetch('/notes', { method: 'PUT' })} /><Ask />)"}});
  EXPECT_THAT(StepsOf(app), ElementsAre(R"([style*="Ask:"] [button])", "click"));
  EXPECT_EQ(TinyApp(app.marked()).marked(), app.marked());
}

}  // namespace
}  // namespace toolsweep
