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

const std::vector<LibraryCase> kDataLibraryCases = {
    {"ReduxSlice",
     "import { useDispatch } from 'react-redux'; import { createSlice } from '@reduxjs/toolkit';"
     "const { pin } = createSlice({ name: 'notes' }).actions;",
     "const dispatch = useDispatch();", "() => dispatch(pin())", "view", "client"},
    {"ReduxAsyncThunk",
     "import { useDispatch } from 'react-redux'; import { createAsyncThunk } from "
     "'@reduxjs/toolkit';"
     "const send = createAsyncThunk('a', (method, { rejectWithValue }) => fetch('/n', { method "
     "}).catch(rejectWithValue));",
     "const dispatch = useDispatch();", "() => dispatch(send('PUT')).unwrap()", "PUT /n", "server"},
    {"ReduxSaga",
     "import { useDispatch } from 'react-redux'; import { call, put, takeLatest } from "
     "'redux-saga/effects';"
     "function* pin() { yield call(fetch, '/n', { method: 'PUT' }); yield put({ type: 'DONE' }) }"
     "function* drop() { yield call(fetch, '/n', { method: 'DELETE' }) }"
     "function* root() { yield takeLatest('DROP', drop); yield takeLatest(['PIN'], pin) }",
     "const dispatch = useDispatch();", "() => dispatch({ type: 'PIN' })", "PUT /n", "server"},
    {"ReduxSagaThatCannotBeFound",
     "import { useDispatch } from 'react-redux'; import 'redux-saga';",
     "const dispatch = useDispatch();", "() => dispatch({ type: 'PIN' })", "unknown PIN", "server"},
    {"ReduxMiddleware",
     "import { useDispatch } from 'react-redux'; const api = (store) => (next) => (action) => {"
     "if (action.type === 'DROP') fetch('/n', { method: 'DELETE' });"
     "if (action.type === 'PIN') fetch('/n', { method: 'PUT' }); return next(action) };",
     "const dispatch = useDispatch();", "() => dispatch({ type: 'PIN' })", "PUT /n", "server"},
    {"RtkQuery",
     "import { createApi } from '@reduxjs/toolkit/query/react';"
     "const { usePinNoteMutation } = createApi({}).injectEndpoints({ endpoints: (b) => ({"
     "pinNote: b.mutation({ query: (id) => ({ url: `/n/${id}`, method: 'PUT' }) }) }) });",
     "const [pin] = usePinNoteMutation();", "() => pin(id).unwrap()", "PUT /n/:id", "server"},
    {"RtkLazyQuery",
     "import { createApi } from '@reduxjs/toolkit/query/react';"
     "const api = createApi({ endpoints: (b) => ({ notes: b.query({ query: () => '/n' }) }) });",
     "const [load] = api.useLazyNotesQuery();", "() => load()", "GET /n", "read"},
    {"JotaiWriter",
     "import { atom, useSetAtom } from 'jotai';"
     "const send = atom(null, (get, set, method) => fetch('/n', { method }));"
     "const pinAtom = atom(null, (get, set) => set(send, 'PUT'));",
     "const pin = useSetAtom(pinAtom);", "() => pin()", "PUT /n", "server"},
    {"JotaiStorage",
     "import { useAtom } from 'jotai'; import { atomWithStorage } from 'jotai/utils';"
     "const unit = atomWithStorage('unit', 'm');",
     "const [, set] = useAtom(unit);", "() => set('ft')", "storage", "client"},
    {"ZustandList",
     "import { create } from 'zustand'; const useNotes = create((set) => ({"
     "add: (note) => set((state) => ({ notes: [...state.notes, note] })) }));",
     "const { add } = useNotes();", "() => add(1)", "view", "client"},
    {"GraphqlRequestQuery", "import { request, gql } from 'graphql-request';", "",
     "() => request('/g', gql`query notes { notes { id } }`)", "POST notes", "read"},
    {"GeneratedDocument",
     "import { useMutation } from 'urql'; import { PinNoteDocument } from './absent';",
     "const [, run] = useMutation(PinNoteDocument);", "() => run()", "POST PinNote", "server"},
    {"ServerFunction",
     "import { createServerFn } from '@tanstack/react-start';"
     "const pinNote = createServerFn({ method: 'POST' }).handler(() => db.save());",
     "", "() => pinNote()", "POST pinNote", "server"},
    {"EventBus",
     "import mitt from 'mitt'; const bus = mitt(); bus.on('drop', () => fetch('/n', { method: "
     "'DELETE' }));"
     "bus.on('pin', () => fetch('/n', { method: 'PUT' }));",
     "", "() => bus.emit('pin')", "PUT /n", "server"},
    {"StateMachine", "import { useActor } from '@xstate/react';",
     "const [, tell] = useActor(notes);", "() => tell({ type: 'PIN' })", "unknown PIN", "server"},
    {"SuperagentPlugin", "import agent from 'superagent';", "",
     "() => agent.get('/n').use((request) => request.set('a', 'b'))", "GET /n", "read"},
    {"SearchByPost", "", "", "() => fetch('/n/search', { method: 'POST' })", "POST /n/search",
     "read"},
    {"SettingsOfSearch", "", "", "() => fetch('/settings/search', { method: 'POST' })",
     "POST /settings/search", "server"},
    {"QueryOfSamePage", "import { useRouter } from 'next/router';", "const router = useRouter();",
     "() => router.push({ pathname: router.pathname, query: { page: 2 } })", "view", "read"},
};

INSTANTIATE_TEST_SUITE_P(DataLibraries, LibraryEffect, testing::ValuesIn(kDataLibraryCases),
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
