#include "support/text.h"
#include "tests/worker/inventory/vue_app.h"

namespace toolsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kVueSaveNote = R"(
import { ref } from "vue";
const title = ref("");
const tone = ref("calm");
const pinned = ref(false);
function save() {
  fetch("/notes", { method: "POST", body: JSON.stringify([title.value, tone.value, pinned.value]) });
})";

constexpr const char* kVueNoteForm = R"(
<form @submit.prevent="save">
  <input v-model.trim="title" required="required" maxlength="40">
  <select v-model="tone"><option value="calm">Calm</option><option value="loud">Loud</option></select>
  <input type="checkbox" v-model="pinned" />
  <!-- <input v-model="hidden"> -->
  <button>{{ title.length < 3 ? "Save note" : "Save note" }}</button>
</form>)";

TinyApp VueNoteApp(const std::string& markup) {
  return TinyApp(FileMap{{"Note.vue", VueSetupFile(kVueSaveNote, markup)}});
}

TEST(VueTemplates, ModelsAreTheFieldsOfAForm) {
  const TinyApp app = VueNoteApp(kVueNoteForm);
  EXPECT_THAT(app.Summaries(), ElementsAre("save_note server"));
  EXPECT_THAT(ParamsOfVueTool(app), ElementsAre("title", "tone", "pinned"));
  const Json& schema = app.tool()["inputSchema"];
  EXPECT_EQ(schema["required"], Json::array({"title"}));
  EXPECT_EQ(schema["properties"]["tone"]["enum"], Json::array({"calm", "loud"}));
  EXPECT_EQ(schema["properties"]["pinned"]["type"], "boolean");
}

TEST(VueTemplates, LineEndsAndAByteOrderMarkChangeNothing) {
  const std::string file = VueSetupFile(kVueSaveNote, kVueNoteForm);
  const TinyApp odd(FileMap{{"Note.vue", "\xEF\xBB\xBF" + ReplaceAll(file, "\n", "\r\n")}});
  EXPECT_EQ(odd.tools(), VueNoteApp(kVueNoteForm).tools());
}

TEST(VueTemplates, OnlyEnterCommitsAnInput) {
  EXPECT_EQ(VueNoteApp(R"(<input v-model="title" @keyup.enter="save">)").tool()["drive"]["commit"],
            "enter");
  EXPECT_THAT(VueNoteApp(R"(<input v-model="title" @keyup.esc="title = ''">)").tools(), IsEmpty());
}

TEST(VueTemplates, EnterAndTheButtonBesideItAreOneTool) {
  const TinyApp app =
      VueNoteApp(R"vue(<div><input v-model="title" placeholder="Filter name" @keyup.enter="save">
<button @click="save()">Save note</button></div>)vue");
  EXPECT_EQ(app.tool()["drive"]["commit"], "click");
  EXPECT_THAT(ParamsOfVueTool(app), ElementsAre("title"));
}

TEST(VueTemplates, APasswordThatCanBeRevealedIsStillOne) {
  const TinyApp app = VueNoteApp(
      R"(<form @submit.prevent="save"><input v-model="form.password" :type="kind"></form>)");
  EXPECT_EQ(app.tool()["gate"], "identity");
}

TEST(VueTemplates, SearchingAPickersOptionsIsNoAction) {
  const auto tools_of = [](const std::string& tag) {
    return TinyApp(FileMap{{"Note.vue",
                            VueSetupFile(
                                "let owner; const find = () => fetch('/users');",
                                "<" + tag +
                                    R"( v-model="owner" @search="find" placeholder="Search" />)")}})
        .tools()
        .size();
  };
  EXPECT_EQ(tools_of("Multiselect"), 0U);
  EXPECT_GT(tools_of("SearchInput"), 0U);
}

TEST(VueTemplates, ADialogsButtonHasTheDialogsFields) {
  const TinyApp app(FileMap{{"Notes.vue", VueSetupFile(R"(const query = {}, form = {};
const save = () => fetch("/notes", { method: "POST", body: form });)",
                                                       R"(<div><el-input v-model="query.title" />
<el-dialog><el-input v-model="form.title" /><el-button @click="save">Save note</el-button></el-dialog></div>)")}});
  EXPECT_THAT(ParamsOfVueTool(app), ElementsAre("title"));
}

TEST(VueTemplates, AnEditorThatEmitsDeleteOnlyWhenEmptiedIsWired) {
  const auto edit_tool = [](const std::string& condition) {
    const std::string row = VueSetupFile(
        "const emit = defineEmits(['note-edit', 'note-delete']); let draft;"
        "function commit() { const text = draft.trim(); if (" +
            condition + ") emit('note-delete'); else emit('note-edit', text); }",
        R"(<input v-model="draft" @keyup.enter="commit">)");
    const TinyApp app(
        FileMap{{"Row.vue", row},
                {"Notes.vue", VueSetupFile(R"(import Row from "./Row.vue";
const edit = () => fetch("/notes/1", { method: "PUT" }), remove = () => fetch("/notes/1", { method: "DELETE" });)",
                                           R"(<Row @note-edit="edit" @note-delete="remove" />)")}});
    return app.tools().at(app.tools().at(0)["gate"].is_null() ? 0 : 1);
  };
  const Json wired = edit_tool("text.length === 0");
  EXPECT_TRUE(wired["drive"].is_object());
  EXPECT_EQ(wired["inputSchema"]["properties"]["draft"]["pattern"], R"(\S)");
  EXPECT_FALSE(edit_tool("text === 'done'")["drive"].is_object());
}

TEST(VueTemplates, ARowIsMarkedWithItsKeyAndReadTheSameAfterwards) {
  const TinyApp app(FileMap{{"Notes.vue", VueSetupFile(R"(
defineProps(["notes"]);
const pin = (id) => fetch(`/notes/${id}/pin`, { method: "POST" });)",
                                                       R"vue(
<ul><li v-for="(note, at) in notes" :key="note.id">
  <span v-if="note.pinned">Pinned</span>
  <button v-else @click="pin(note.id)">Pin note</button>
</li></ul>)vue")}});
  EXPECT_THAT(app.marked().at("Notes.vue"),
              testing::ContainsRegex(R"(<button v-else :data-mcp-[a-z0-9-]+="note.id" @click)"));
  EXPECT_EQ(TinyApp(app.marked()).tools(), app.tools());
}

TinyApp VueParentOf(const std::string& child, const std::string& use) {
  return TinyApp(FileMap{{"Child.vue", child},
                         {"Parent.vue", VueSetupFile(R"(
import Child from "./Child.vue";
const archive = () => fetch("/notes/archive", { method: "POST" });)",
                                                     use)}});
}

TEST(VueTemplates, AnEventGetsItsToolWhereItIsHandled) {
  for (const std::string& child : {
           VueSetupFile("", R"vue(<p><button @click="$emit('note-done')">Archive</button></p>)vue"),
           VueSetupFile(
               "const tell = defineEmits<{ noteDone: [] }>(); const go = () => tell('noteDone');",
               R"(<p><button @click="go">Archive</button></p>)"),
           VueOptionsFile("export default { methods: { go() { this.$emit('note-done'); } } };",
                          R"(<p><button v-on:click="go">Archive</button></p>)"),
           VueOptionsFile(
               "export default { setup(_, { emit }) { return { go: () => emit('note-done') }; } };",
               R"vue(<p><button @click="go()">Archive</button></p>)vue"),
       }) {
    const TinyApp app = VueParentOf(child, R"(<child @note-done="archive" />)");
    EXPECT_THAT(StringsAt(app.tool(), "source").front(), HasSubstr("Parent.vue")) << child;
    EXPECT_EQ(app.tool()["drive"]["commit"], "click") << child;
    EXPECT_THAT(app.marked().at("Child.vue"), HasSubstr("<button data-mcp-")) << child;
  }
}

TEST(VueTemplates, AttributesFallThroughToASingleRoot) {
  const std::string use = R"(<Child @click="archive">Archive</Child><Child>Other</Child>)";
  const std::string button = "<button><slot /></button>";
  const auto is_marked_at_call_site = [&](const std::string& child) {
    const TinyApp app = VueParentOf(child, use);
    return toolsweep::Contains(app.marked().at("Parent.vue"), "<Child data-mcp-");
  };
  EXPECT_TRUE(is_marked_at_call_site(VueSetupFile("", button)));
  EXPECT_FALSE(is_marked_at_call_site(VueSetupFile("", button + "<hr>")));
  EXPECT_FALSE(
      is_marked_at_call_site(VueSetupFile("defineOptions({ inheritAttrs: false });", button)));
  EXPECT_TRUE(
      is_marked_at_call_site(VueSetupFile("defineOptions({ inheritAttrs: false });",
                                          R"(<p><button v-bind="$attrs"><slot /></button></p>)")));
}

TEST(VueTemplates, ComponentsNeedNoImport) {
  const std::string child =
      VueSetupFile("", R"vue(<button @click="$emit('done')">Archive</button>)vue");
  const auto page = [](const std::string& tag) {
    return VueSetupFile(R"(const archive = () => fetch("/notes/archive", { method: "POST" });)",
                        "<" + tag + R"( @done="archive" />)");
  };
  const auto is_wired = [](const FileMap& files) {
    return TinyApp(files).tool()["drive"].is_object();
  };
  EXPECT_TRUE(
      is_wired({{"main.js", R"(import Bar from "./ui/Bar.vue"; app.component("tool-bar", Bar);)"},
                {"ui/Bar.vue", child},
                {"Page.vue", page("ToolBar")}}));
  EXPECT_TRUE(is_wired({{"nuxt.config.ts", "export default {};"},
                        {"components/note/tool/ToolBar.vue", child},
                        {"pages/index.vue", page("lazy-note-tool-bar")}}));
  EXPECT_FALSE(is_wired({{"ui/Bar.vue", child}, {"Page.vue", page("ToolBar")}}));
}

TEST(VueTemplates, WidgetLibrariesAreKnownByTheirPrefix) {
  const TinyApp app = VueNoteApp(R"(
<el-form @submit.prevent="save">
  <el-form-item label="Headline"><el-input v-model="title" /></el-form-item>
  <v-select v-model="tone" :items="['calm', 'loud']" />
  <q-toggle v-model="pinned" />
  <el-button type="primary">Preview</el-button>
  <el-button type="primary" native-type="submit">Save note</el-button>
</el-form>)");
  EXPECT_THAT(app.Summaries(), ElementsAre("save_note server"));
  const Json& properties = app.tool()["inputSchema"]["properties"];
  EXPECT_EQ(properties["tone"]["enum"], Json::array({"calm", "loud"}));
  EXPECT_EQ(properties["pinned"]["type"], "boolean");
  EXPECT_EQ(app.tool()["drive"]["fields"][0]["label"], "Headline");
}

TEST(VueTemplates, ATablesCellSlotIsARow) {
  const auto params_in = [](const std::string& holder) {
    return ParamsOfVueTool(TinyApp(FileMap{
        {"Notes.vue",
         VueSetupFile(R"(const pin = (note) => fetch("/pin", { method: "POST", body: note });)",
                      "<" + holder + R"vue(><template #default="scope">
<button @click="pin(scope.row)">Pin</button></template></)vue" +
                          holder + ">")}}));
  };
  EXPECT_THAT(params_in("el-table-column"), ElementsAre("key"));
  EXPECT_THAT(params_in("el-card"), IsEmpty());
}

TEST(VueTemplates, ADialogThatTakesAttributesIsToldApartByThem) {
  const std::string dialog = VueSetupFile("defineOptions({ inheritAttrs: false });", R"vue(
<Teleport to="body"><dialog v-bind="$attrs"><button @click="$emit('submit')">Do it</button></dialog></Teleport>)vue");
  const TinyApp app = VueParentOf(dialog, R"(<Child @submit="archive" /><Child />)");
  EXPECT_TRUE(app.tool()["drive"].is_object());
  EXPECT_THAT(app.marked().at("Parent.vue"), HasSubstr("<Child data-mcp-"));
}

TEST(VueTemplates, FormItemsAndMenusSpeakForTheirParts) {
  const TinyApp form = VueNoteApp(R"(
<el-form :rules="{ title: [{ required: true, max: 40 }] }" @submit.prevent="save">
  <el-form-item prop="title"><el-input v-model="title" /></el-form-item>
  <el-form-item prop="tone"><el-input v-model="tone" /></el-form-item>
</el-form>)");
  EXPECT_EQ(form.tool()["inputSchema"]["required"], Json::array({"title"}));
  EXPECT_EQ(form.tool()["inputSchema"]["properties"]["title"]["maxLength"], 40);

  const TinyApp menu(FileMap{{"Note.vue", VueSetupFile(R"(
function run(command) { if (command === "pin") fetch("/pin", { method: "POST" }); })",
                                                       R"(
<el-dropdown @command="run"><button>More</button><template #dropdown>
  <el-dropdown-item command="pin">Pin note</el-dropdown-item>
  <el-dropdown-item command="peek">Peek</el-dropdown-item>
</template></el-dropdown>)")}});
  EXPECT_THAT(menu.Summaries(), ElementsAre("pin_note server"));
}

TEST(VueTemplates, WhatCannotBeReadIsListed) {
  const auto problem_of = [](const std::string& file) {
    return StringAt(TinyApp(FileMap{{"Note.vue", file}}).shard()["problems"].at(0), "reason");
  };
  EXPECT_THAT(problem_of("<template lang=\"pug\">\nbutton(@click=\"save\") Save\n</template>"),
              HasSubstr("its template is written in pug"));
  EXPECT_THAT(problem_of(VueSetupFile("", R"(<p v-for="nothing"><button>Go</button></p>)")),
              HasSubstr("line 5"));
  std::string deep;
  for (int level = 0; level < 2000; ++level) deep += "<div>";
  EXPECT_THAT(problem_of(VueSetupFile("", deep + "<button>")), HasSubstr("nested more than"));
}

TEST(VueTemplates, EveryTruncationIsSurvived) {
  const std::string file = VueSetupFile(kVueSaveNote, kVueNoteForm);
  FileMap files;
  for (std::size_t size = 0; size < file.size(); size += 3)
    files["Cut" + std::to_string(size) + ".vue"] = file.substr(0, size);
  EXPECT_THAT(TinyApp(files).Reasons(), Contains("belongs to a form"));
}

}  // namespace
}  // namespace toolsweep
