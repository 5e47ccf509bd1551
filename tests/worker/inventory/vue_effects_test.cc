#include "tests/worker/inventory/vue_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kVueGoButton = R"(<button @click="go">Go</button>)";

struct VueEffectCase {
  std::string name;
  std::string component;
  std::string effect;
  FileMap others;
};

std::string WithVueSetup(const std::string& script) { return VueSetupFile(script, kVueGoButton); }
std::string WithVueOptions(const std::string& script) {
  return VueOptionsFile(script, kVueGoButton);
}

class VueEffect : public testing::TestWithParam<VueEffectCase> {};

TEST_P(VueEffect, IsFound) {
  FileMap files = GetParam().others;
  files["Panel.vue"] = GetParam().component;
  files["api.js"] = R"(export const send = (path) => fetch(path, { method: "POST" });)";
  EXPECT_THAT(EffectsOfTool(TinyApp(files)), ElementsAre(GetParam().effect));
}

INSTANTIATE_TEST_SUITE_P(
    Vue, VueEffect,
    testing::ValuesIn(std::vector<VueEffectCase>{
        {"Mixin",
         WithVueOptions(R"(import saving from "./saving";
export default { mixins: [saving], computed: { path() { return "/notes"; } } };)"),
         "POST /notes",
         {{"saving.js", R"(import { send } from "./api";
export default { methods: { go() { send(this.path); } } };)"}}},
        {"Extends",
         WithVueOptions(R"(import Base from "./Base"; export default { extends: Base };)"),
         "POST /notes",
         {{"Base.vue", R"(<script>import { send } from "./api";
export default { methods: { go() { send("/notes"); } } };</script>)"}}},
        {"GlobalProperty",
         WithVueOptions(R"(export default { methods: { go() { this.$api.send("/notes"); } } };)"),
         "POST /notes",
         {{"main.js", R"(import * as api from "./api"; Vue.prototype.$api = api;)"}}},
        {"AxiosPlugin",
         WithVueSetup(R"(import Vue from "vue"; const go = () => Vue.axios.put("/notes");)"),
         "PUT /notes"},
        {"ServiceInARef", WithVueSetup(R"(import { ref } from "vue"; import { send } from "./api";
class Notes { save() { send("/notes"); } }
const notes = ref(new Notes()); const go = () => notes.value.save();)"),
         "POST /notes"},
        {"ComputedSetter",
         WithVueSetup(R"(import { computed } from "vue"; import { send } from "./api";
const done = computed({ get: () => false, set: () => send("/notes") });
const go = () => { done.value = true; };)"),
         "POST /notes"},
        {"Watcher",
         WithVueSetup(R"(import { reactive, watch } from "vue"; import { send } from "./api";
const form = reactive({ done: false, other: 1 });
watch(() => form.done, () => send("/notes"));
watch(() => form.other, () => send("/other"));
const go = () => { form.done = true; };)"),
         "POST /notes"},
        {"WatchOption", WithVueOptions(R"(import { send } from "./api";
export default {
  data: () => ({ form: { done: false } }),
  watch: { form: { deep: true, handler: "save" }, other() { send("/other"); } },
  methods: { go() { this.form.done = true; }, save() { send("/notes"); } },
};)"),
         "POST /notes"},
        {"Injection",
         WithVueSetup(
             R"(import { inject } from "vue"; import { SAVE } from "./keys"; const go = inject(SAVE);)"),
         "POST /notes",
         {{"keys.js", R"(export const SAVE = Symbol(), OTHER = Symbol();)"},
          {"main.js", R"(import { SAVE, OTHER } from "./keys"; import { send } from "./api";
app.provide(SAVE, () => send("/notes")); app.provide(OTHER, () => send("/other"));)"}}},
        {"ExposedMethod",
         VueSetupFile(R"(import { ref } from "vue"; import Editor from "./Editor.vue";
const editor = ref(); const go = () => editor.value.flush();)",
                      R"(<Editor ref="editor" path="/notes" /><button @click="go">Go</button>)"),
         "POST /notes",
         {{"Editor.vue", VueSetupFile(R"(import { send } from "./api";
const props = defineProps(["path"]); defineExpose({ flush: () => send(props.path) });)",
                                      "<p />")}}},
        {"EventBus",
         WithVueOptions(
             R"(import bus from "./bus"; export default { methods: { go() { bus.$emit("flush"); } } };)"),
         "POST /notes",
         {{"bus.js", R"(import Vue from "vue"; import { send } from "./api"; const bus = new Vue();
bus.$on("flush", () => send("/notes")); bus.$on("other", () => send("/other")); export default bus;)"}}},
        {"SlotProp",
         VueSetupFile(R"(import Saver from "./Saver.vue";)",
                      R"(<Saver v-slot="{ go }"><button @click="go">Go</button></Saver>)"),
         "POST /notes",
         {{"Saver.vue",
           VueSetupFile(R"(import { send } from "./api"; const flush = () => send("/notes");)",
                        R"(<p><slot :go="flush" /></p>)")}}},
        {"ParentsMethod",
         WithVueOptions(
             R"(export default { methods: { go() { this.$parent.$parent.flush(); } } };)"),
         "POST /notes",
         {{"Page.vue", R"(<script>import { send } from "./api";
export default { methods: { flush() { send("/notes"); } } };</script>)"},
          {"Sibling.vue",
           R"(<script>export default { computed: { flush() { return this.$parent.flush; } } };</script>)"}}},
        {"PiniaOptions",
         WithVueOptions(R"(import { mapActions } from "pinia"; import { useNotes } from "./notes";
export default { methods: { ...mapActions(useNotes, { go: "save" }) } };)"),
         "POST /notes",
         {{"notes.js", R"(import { defineStore } from "pinia"; import { send } from "./api";
export const useNotes = defineStore("notes", {
  actions: { save() { this.write(); }, write() { send("/notes"); }, other() { send("/other"); } },
});)"}}},
        {"PiniaSetup",
         WithVueSetup(R"(import { useNotes } from "./notes"; const go = () => useNotes().save();)"),
         "POST /notes",
         {{"notes.js", R"(import { defineStore } from "pinia"; import { send } from "./api";
export const useNotes = defineStore("notes", () => { send("/other"); return { save: () => send("/notes") }; });)"}}},
        {"VuexModule",
         WithVueOptions(
             R"(import { mapActions } from "vuex"; export default { methods: mapActions("notes", ["go"]) };)"),
         "POST /notes",
         {{"store.js", R"(import { createStore } from "vuex"; import { send } from "./api";
const WRITE = "write";
export default createStore({
  actions: { write() { send("/other"); } },
  modules: { notes: { namespaced: true, actions: { go: ({ dispatch }) => dispatch(WRITE), [WRITE]() { send("/notes"); } } } },
});)"}}},
        {"UnknownVuexAction",
         WithVueOptions(
             R"(export default { methods: { go() { this.$store.dispatch("notes/tidy"); } } };)"),
         "unknown notes/tidy"},
        {"NuxtComposable",
         WithVueSetup("const { go } = useNotes();"),
         "PATCH /api/notes",
         {{"nuxt.config.ts", "export default {};"},
          {"composables/notes.ts", R"(export const useNotes = () => {
  const path = computed(() => "/api/notes");
  return { go: () => $fetch(path.value, { method: "PATCH" }) };
};)"}}},
        {"NuxtPlugin",
         WithVueSetup(R"(const { $send } = useNuxtApp(); const go = () => $send("/notes");)"),
         "POST /notes",
         {{"nuxt.config.ts", "export default {};"},
          {"plugins/send.ts", R"(import { send } from "../api";
export default defineNuxtPlugin(() => ({ provide: { send } }));)"}}},
        {"DeferredUseFetch",
         WithVueSetup(
             R"(const { execute: go } = useFetch("/api/notes", { method: "PUT", immediate: false });)"),
         "PUT /api/notes",
         {{"nuxt.config.ts", "export default {};"}}},
        {"InertiaForm", WithVueSetup(R"(import { useForm } from "@inertiajs/vue3";
const form = useForm({}); const go = () => form.put("/notes");)"),
         "PUT /notes"},
        {"InertiaLink",
         VueSetupFile(
             R"(import { Link } from "@inertiajs/vue3";)",
             R"(<Link href="/notes">Notes</Link><Link href="/notes" method="post">Go</Link>)"),
         "POST /notes"},
        {"StoredCell", WithVueSetup(R"(import { useLocalStorage } from "@vueuse/core";
const looks = useLocalStorage("looks", { dense: false }); const go = () => { looks.value.dense = true; };)"),
         "storage"},
        {"Confirmation",
         WithVueSetup(
             R"(import { useConfirm } from "primevue/useconfirm"; import { send } from "./api";
const go = () => useConfirm().require({ accept: () => send("/notes") });)"),
         "POST /notes"},
    }),
    [](const auto& info) { return info.param.name; });

TEST(VueEffects, AWatcherThatLoadsMakesAFilterButNotAnOpener) {
  const auto tools_for = [](const std::string& state) {
    return TinyApp(
               FileMap{{"Notes.vue",
                        VueSetupFile("import { ref, watch } from 'vue'; const " + state +
                                         " = ref(); watch(" + state + ", () => fetch('/notes'));",
                                     "<input type=\"checkbox\" v-model=\"" + state + "\">")}})
        .Summaries();
  };
  EXPECT_THAT(tools_for("archived"), ElementsAre(testing::EndsWith(" read")));
  EXPECT_THAT(tools_for("dialogOpen"), IsEmpty());
}

TEST(VueEffects, WhatAWrapperDoesAroundEveryRequestIsNotTheHandlers) {
  const auto tools_with = [](const std::string& module) {
    return TinyApp(FileMap{{"Notes.vue", WithVueSetup("import { get } from './" + module +
                                                      "'; const go = () => get('/notes');")},
                           {module + ".js", R"(export async function get(path) {
  try { hooks.before(); return await fetch(path); } catch { localStorage.removeItem("token"); }
})"}}).Summaries();
  };
  EXPECT_THAT(tools_with("http"), ElementsAre(testing::EndsWith(" read")));
  EXPECT_THAT(tools_with("notes"), ElementsAre(testing::EndsWith(" server")));
}

TEST(VueEffects, ARefIsNotTakenToKeepItsFirstValue) {
  const TinyApp app(FileMap{{"Note.vue", WithVueSetup(R"(import { ref } from "vue";
const isTrashed = ref(false);
function act(forGood) { if (forGood) fetch("/notes/1", { method: "DELETE" }); else fetch("/notes"); }
const go = () => act(isTrashed.value);)")}});
  EXPECT_EQ(app.tool()["gate"], "destructive");
}

TEST(VueEffects, AListIsTheDataOnlyOfAnAppWithoutAServer) {
  FileMap files = {{"Todos.vue", VueSetupFile(R"(import { ref } from "vue";
const todos = ref([]);
const add = () => todos.value.push({ done: false });
const finish = (todo) => { todo.done = true; };)",
                                              R"vue(<button @click="add">Add todo</button>
<button v-for="todo in todos" @click="finish(todo)">Finish todo</button>)vue")}};
  EXPECT_THAT(TinyApp(files).Summaries(), ElementsAre("add_todo client", "finish_todo client"));
  files["dist/index.js"] = "fetch(preloaded);";
  EXPECT_THAT(TinyApp(files).Summaries(), testing::SizeIs(2));
  files["api.js"] = "export const load = () => fetch('/todos');";
  EXPECT_THAT(TinyApp(files).Summaries(), IsEmpty());
}

TEST(VueEffects, ANewQueryIsAViewAndANewPathALink) {
  const auto tools_for = [](const std::string& target) {
    return TinyApp(
               FileMap{{"Notes.vue",
                        WithVueSetup(
                            "import { useRouter } from 'vue-router'; const router = useRouter();"
                            "const go = () => router.push(" +
                            target + ");")}})
        .Summaries();
  };
  EXPECT_THAT(tools_for("{ query: { archived: 1 } }"), ElementsAre(testing::EndsWith(" read")));
  EXPECT_THAT(tools_for("{ name: 'home' }"), IsEmpty());
}

TEST(VueEffects, AButtonHasTheFieldsThatItsWriteReads) {
  const TinyApp app(FileMap{
      {"Notes.vue",
       VueOptionsFile(R"(export default {
  data: () => ({ form: {}, scope: "", scratch: "" }),
  methods: {
    load() { fetch(`/notes?q=${this.scope}`); },
    go() { fetch("/notes", { method: "POST", body: this.form }); this.scratch = ""; this.load(); },
  },
};)",
                      R"(<div><input v-model="form.title"><date-chooser v-model="form.due" />
<textarea v-model="scratch" /><input v-model="scope"><button @click="go">Save note</button></div>)")}});
  EXPECT_THAT(ParamsOfVueTool(app), ElementsAre("title", "due"));
}

}  // namespace
}  // namespace toolsweep
