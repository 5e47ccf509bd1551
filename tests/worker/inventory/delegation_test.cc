// Listeners that serve what is inside their element, and the elements that scripts make.
#include "tests/worker/inventory/server_pages.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

TinyApp ListPage(const std::string& script, const std::string& markup = "") {
  return TinyApp(FileMap{{"index.html", R"(<body><ul id="list"></ul>)" + markup +
                                            R"(<script src="app.js"></script></body>)"},
                         {"app.js", script}});
}

constexpr const char* kRowScript = R"(const list = document.getElementById("list");
list.innerHTML = notes.map((note) => `<li data-id="${note.id}"><button class="pin">Pin</button>
  <button class="drop">Drop</button><button class="idle">Idle</button></li>`).join("");
)";

TEST(Delegation, EachBranchOfAListenerIsTheActionOfItsOwnElement) {
  const TinyApp app =
      ListPage(std::string(kRowScript) + R"(list.addEventListener("click", (event) => {
  const row = event.target.closest("li");
  if (!row) return;
  if (event.target.matches(".pin")) fetch("/pins", {method: "POST"});
  else if (event.target.classList.contains("drop")) fetch("/notes/1", {method: "DELETE"});
});)");
  ASSERT_THAT(PageToolsOf(app), ElementsAre("index.html:1 POST /pins (key)",
                                            "index.html:1 DELETE /notes/1 destructive (key)"));
  EXPECT_EQ(app.tools()[0]["source"][1], "app.js:2");
  EXPECT_THAT(StringAt(app.tools()[0]["drive"], "control"), EndsWith("] button.pin"));
}

TEST(Delegation, AHelperIsFollowedToItsSelectorAndHandler) {
  EXPECT_THAT(PageToolsOf(ListPage(std::string(kRowScript) +
                                   R"(function delegate(root, selector, type, handler) {
  root.addEventListener(type, (event) => { if (all(selector, root).includes(event.target)) handler(event); });
}
delegate(list, ".pin", "click", () => fetch("/pins", {method: "POST"}));)")),
              ElementsAre("index.html:1 POST /pins (key)"));
}

TEST(Delegation, JqueryServesTheRowsOfAClientSideTemplate) {
  const std::string rows = R"(<script type="text/x-handlebars-template">{{#each this}}
<li {{#if done}}class="done"{{/if}}><input class="tick" type="checkbox"></li>{{/each}}</script>)";
  const std::string script = R"($("#list").on("change", ".tick", () => $.post("/ticks"));)";
  EXPECT_THAT(PageToolsOf(ListPage(script, rows)), ElementsAre("index.html:1 POST /ticks (key)"));
  EXPECT_THAT(ListPage(ReplaceAll(script, "#list", "#other"), rows).tools(), IsEmpty());
}

TEST(Delegation, ARowIsEditedAfterADoubleClickAndEmptyingItIsNotOffered) {
  const std::string script = R"(const notes = [];
const row = (note) => '<li data-id="' + note.id + '"><label>' + note.text + '</label><input class="edit"></li>';
function removeNote(at) { notes.splice(at, 1); }
$("#list").on("dblclick", "label", (event) => event.target.classList.add("editing"))
  .on("change", ".edit", (event) => {
    const text = event.target.value;
    if (!text) return removeNote(0);
    notes[0].text = text;
    event.detail.callback();
  });)";
  const Json tool = ListPage(script).tool();
  EXPECT_EQ(tool["mutating"], "client");
  EXPECT_EQ(tool["gate"], Json());
  EXPECT_THAT(tool["drive"]["open"][0].get<std::string>(), EndsWith(" li label"));
  EXPECT_EQ(tool["drive"]["doubleClick"], 0);
  // That callback may be the one that sends.
  const TinyApp online = ListPage(script + "const send = () => fetch('/notes');");
  for (const Json& other : online.tools()) EXPECT_EQ(other["mutating"], "server");
  EXPECT_EQ(online.tools().size() + online.Reasons().size(), 2);
}

TEST(Delegation, AControlThatAScriptCreatesIsFoundByItsClass) {
  const std::string script = R"(function addRow(note) {
  const row = document.createElement("li");
  const pin = document.createElement("button");
  pin.textContent = "Pin";
  pin.className = "pin small";
  pin.onclick = () => fetch("/pins", {method: "POST"});
})";
  const Json drive = TinyApp(FileMap{{"rows.js", script}}).tool()["drive"];
  EXPECT_EQ(drive["control"], ".pin.small");
  EXPECT_EQ(drive["row"], true);
  EXPECT_EQ(TinyApp(FileMap{{"rows.js", ReplaceAll(script, "pin.className", "row.className")}})
                .tool()["drive"],
            Json());
}

TEST(Delegation, AlpineSeesTheMembersOfItsData) {
  EXPECT_THAT(PageToolsOf(TinyApp(FileMap{
                  {"index.html",
                   R"(<div x-data="{open: false, send() { fetch('/ping', {method: 'POST'}) }}">
<button @click="send">Ping</button>
<button x-on:click="open = !open">More</button></div>)"}})),
              ElementsAre("index.html:2 POST /ping"));
}

}  // namespace
}  // namespace toolsweep
