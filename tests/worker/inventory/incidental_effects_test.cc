#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

TEST(IncidentalEffects, TidyingUpIsNoDeletion) {
  const auto gate = [](const std::string& after) {
    const TinyApp app = ButtonApp("import { draw } from 'elsewhere';", "",
                                  "async () => { await draw(); " + after + " }");
    return StringAt(app.tool(), "gate");
  };
  EXPECT_EQ(gate("URL.revokeObjectURL(url); document.body.removeChild(link)"), "");
  EXPECT_EQ(gate("await draw.revokeAccess()"), "destructive");
}

TEST(IncidentalEffects, AToastOfAnyPackageIsHarmless) {
  const TinyApp app = ButtonApp("import { useToasts } from 'react-toast-notifications';",
                                "const { addToast } = useToasts();", "() => addToast('Hello')");
  EXPECT_THAT(app.tools(), IsEmpty());
}

TEST(IncidentalEffects, ReloadingPickingAFileAndSettingAFlagAreNoDownloads) {
  const auto tools = [](const std::string& code) {
    return ButtonApp("const allowed = {};", "", "() => { " + code + " }").tools();
  };
  EXPECT_THAT(tools("window.location.reload()"), IsEmpty());
  EXPECT_THAT(tools("document.createElement('input').click()"), IsEmpty());
  EXPECT_THAT(tools("allowed.download = true"), IsEmpty());
  EXPECT_THAT(tools("document.createElement('a').click()"), SizeIs(1));
}

TEST(IncidentalEffects, AWrapperThatKeepsTheSessionUpLeavesAReadARead) {
  const auto app = [](const std::string& path) {
    return TinyApp(
        FileMap{{"a.jsx", R"(import { get } from './api';
           export const A = () => <button onClick={() => get('/notes')}>Load more</button>;)"},
                {"api.js", R"(import { renew, forget } from './auth';
           export async function get(url) { const answer = await fetch(url);
             if (answer.headers.get('Renew')) await renew();
             if (answer.status === 401) forget(); })"},
                {"auth.js", "export async function renew() { await fetch('" + path +
                                R"(', { method: 'POST' }); localStorage.setItem('jwt', 'a'); }
           export function forget() { localStorage.removeItem('jwt'); })"}});
  };
  EXPECT_THAT(EffectsOfTool(app("/api/renew")), ElementsAre("GET /notes"));
  EXPECT_EQ(app("/api/loans/renew").tool()["mutating"], "server");
}

TEST(IncidentalEffects, AGetBehindSyncIsAWrite) {
  EXPECT_EQ(ButtonApp("", "", "() => fetch('/shelf')", "Sync shelf").tool()["mutating"], "server");
  EXPECT_EQ(ButtonApp("", "", "() => fetch('/shelf')", "Load shelf").tool()["mutating"], false);
}

TEST(IncidentalEffects, APickersSearchIsForItsOptions) {
  const auto tools = [](const std::string& tag) {
    return TinyApp(FileMap{{"a.jsx", R"(import { useState } from 'react';
      import { CityPicker, TextInput } from 'widgets';
      export function A() { const [city, setCity] = useState('');
        return <)" + tag + R"( placeholder="Search" onChange={(next) => setCity(next)} />; })"}})
        .tools();
  };
  EXPECT_THAT(tools("CityPicker"), IsEmpty());
  EXPECT_THAT(tools("TextInput"), SizeIs(1));
}

TEST(IncidentalEffects, LoadingWhatAnInputShowsIsNoAction) {
  const auto tools = [](const std::string& name) {
    return TinyApp(FileMap{{"src/A.svelte", "<script>let " + name +
                                                " = $state(1); $effect(() => { fetch('/c/' + " +
                                                name + ") });</script><button onclick={() => (" +
                                                name + " = 2)}>Two</button>"}})
        .tools();
  };
  EXPECT_THAT(tools("value"), IsEmpty());
  EXPECT_THAT(tools("year"), SizeIs(1));
}

TEST(IncidentalEffects, AMapInAMapIsNoClient) {
  const auto tools = [](const std::string& entry) {
    return ButtonApp("const all = new Map();", "",
                     "() => { const one = " + entry + "; one.delete(2) }")
        .tools();
  };
  EXPECT_THAT(tools("all.get(1) ?? new Map()"), IsEmpty());
  EXPECT_THAT(
      ButtonApp("import { useSet } from 'hooks';", "const busy = useSet();", "() => busy.delete(1)")
          .tools(),
      IsEmpty());
  EXPECT_THAT(tools("all.get(1)"), SizeIs(1));
}

TEST(IncidentalEffects, CleaningAValueDoesNotLeaveTheBrowser) {
  const auto mutating = [](const std::string& method) {
    return ButtonApp("import { rules } from 'elsewhere';", "",
                     "() => localStorage.setItem('a', rules." + method + "(1))")
        .tool()["mutating"];
  };
  EXPECT_EQ(mutating("sanitize"), "client");
  EXPECT_EQ(mutating("announce"), "server");
}

TEST(IncidentalEffects, ReloadingAfterAChildsFormHasPostedIsNoReadingTool) {
  const TinyApp app(
      FileMap{{"src/List.svelte", R"(<script>import Add from './Add.svelte';</script>
         <Add onNoteCreate={() => fetch('/notes')} />)"},
              {"src/Add.svelte", R"(<script>import { superForm } from 'sveltekit-superforms';
         let { onNoteCreate } = $props();
         const { enhance } = superForm({}, { onUpdated() { onNoteCreate(); } });</script>
         <form method="POST" action="/notes" use:enhance><input name="title"><button>Add note</button></form>)"}});
  EXPECT_EQ(app.tool()["mutating"], "server");
}

TEST(SharedRunes, AreWatchedInTheirOwnModule) {
  const auto app = [](const std::string& watched) {
    return TinyApp(
        FileMap{{"src/A.svelte", R"(<script>import { look } from './look.svelte.js';</script>
           <button onclick={() => (look.font = 'serif')}>Serif</button>)"},
                {"src/look.svelte.js",
                 R"(export const look = $state({ font: 'sans' }); const other = $state({});
           $effect.root(() => { $effect(() => localStorage.setItem('a', JSON.stringify()" +
                     watched + "))) });"}});
  };
  EXPECT_THAT(EffectsOfTool(app("look")), ElementsAre("storage"));
  EXPECT_THAT(app("other").tools(), IsEmpty());
}

TEST(Trpc, OptionsForTanstackQueryNameTheirProcedure) {
  const TinyApp app = ButtonApp(
      R"(import { useMutation } from '@tanstack/react-query';
         import { createTRPCContext } from '@trpc/tanstack-react-query';
         const { useTRPC } = createTRPCContext();)",
      "const api = useTRPC(); const pin = useMutation(api.note.pin.mutationOptions());",
      "() => pin.mutate()");
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST note.pin"));
}

TEST(Trpc, AQueryReadsUnlessItIsNamedLikeACommand) {
  const auto mutating = [](const std::string& procedure) {
    return ButtonApp(
               "import { createTRPCProxyClient } from 'trpc-svelte-query';"
               "const api = createTRPCProxyClient();",
               "", "() => api." + procedure + ".query()")
        .tool()["mutating"];
  };
  EXPECT_EQ(mutating("sync.getRun"), false);
  EXPECT_EQ(mutating("sql.execute"), "server");
}

}  // namespace
}  // namespace toolsweep
