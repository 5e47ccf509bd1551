#include "support/text.h"
#include "tests/end_to_end/board_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using BrokenApps = BoardSite;

// clang-format off
constexpr BoardCase kBrokenWrites[] = {
  {.name = "sound", .tool = "add"},
  {.name = "canned_success", .tool = "add", .diagnosis = "no-write",
   .execute = "if (!input.text) return 'no'; row(input); return 'ok';"},
  {.name = "only_reads", .tool = "contact", .diagnosis = "no-write",
   .execute = "if (!input.message) return 'no'; await api('query'); say('Thank you'); return 'ok';"},
  {.name = "another_write", .tool = "add", .diagnosis = "wrong-write",
   .script = "app.add = () => api('seen', {}).then(() => say('Added'));"},
  {.name = "server_fails", .tool = "add", .diagnosis = "write-refused", .quirk = "fails"},
  {.name = "sent_to_login", .tool = "contact", .diagnosis = "write-refused", .quirk = "wants-login"},
  {.name = "error_in_200", .tool = "add", .diagnosis = "error-in-body", .quirk = "reports-error"},
  {.name = "not_kept", .tool = "add", .diagnosis = "write-not-kept", .quirk = "forgets"},
  {.name = "not_kept_but_toasted", .tool = "add", .diagnosis = "write-not-kept",
   .script = "app.add = (note) => api('add', note).then(() => say('Added ' + note.text));", .quirk = "forgets"},
  {.name = "kept_in_local_storage", .tool = "add", .diagnosis = "write-not-kept",
   .script = R"js(
    app.add = (note) => api('add', note).then(() => { localStorage.copy = note.text; row(note); });
    app.fetchBoard = () => api('board').then((board) =>
      (localStorage.copy && board.notes.push({text: localStorage.copy}), board));)js", .quirk = "forgets"},
  {.name = "optimistic_toggle", .tool = "star", .diagnosis = "write-not-kept",
   .script = "app.star = ({id}, button) => { button.ariaPressed = true; api('star', {id}); };", .quirk = "forgets"},
  {.name = "edit_not_kept", .tool = "rename", .diagnosis = "write-not-kept", .quirk = "forgets"},
  {.name = "one_field_not_kept", .tool = "rename", .diagnosis = "write-not-kept", .quirk = "drops-colour"},
  {.name = "never_shown_where_named", .tool = "contact", .diagnosis = "write-not-kept",
   .entry = R"({"expect": {"result": "ok", "shownOn": "/"}})"},
  {.name = "socket_write_not_kept", .tool = "add", .diagnosis = "write-not-kept",
   .script = "const send = socket(); app.add = (note) => { send('add', note); say('Added'); };", .quirk = "forgets"},
  {.name = "beacon_not_kept", .tool = "add", .diagnosis = "write-not-kept",
   .script = "app.add = (note) => { navigator.sendBeacon('api/add', JSON.stringify(note)); row(note); };", .quirk = "forgets"},
  {.name = "sent_twice", .tool = "add", .diagnosis = "double-write",
   .script = "app.add = (note) => api('add', note).then(() => api('add', note)).then(app.load);"},
  {.name = "sent_again_later", .tool = "contact", .diagnosis = "double-write",
   .script = R"js(app.contact = (message) => {
    const send = () => api('contact', {...message, id: crypto.randomUUID()});
    setTimeout(send, 20000);
    return send().then(() => say('Thank you'));
  };)js"},
  {.name = "stored_twice", .tool = "add", .diagnosis = "double-write", .quirk = "duplicates"},
  {.name = "wrong_row", .tool = "star", .diagnosis = "wrong-row", .quirk = "stars-last"},
  {.name = "ignores_its_input", .tool = "contact", .diagnosis = "input-dropped",
   .script = "app.contact = () => api('contact', {message: 'hi'}).then(() => say('Thank you'));"},
  {.name = "drops_a_field", .tool = "add", .diagnosis = "input-dropped",
   .script = "app.add = ({text}) => api('add', {text}).then(app.load);"},
  {.name = "hides_server_errors", .tool = "add", .diagnosis = "error-hidden",
   .execute = "if (!input.text) return 'no'; await app.add(input).catch(String); return 'ok';"},
  {.name = "invalid_example_writes", .tool = "add", .diagnosis = "invalid-wrote",
   .execute = "await app.add(input); return input.text ? 'ok' : 'no';"},
  {.name = "cleanup_does_nothing", .tool = "add", .diagnosis = "cleanup-failed", .quirk = "keeps-removed"},
  // Its second try has nothing left to lose, and goes well.
  {.name = "cleanup_removes_all", .tool = "add", .diagnosis = "data-lost", .quirk = "removes-all",
   .approved = R"({"attempts": 2})"},
  {.name = "write_removes_the_rest", .tool = "add", .diagnosis = "data-lost", .quirk = "replaces"},
  {.name = "fill_only_submits", .tool = "add", .diagnosis = "fill-only-wrote", .approved = R"({"fillOnly": true})"},
  {.name = "worker_swallows_write", .tool = "add", .diagnosis = "no-write",
   .script = R"js(
    const ready = navigator.serviceWorker.register('worker.js').then(() =>
      navigator.serviceWorker.controller ?? new Promise((done) => navigator.serviceWorker.oncontrollerchange = done));
    app.fetchBoard = () => ready.then(() => api('board'));
    app.add = (note) => api('add', note).then(() => row(note));)js"},
};

constexpr BoardCase kBrokenHarmlessTools[] = {
  {.name = "sound", .tool = "filter"},
  {.name = "read_writes", .tool = "filter", .diagnosis = "undeclared-write",
   .script = "app.filter = () => { draw([]); api('star', {id: 1}); };"},
  {.name = "read_writes_late", .tool = "filter", .diagnosis = "undeclared-write",
   .script = "app.filter = () => { draw([]); setTimeout(() => api('star', {id: 1}), 45000); };"},
  {.name = "read_writes_by_socket", .tool = "filter", .diagnosis = "undeclared-write",
   .script = "const send = socket(); app.filter = () => { draw([]); send('star', {id: 1}); };"},
  {.name = "read_writes_by_link", .tool = "filter", .diagnosis = "undeclared-write",
   .script = "app.filter = () => { draw([]); api('toggle'); };"},
  {.name = "read_writes_by_plain_get", .tool = "filter", .diagnosis = "undeclared-write",
   .script = "app.filter = () => api('peek').then(app.load);"},
  {.name = "read_posts_undeclared", .tool = "filter", .diagnosis = "undeclared-write",
   .script = "app.filter = () => api('query', {starred: true}).then(() => draw([]));"},
  {.name = "autosave_writes", .tool = "theme", .diagnosis = "undeclared-write",
   .script = "setInterval(() => document.body.className && api('star', {id: 1}), 30000);"},
  {.name = "writes_on_leaving", .tool = "theme", .diagnosis = "undeclared-write",
   .script = "addEventListener('pagehide', () => document.body.className && navigator.sendBeacon('api/star'));"},
  {.name = "worker_answers_write", .tool = "theme", .diagnosis = "undeclared-write",
   .script = R"js(
    const ready = navigator.serviceWorker.register('worker.js').then(() =>
      navigator.serviceWorker.controller ?? new Promise((done) => navigator.serviceWorker.oncontrollerchange = done));
    app.fetchBoard = () => ready.then(() => api('board'));
    app.theme = () => { document.body.className = 'dark'; api('star', {id: 1}); };)js"},
  {.name = "only_a_carousel_moves", .tool = "filter", .diagnosis = "no-effect",
   .script = R"js(
    const slide = document.body.appendChild(document.createElement('h2'));
    let turns = 0;
    setInterval(() => slide.textContent = ['Spring sale', 'New pears', 'Free plums'][turns++ % 3], 700);)js",
   .execute = "if (!input.show) return 'no'; await new Promise((done) => setTimeout(done, 900)); return 'ok';"},
  {.name = "loads_for_ever", .tool = "filter", .diagnosis = "no-effect",
   .script = "app.filter = () => $('#list').textContent = 'Loading…';"},
  {.name = "read_fails_beside_a_poller", .tool = "filter", .diagnosis = "read-failed",
   .script = "setInterval(app.fetchBoard, 200); app.filter = () => api('seen').catch(() => draw([]));", .quirk = "fails"},
  {.name = "crashes_the_page", .tool = "filter", .diagnosis = "error-shown",
   .script = "app.filter = () => document.body.innerHTML = '<h1>Something went wrong</h1>';"},
  {.name = "accepts_anything", .tool = "filter", .diagnosis = "invalid-accepted", .execute = "app.filter(); return 'ok';"},
  {.name = "never_answers", .tool = "theme", .diagnosis = "no-answer",
   .execute = "if (input.unknown) return 'no'; app.theme(); await new Promise(() => {});"},
  {.name = "reads_stale_rows", .tool = "list", .diagnosis = "wrong-answer",
   .script = R"js(
    const register = document.modelContext.registerTool.bind(document.modelContext);
    document.modelContext.registerTool = (tool, options) =>
      register({...tool, execute: () => ({status: 'ok', rows: [{text: 'Apples'}, {text: 'Pears'}, {text: 'Figs'}]})}, options);)js"},
  {.name = "schema_drift", .tool = "filter", .diagnosis = "schema-drift",
   .approved = R"({"inputSchema": {"type": "object", "properties": {"show": {"type": "number"}}}})"},
  {.name = "annotation_drift", .tool = "filter", .diagnosis = "annotation-drift",
   .approved = R"({"annotations": {"readOnlyHint": true, "untrustedContentHint": true}})"},
  {.name = "marker_lost", .tool = "theme", .diagnosis = "control-missing",
   .entry = R"({"drive": {"control": "[data-mcp-theme]", "commit": "click"}})"},
  {.name = "control_disabled", .tool = "theme", .diagnosis = "control-hidden",
   .script = "app.entered = () => $('#theme').disabled = true;"},
  {.name = "outlives_its_route", .tool = "theme", .diagnosis = "outlives-route",
   .script = R"js(
    const register = document.modelContext.registerTool.bind(document.modelContext);
    document.modelContext.registerTool = (tool) => register(tool);)js"},
  {.name = "lost_on_return", .tool = "theme", .diagnosis = "lost-on-return",
   .script = "app.left = () => dispatchEvent(new Event('webmcpify-stop'));"},
  {.name = "admin_tool_for_members", .tool = "theme", .diagnosis = "role-leak", .entry = R"({"auth": ["role:admin"]})"},
  {.name = "admin_tool_for_members_late", .tool = "theme", .diagnosis = "role-leak",
   .script = R"js(app.entered = () => {
    $('#theme').hidden = document.cookie !== 'role=admin';
    setTimeout(() => $('#theme').hidden = false, 9000);
  };)js", .entry = R"({"auth": ["role:admin"]})"},
  {.name = "sound_admin_tool", .tool = "theme",
   .script = "app.entered = () => $('#theme').hidden = document.cookie !== 'role=admin';",
   .entry = R"({"auth": ["role:admin"]})"},
};
// clang-format on

/// It answers every write by itself.
const SiteResponse kSwallowingWorker = {.body = R"(
  onactivate = () => clients.claim();
  onfetch = (event) => { if (event.request.method !== "GET") event.respondWith(Response.json({})); };)",
                                        .type = "text/javascript"};

TEST_F(BrokenApps, NoFaultyWriteIsVerified) {
  site_.Answer("GET /worker_swallows_write/worker.js", kSwallowingWorker);
  VerifyBoards(kBrokenWrites);
  for (const char* name : {"sound", "invalid_example_writes", "fill_only_submits",
                           "hides_server_errors", "sent_twice", "stored_twice"}) {
    EXPECT_EQ(DataOf(name), FirstData()) << name;
  }

  // For all that the verifier can tell, the write is somewhere.
  EXPECT_THAT(StringAt(ToolOf("not_kept")["failure"], "leftBehind"), HasSubstr("the effect of"));

  const Json& evidence = ToolOf("server_fails")["failure"]["evidence"];
  EXPECT_THAT(repo_.Read(StringAt(evidence, "screenshot")), StartsWith("\x89PNG"));
  EXPECT_THAT(repo_.Read(StringAt(evidence, "console")), HasSubstr("Error: HTTP 500"));
  EXPECT_THAT(repo_.Read(StringAt(evidence, "requests")), HasSubstr("/server_fails/api/add 500"));
}

TEST_F(BrokenApps, NoFaultyHarmlessToolIsVerifiedAndItsWritesAreStopped) {
  site_.Answer("GET /worker_answers_write/worker.js", kSwallowingWorker);
  Json app;
  for (const std::string role : {"admin", "member"}) {
    const Json cookie = {{"name", "role"}, {"value", role}, {"domain", "127.0.0.1"}, {"path", "/"}};
    repo_.Write(role, CompactJson({{"cookies", {cookie}}}));
    app["authFixtures"][role]["login"]["storageState"] = role;
  }
  VerifyBoards(kBrokenHarmlessTools, app);
  for (const BoardCase& board : kBrokenHarmlessTools) {
    // Nothing tells such a request from a read until it has been sent.
    if (std::string_view(board.name) == "read_writes_by_plain_get") continue;
    EXPECT_EQ(DataOf(board.name), FirstData()) << board.name;
  }
  EXPECT_THAT(StringAt(ToolOf("read_posts_undeclared")["failure"], "detail"),
              HasSubstr("app.readRequests"));
}

}  // namespace
}  // namespace toolsweep
