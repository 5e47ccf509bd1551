#include "tests/end_to_end/board_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using AwkwardApps = BoardSite;

// clang-format off
constexpr BoardCase kWorkingBoards[] = {
  {.name = "add", .tool = "add"},
  {.name = "star", .tool = "star"},
  {.name = "rename", .tool = "rename"},
  {.name = "contact", .tool = "contact"},
  {.name = "theme", .tool = "theme"},
  {.name = "list", .tool = "list"},
  {.name = "by_hand", .tool = "add",
   .execute = "if (!input.text) return 'no'; await app.add(input); return 'ok';"},
  {.name = "slow_server", .tool = "add", .quirk = "slow"},
  {.name = "queued_write", .tool = "add", .quirk = "queues"},
  {.name = "optimistic", .tool = "star", .script = R"js(app.star = ({id}, button) => {
    const flip = () => button.ariaPressed = button.ariaPressed !== 'true';
    flip();
    api('star', {id}).catch(flip);
  };)js"},
  {.name = "polling", .tool = "add", .script = "(function poll() { setTimeout(() => app.load().then(poll), 1000); })();"},
  {.name = "undo_toast", .tool = "add", .script = R"js(
    app.remove = ({id}) => { say('Deleted. Undo?'); setTimeout(() => api('remove', {id}), 8000); };)js"},
  {.name = "plain_toast", .tool = "contact", .script = R"js(app.contact = async (given) => {
    await api('contact', given);
    const toast = document.body.appendChild(document.createElement('div'));
    toast.textContent = 'On its way: ' + given.message;
    setTimeout(() => toast.remove(), 3000);
  };)js"},
  {.name = "on_a_later_page", .tool = "add", .script = R"js(
    let page = 0;
    const all = draw;
    draw = (notes) => all(notes.slice(page * 3, page * 3 + 3));
    const next = document.body.appendChild(document.createElement('button'));
    next.textContent = 'Next';
    next.onclick = () => { page = 1; draw(app.notes); };
    app.add = (note) => api('add', note).then(app.load).then(() => say('Added'));)js"},
  {.name = "behind_load_more", .tool = "add", .script = R"js(
    let shown = 3;
    const all = draw;
    draw = (notes) => all(notes.slice(0, shown));
    for (const text of ['Load More Notes', 'Show more options'])
      document.body.appendChild(document.createElement('button')).textContent = text;
    document.body.lastChild.previousSibling.onclick = () => { shown += 3; draw(app.notes); };
    app.add = (note) => api('add', note).then(app.load).then(() => say('Added'));)js"},
  {.name = "by_socket", .tool = "add",
   .script = "const send = socket(); app.add = (note) => { send('add', note); say('Adding'); };"},
  {.name = "by_link", .tool = "star", .script = "app.star = () => api('toggle').then(app.load);"},
  {.name = "hashes_first", .tool = "add", .script = R"js(app.add = async (note) => {
    for (let round = 0; round < 200; round++) await crypto.subtle.digest('SHA-256', new Uint8Array(9999));
    return api('add', note).then(app.load);
  };)js"},
  {.name = "debounced", .tool = "search", .script = R"js(
    const search = app.search;
    let typed;
    app.search = (words) => {
      typed = Date.now();
      const wait = () => new Date() - typed < 900 ? setTimeout(wait, 100) : api('query').then(() => search(words));
      wait();
    };)js"},
  {.name = "lazy_module", .tool = "filter", .script = "app.filter = () => import('./lazy.js');"},
  {.name = "declared_read", .tool = "filter",
   .script = "app.filter = () => api('query', {starred: true}).then(() => draw([]));"},
  {.name = "heartbeat", .tool = "filter", .script = R"js(
    let beats = 0;
    setInterval(() => api('seen', {beat: beats++, at: Date.now()}), 10000);
    addEventListener('pagehide', () => navigator.sendBeacon('api/seen', JSON.stringify({at: Date.now()})));)js"},
  {.name = "animated", .tool = "filter", .script = R"js(
    const filter = app.filter;
    app.filter = () => $('#list').animate({opacity: 0}, 400).finished.then(() => requestAnimationFrame(filter));)js"},
  {.name = "database", .tool = "theme", .script = R"js(
    const opening = indexedDB.open('prefs');
    opening.onupgradeneeded = () => opening.result.createObjectStore('prefs');
    const prefs = () => opening.result.transaction('prefs', 'readwrite').objectStore('prefs');
    opening.onsuccess = () => prefs().get('theme').onsuccess = (event) => event.target.result && draw([]);
    app.theme = () => prefs().put('dark', 'theme').onsuccess = () => document.body.className = 'dark';)js"},
};
// clang-format on

TEST_F(AwkwardApps, EveryWorkingToolIsVerifiedAndLeavesNothingBehind) {
  site_.Answer("GET /lazy_module/lazy.js", {.body = "draw([]);", .type = "text/javascript"});
  VerifyBoards(kWorkingBoards, {{"readRequests", {"POST /api/query"}}});
  for (const BoardCase& board : kWorkingBoards)
    EXPECT_EQ(DataOf(board.name), FirstData()) << board.name;

  const auto pass_of = [&](const char* name) {
    return ToolOf(name).at("verifiedAgainst").at("passes").at(0);
  };
  EXPECT_THAT(StringsAt(pass_of("add"), "checks"),
              testing::UnorderedElementsAre("registration", "schema", "annotations", "route",
                                            "invalid-example", "server-error", "valid-example",
                                            "effect", "reload", "ui-change", "cleanup"));
  EXPECT_THAT(StringsAt(pass_of("database"), "checks"), testing::Contains("cleanup"));
  EXPECT_THAT(StringsAt(pass_of("contact"), "unproven"),
              testing::Contains(HasSubstr("expect.shownOn")));
}

}  // namespace
}  // namespace toolsweep
