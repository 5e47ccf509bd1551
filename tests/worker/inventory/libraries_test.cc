#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct LibraryCase {
  const char* name;
  const char* top;
  const char* setup;
  const char* handler;
  const char* effect;
  const char* mutating;
};

class LibraryEffect : public testing::TestWithParam<LibraryCase> {};

TEST_P(LibraryEffect, IsFound) {
  const LibraryCase& given = GetParam();
  const TinyApp app = ButtonApp(given.top, given.setup, given.handler);
  EXPECT_THAT(EffectsOfTool(app), ElementsAre(given.effect));
  EXPECT_EQ(StringAt(app.tool(), "mutating", "read"), given.mutating);
}

const std::vector<LibraryCase> kLibraryCases = {
    {"FetchWrite", "", "", "() => fetch('https://x.test/notes?a=1', { method: 'post' })",
     "POST /notes", "server"},
    {"FetchRead", "", "", "() => fetch('/notes').then((r) => r.json())", "GET /notes", "read"},
    {"JobStartedByGet", "", "", "() => fetch('/jobs/start')", "GET /jobs/start", "server"},
    {"FetchWithUnknownMethod", "", "", "() => fetch('/notes', options)", "? /notes", "server"},
    {"Xhr", "", "", "() => { const x = new XMLHttpRequest(); x.open('PUT', '/n'); x.send() }",
     "PUT /n", "server"},
    {"AxiosInstance", "import axios from 'axios'; const api = axios.create();", "",
     "() => api.patch(`/notes/${id}`)", "PATCH /notes/:id", "server"},
    {"AxiosConfig", "import axios from 'axios';", "", "() => axios({ url: '/n', method: 'put' })",
     "PUT /n", "server"},
    {"Ky", "import ky from 'ky';", "", "() => ky.extend({}).post('/n').json()", "POST /n",
     "server"},
    {"TanstackQuery", "import { useMutation } from '@tanstack/react-query';",
     "const { mutate } = useMutation({ mutationFn: (method) => fetch('/n', { method }) });",
     "() => mutate('PUT')", "PUT /n", "server"},
    {"Swr", "import useSWRMutation from 'swr/mutation';",
     "const { trigger } = useSWRMutation('/n', (url) => fetch(url, { method: 'POST' }));",
     "() => trigger()", "POST /n", "server"},
    {"Trpc", "import { createTRPCReact } from '@trpc/react-query'; const trpc = createTRPCReact();",
     "const pin = trpc.note.pin.useMutation();", "() => pin.mutate()", "POST note.pin", "server"},
    {"Apollo", "import { gql, useMutation } from '@apollo/client';",
     "const [run] = useMutation(gql`mutation pinNote($id: ID) { pin }`);", "() => run()",
     "POST pinNote", "server"},
    {"Supabase", "import { createClient } from '@supabase/supabase-js'; const db = createClient();",
     "", "() => db.from('notes').update({}).eq('id', 1)", "? notes.update", "server"},
    {"RouterSubmit", "import { useFetcher } from 'react-router';", "const fetcher = useFetcher();",
     "() => fetcher.submit({}, { method: 'post', action: '/n' })", "POST /n", "server"},
    {"SearchParams", "import { useSearchParams } from 'react-router';",
     "const [, set] = useSearchParams();", "() => set({ a: 1 })", "view", "read"},
    {"ServerAction", "async function pinNote() { 'use server'; await db.save() }", "",
     "() => pinNote()", "POST pinNote", "server"},
    {"Storage", "", "", "() => window.localStorage.setItem('a', 'b')", "storage", "client"},
    {"Zustand",
     "import { create } from 'zustand';"
     "const useNotes = create()((set, get) => ({ send: () => fetch('/n', { method: 'PUT' }), pin: "
     "() => { set({}); get().send() } }));",
     "const pin = useNotes((state) => state.pin);", "pin", "PUT /n", "server"},
    {"ReduxThunk",
     "import { useDispatch } from 'react-redux';"
     "const pin = () => async (dispatch) => { await fetch('/n', { method: 'PUT' }) };",
     "const dispatch = useDispatch();", "() => dispatch(pin())", "PUT /n", "server"},
    {"Debounced", "import debounce from 'lodash/debounce'; import { useMemo } from 'react';",
     "const later = useMemo(() => debounce(() => fetch('/n', { method: 'PUT' })), []);",
     "() => later()", "PUT /n", "server"},
    {"StoreMergedByLodash",
     "import { merge } from 'lodash-es'; const store = { setFilter: () => fetch('/n', { method: "
     "'PUT' }) };",
     "", "() => merge({}, store).setFilter()", "PUT /n", "server"},
    {"FunctionNamedLikeATranslator", "const translate = () => fetch('/n', { method: 'PUT' });", "",
     "() => translate()", "PUT /n", "server"},
    {"Sdk", "import { sdk } from 'some-sdk';", "", "() => sdk.notes.update()", "? notes.update",
     "server"},
    {"AwaitedUnknownCall", "import { sdk } from 'some-sdk';", "",
     "async () => { await sdk.frobnicate() }", "unknown sdk.frobnicate", "server"},
    {"ObjectFromOutlet", "import { useOutletContext } from 'react-router';",
     "const notes = useOutletContext();", "() => notes.save()", "unknown notes.save", "server"},
};

INSTANTIATE_TEST_SUITE_P(Libraries, LibraryEffect, testing::ValuesIn(kLibraryCases),
                         [](const auto& instance) { return instance.param.name; });

TEST(HarmlessCalls, GiveAReasonAndNoTool) {
  const auto reasons = [](const char* top, const char* setup, const char* handler) {
    const TinyApp app = ButtonApp(top, setup, handler);
    EXPECT_THAT(app.Summaries(), IsEmpty()) << handler;
    return app.Reasons();
  };
  EXPECT_THAT(reasons("import { toast } from 'sonner';", "", "() => toast.success('x')"),
              ElementsAre("only changes what is shown"));
  EXPECT_THAT(reasons("", "", "() => navigator.clipboard.writeText('x')"),
              ElementsAre("only copies text"));
  EXPECT_THAT(reasons("import { useRouter } from 'next/navigation';", "const router = useRouter();",
                      "() => router.push('/a')"),
              ElementsAre("only navigates"));
  EXPECT_THAT(reasons("import { useForm } from 'react-hook-form';", "const form = useForm();",
                      "() => form.reset()"),
              ElementsAre("only fills in a form"));
  EXPECT_THAT(reasons("const fetch = () => {};", "", "() => fetch('/n', { method: 'POST' })"),
              ElementsAre("only changes what is shown"));
}

}  // namespace
}  // namespace toolsweep
