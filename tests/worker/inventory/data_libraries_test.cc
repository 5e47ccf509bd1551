#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

struct DataLibraryCase {
  const char* name;
  const char* top;
  const char* setup;
  const char* handler;
  const char* effect;
  const char* mutating;
};

const DataLibraryCase kDataLibraryCases[] = {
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

TEST(DataLibraries, LeadToTheirOneEffect) {
  for (const DataLibraryCase& given : kDataLibraryCases) {
    SCOPED_TRACE(given.name);
    const TinyApp app = ButtonApp(given.top, given.setup, given.handler);
    EXPECT_EQ(app.tools().size(), 1);
    if (app.tools().empty()) continue;
    EXPECT_THAT(EffectsOfTool(app), testing::ElementsAre(given.effect));
    EXPECT_EQ(StringAt(app.tool(), "mutating", "read"), given.mutating);
  }
}

}  // namespace
}  // namespace toolsweep
