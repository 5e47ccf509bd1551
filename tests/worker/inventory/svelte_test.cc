#include <gtest/gtest.h>

#include "support/text.h"
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kSvelteSaveScript =
    "<script>\nconst save = () => fetch('/notes', {method: 'POST'});\n</script>\n";

TinyApp SvelteApp(const std::string& component, FileMap others = {}) {
  others["src/App.svelte"] = component;
  return TinyApp(others);
}

std::vector<std::string> SvelteParams(const TinyApp& app) {
  std::vector<std::string> params;
  for (const auto& entry : app.tool()["inputSchema"]["properties"].items())
    params.push_back(entry.key());
  return params;
}

TEST(Svelte, DirectivesAndEventAttributesBindAlike) {
  for (const char* event : {"on:click={save}", "on:click|once|preventDefault={save}",
                            "onclick={() => save()}", "on:click=\"{save}\""}) {
    const TinyApp app = SvelteApp(kSvelteSaveScript + "<button " + event + ">Save note</button>");
    EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /notes")) << event;
    EXPECT_EQ(app.tool()["source"][0], "src/App.svelte:4");
  }
  EXPECT_THAT(SvelteApp(kSvelteSaveScript + "<!-- <button on:click={save}>{</button> -->").tools(),
              IsEmpty());
}

TEST(Svelte, BracesInStringsPatternsAndStylesEndNoExpression) {
  const TinyApp app = SvelteApp("\xEF\xBB\xBF" + ReplaceAll(kSvelteSaveScript + R"(
    <p title="It's {a > b ? '}' : `${`}`}`}">{text.replace(/[}"]/g, "")} {/* } */ 1}</p>
    {#await load() then rows}{#key rows}<button onclick={save}>Save note</button>{/key}{/await}
    <style>p { color: red }</style>)",
                                                            "\n", "\r\n"));
  EXPECT_THAT(app.Summaries(), ElementsAre("save_note server"));
  EXPECT_THAT(app.shard()["problems"], IsEmpty());
}

TEST(Svelte, EachBranchHasItsOwnDeclarations) {
  const TinyApp app = SvelteApp(R"(
    {#if a}{@const path = '/a'}<p>{path}</p>{:else}{const path = '/b'}
    <button onclick={() => fetch(path, {method: 'PUT'})}>Go</button>{/if})");
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /b"));
}

TEST(Svelte, UnclosedAndEndlessMarkupIsRefusedByName) {
  const auto reason = [](const std::string& markup) {
    return StringAt(SvelteApp("<button>Go</button>\n" + markup).shard()["problems"].at(0),
                    "reason");
  };
  EXPECT_THAT(reason(std::string(100'000, '{')), HasSubstr("brace at line 2 is never closed"));
  EXPECT_THAT(reason("<!-- <!--"), HasSubstr("comment at line 2 is never closed"));
  std::string nested;
  for (int level = 0; level < 2000; ++level) nested += "{#if a}";
  EXPECT_THAT(reason(nested), HasSubstr("nested more than"));
}

TEST(Svelte, BoundInputsAreTheFormsFields) {
  const TinyApp app = SvelteApp(kSvelteSaveScript + R"(<form on:submit|preventDefault={save}>
    <input bind:value={note.title} required maxlength="40">
    <input type="radio" bind:group={size} value="s"><input type="radio" bind:group={size} value="l">
    <input hidden name="id" value={note.id}>
    <button>Save note</button></form>)");
  EXPECT_THAT(SvelteParams(app), ElementsAre("title", "size"));
  EXPECT_EQ(app.tool()["inputSchema"]["properties"]["title"]["maxLength"], 40);
  EXPECT_EQ(app.tool()["inputSchema"]["properties"]["size"]["enum"], Json({"s", "l"}));
}

TEST(Svelte, NamedInputsOfAnAliasedPartBelongToTheForm) {
  const TinyApp app = SvelteApp(
      R"(<script>import Mail from '$lib/Mail.svelte';</script>
         <form method="POST"><Mail /><button>Save</button></form>)",
      {{"src/lib/Mail.svelte", R"(<input name="host"><input placeholder="Filter hosts">)"}});
  EXPECT_THAT(SvelteParams(app), ElementsAre("host"));
}

TEST(Svelte, ButtonThatEmptiesASearchBoxIsNoToolOfItsOwn) {
  const auto app = [](const std::string& text) {
    return SvelteApp(R"(<script>let search = ''; $: fetch(`/notes?q=${search}`);</script>
      <input type="search" bind:value={search}><button on:click={() => (search = )" +
                     text + ")}>Mine</button>");
  };
  EXPECT_THAT(app("''").tools(), testing::SizeIs(1));
  EXPECT_THAT(app("'is:mine'").tools(), testing::SizeIs(2));
}

TEST(Svelte, EventsReachTheParentByDispatchForwardingOrProp) {
  const std::string parent = ReplaceAll(kSvelteSaveScript, "<script>", R"(<script>
    import Child from './Child.svelte';)");
  for (const auto& [child, use] : std::vector<std::pair<std::string, std::string>>{
           {R"(<script>import {createEventDispatcher} from 'svelte';
               const tell = createEventDispatcher();</script>
               <button on:click={() => tell('saved-note', 1)}>Save note</button>)",
            "<Child on:saved-note={save} />"},
           {"<button on:click><slot /></button>", "<Child on:click={save}>Save note</Child>"},
           {R"(<script>let {onclick, children} = $props();</script>
               <button {onclick}>{@render children()}</button>)",
            "<Child onclick={save}>Save note</Child>"}}) {
    const TinyApp app = SvelteApp(parent + use, {{"src/Child.svelte", child}});
    EXPECT_THAT(app.Summaries(), ElementsAre("save_note server")) << use;
    EXPECT_EQ(app.tool()["drive"]["commit"], "click") << use;
  }
}

TEST(Svelte, BindingAPropOnReachesTheInputBehindIt) {
  for (const char* prop : {"export let search;", "let {search = $bindable()} = $props();"}) {
    const TinyApp app = SvelteApp(
        R"(<script>import Box from './Box.svelte'; let search = '';
           $: fetch(`/notes?q=${search}`);</script><Box bind:search />)",
        {{"src/Box.svelte",
          std::string("<script>") + prop + "</script><input bind:value={search}>"}});
    EXPECT_EQ(app.tool()["drive"]["commit"], "change") << prop;
  }
}

TEST(Svelte, CallSiteThatWritesTooIsAnActionWithBothEffects) {
  const auto app = [](const std::string& handler) {
    return SvelteApp(
        "<script>import Card from './Card.svelte';</script><Card onAdded={" + handler + "} />",
        {{"src/Card.svelte", R"(<script>let {onAdded} = $props();</script>
        <button onclick={() => fetch('/payments', {method: 'POST'}).then(onAdded)}>Go</button>)"}});
  };
  EXPECT_THAT(app("() => fetch('/team', {method: 'PUT'})").Summaries(),
              ElementsAre(testing::EndsWith("payment"), testing::EndsWith("payment")));
  EXPECT_THAT(app("() => fetch('/team')").Reasons(),
              ElementsAre(HasSubstr("component's own tool")));
}

TEST(Svelte, FieldThatCollectsEntriesIsEnteredButOneThatSendsIsNot) {
  const auto field = [](const std::string& on_enter) {
    const TinyApp app = SvelteApp(kSvelteSaveScript + R"(<form on:submit|preventDefault={save}>
        <input placeholder="Enter tags" on:keydown={(e) => e.key === 'Enter' && )" +
                                  on_enter + "}><button>Save note</button></form>");
    return app.tools().at(0)["drive"]["fields"][0];
  };
  EXPECT_TRUE(field("tags.push(e.target.value)").contains("enter"));
  EXPECT_FALSE(field("save()").contains("enter"));
}

TEST(Svelte, MarkerStaysAtTheCallSiteOnlyIfTheRestIsSpread) {
  const std::string parent =
      ReplaceAll(kSvelteSaveScript, "<script>", "<script>import Act from './Act.svelte';") +
      "<Act on:click={save}>Save note</Act>";
  const auto marked = [&](const char* child) {
    return SvelteApp(parent, {{"src/Act.svelte", child}}).marked().at("src/App.svelte");
  };
  EXPECT_THAT(marked("<button on:click {...$$restProps}><slot /></button>"),
              HasSubstr("<Act data-mcp"));
  EXPECT_EQ(marked("<button on:click><slot /></button>"), parent);
}

TEST(Svelte, RowIsAddressedByTheKeyOfItsBlockAlsoInASnippet) {
  const TinyApp app = SvelteApp(kSvelteSaveScript + R"(
    {#snippet actions()}<button onclick={save}>Pin note</button>{/snippet}
    {#each notes as Note[] as note, at (note.id)}{@render actions()}{:else}None{/each})");
  EXPECT_EQ(app.tool()["drive"]["row"], true);
  EXPECT_THAT(app.marked().at("src/App.svelte"), HasSubstr("={note.id}"));
}

TEST(Svelte, SettingAStoreRunsItsOwnSetAndItsSubscribers) {
  const auto app = [](const std::string& store) {
    return SvelteApp(R"(<script>import {theme} from './theme.js';</script>
                        <button on:click={() => ($theme = 'dark')}>Use dark theme</button>)",
                     {{"src/theme.js", "import {writable} from 'svelte/store';\n" + store}});
  };
  EXPECT_THAT(app("export const theme = writable('light');").tools(), IsEmpty());
  EXPECT_THAT(EffectsOfTool(app(R"(export const theme = writable('light');
                                   theme.subscribe((now) => localStorage.setItem('t', now));)")),
              ElementsAre(HasSubstr("storage")));
  EXPECT_THAT(EffectsOfTool(app("export const theme = {set: () => fetch('/t', {method: 'PUT'})};")),
              ElementsAre("PUT /t"));
}

TEST(Svelte, ReactiveStatementsAndEffectsFollowWhatTheyRead) {
  const auto app = [](const std::string& script) {
    return SvelteApp("<script>let muted = false; let other = 0;\n" + script +
                     "</script><button on:click={() => (muted = true)}>Mute</button>");
  };
  for (const char* script : {"$: if (muted) fetch('/mute', {method: 'PUT'});",
                             "$effect(() => { if (muted) fetch('/mute', {method: 'PUT'}); });"}) {
    EXPECT_THAT(EffectsOfTool(app(script)), ElementsAre("PUT /mute")) << script;
  }
  EXPECT_THAT(app("$: if (other) fetch('/mute', {method: 'PUT'});").tools(), IsEmpty());
}

TEST(Svelte, RowEditsTheListOfItsParentUnlessThatMirrorsAServer) {
  const auto app = [](const std::string& loading) {
    return SvelteApp(
        "<script>import Row from './Row.svelte'; let todos = []; todos.push({done: false});" +
            loading + "</script>{#each todos as todo}<Row {todo} />{/each}",
        {{"src/Row.svelte", R"(<script>let {todo} = $props();</script>
                        <button onclick={() => (todo.done = true)}>Finish todo</button>)"}});
  };
  EXPECT_EQ(app("").tool()["mutating"], "client");
  EXPECT_THAT(app("fetch('/todos');").tools(), IsEmpty());
}

TEST(Svelte, ContextIsFoundByItsKey) {
  const TinyApp app = SvelteApp(
      R"(<script>import {getContext} from 'svelte'; const notes = getContext('notes');</script>
         <button onclick={() => notes.go()}>Go</button>)",
      {{"src/Shell.svelte", R"(<script>import {setContext} from 'svelte';
          import {Notes} from './notes.svelte';
          setContext('tags', {go: () => fetch('/tags', {method: 'POST'})});
          setContext('notes', new Notes());</script>)"},
       {"src/notes.svelte.ts",
        "export class Notes { all = $state([]); go() { fetch('/notes', {method: 'PUT'}); } }"}});
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /notes"));
}

TEST(Svelte, BoundComponentOffersItsExports) {
  const TinyApp app = SvelteApp(
      R"(<script>import Editor from './Editor.svelte'; let pane;</script>
         <Editor bind:this={pane} /><button on:click={() => pane.go()}>Go</button>)",
      {{"src/Editor.svelte",
        "<script>export function go() { fetch('/doc', {method: 'PUT'}); }</script>"}});
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /doc"));
}

TEST(Svelte, MessagesAreTranslated) {
  for (const char* message : {"$_('keep')", "m.keep()", "$LL.keep()"}) {
    const TinyApp app = SvelteApp(
        ReplaceAll(kSvelteSaveScript, "<script>", "<script>import {_, m, LL} from './i18n';") +
            "<button onclick={save}>{" + message + "}</button>",
        {{"messages/en.json", R"({"keep": "Save note"})"}});
    EXPECT_THAT(app.Summaries(), ElementsAre("save_note server")) << message;
  }
}

TinyApp FormActionApp(const std::string& form, const std::string& actions) {
  return TinyApp(
      FileMap{{"src/routes/notes/+page.svelte",
               "<script>import {enhance} from '$app/forms';</script>\n" + form},
              {"src/routes/notes/+page.server.js", "export const actions = {" + actions + "};"}});
}

TEST(SvelteKit, FormIsGatedByWhatItsActionDoes) {
  const std::string form =
      R"(<form method="POST" action="?/tidy" use:enhance><button>Tidy notes</button></form>)";
  EXPECT_EQ(FormActionApp(form, "tidy: () => db.note.delete(1)").tool()["gate"], "destructive");
  EXPECT_THAT(FormActionApp(form, "tidy: () => db.note.update(1), other: () => db.delete()")
                  .tool()
                  .value("gate", Json()),
              nullptr);
}

TEST(SvelteKit, EnhancementRunsItsCallbackAndWhatThatReturns) {
  const std::string callback = "() => () => fetch('/seen', {method: 'PUT'})";
  for (const std::string& enhancement : {"use:enhance={" + callback + "}",
                                         "{@attach fromAction(enhance, () => " + callback + ")}"}) {
    const TinyApp app =
        FormActionApp("<form method=\"POST\" " + enhancement + "><button>Go</button></form>", "");
    EXPECT_THAT(EffectsOfTool(app), testing::UnorderedElementsAre("POST", "PUT /seen"));
  }
}

TEST(SvelteKit, ButtonWithItsOwnActionIsItsOwnTool) {
  const TinyApp app = FormActionApp(R"(<form method="POST" action="?/save" use:enhance>
      <input name="title"><button>Save note</button>
      <button formaction="?/drop&id={id}">Drop note</button></form>)",
                                    "save: () => db.update(), drop: () => db.delete()");
  EXPECT_THAT(app.Summaries(), ElementsAre("save_note server", testing::EndsWith("destructive")));
}

TEST(SvelteKit, SuperformPostsUnlessItIsASinglePageForm) {
  const auto app = [](const std::string& options) {
    return SvelteApp(R"(<script>import {superForm} from 'sveltekit-superforms';
      const {form, enhance} = superForm(data.form, {)" +
                     options + R"(});</script>
      <form method="POST" use:enhance><input bind:value={$form.title}><button>Save</button></form>)");
  };
  EXPECT_THAT(EffectsOfTool(app("")), ElementsAre("POST"));
  EXPECT_THAT(SvelteParams(app("")), ElementsAre("title"));
  EXPECT_THAT(EffectsOfTool(app("SPA: true, onUpdate: () => fetch('/n', {method: 'PUT'})")),
              ElementsAre("PUT /n"));
}

TEST(SvelteKit, RemoteFormsAndCommandsAreServerWrites) {
  const FileMap remote = {{"src/notes.remote.js", R"(import {command, form} from '$app/server';
      export const addNote = form(schema, (note) => db.insert(note));
      export const tidy = command(() => db.delete(notes));)"}};
  const std::string script = "<script>import {addNote, tidy} from './notes.remote';</script>";
  const TinyApp form = SvelteApp(script + R"(<form {...addNote}>
      <input {...addNote.fields.title.as('text')}><button>Add note</button></form>)",
                                 remote);
  EXPECT_THAT(form.Summaries(), ElementsAre("add_note server"));
  EXPECT_THAT(SvelteParams(form), ElementsAre("title"));
  EXPECT_EQ(SvelteApp(script + "<button onclick={() => tidy()}>Go</button>", remote).tool()["gate"],
            "destructive");
}

TEST(SvelteKit, GoingToAnotherQueryReadsAndAnotherPageIsALink) {
  const auto app = [](const std::string& address) {
    return SvelteApp(R"(<script>import {goto} from '$app/navigation';</script>
      <button onclick={() => goto()" +
                     address + ")}>Show open notes</button>");
  };
  EXPECT_EQ(app("'?open=1'").tool()["mutating"], false);
  EXPECT_EQ(app("new URL(page.url).toString()").tool()["mutating"], false);
  EXPECT_THAT(app("'/notes'").tools(), IsEmpty());
  EXPECT_THAT(app("new URL('/notes', page.url)").tools(), IsEmpty());
}

}  // namespace
}  // namespace toolsweep
