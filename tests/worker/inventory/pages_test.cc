#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Pages, ANativeFormIsAWriteByPostAndAReadByGet) {
  const TinyApp app(FileMap{{"index.html", R"(
    <form action="/find"><input name="q" aria-label="Search recipes"><button>Search</button></form>
    <FORM METHOD="POST" action="/recipes"><label for=t>Title</label><input id=t name=title required maxlength=40>
      <input type=radio name=diet value=vegan><input type=radio name=diet value=any>
      <input type=number name=serves min=2><input type=submit value="Add recipe"></FORM>
    <!-- <form method="post" action="/old"></form> -->
    <form method="dialog"><button>Close</button></form>)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("search_recipes read", "add_recipe server"));
  EXPECT_EQ(app.tools()[1]["inputSchema"]["properties"], Json::parse(R"({
    "title": {"type": "string", "description": "Title", "minLength": 1, "maxLength": 40},
    "diet": {"type": "string", "description": "Diet", "enum": ["vegan", "any"]},
    "serves": {"type": "number", "description": "Serves", "minimum": 2}})"));
  EXPECT_THAT(app.marked().at("index.html"), HasSubstr("<FORM data-mcp-add-recipe-"));
}

TEST(Pages, AHandlerAttributeReachesTheGlobalsOfLinkedScripts) {
  const TinyApp app(FileMap{
      {"site/index.html", R"html(<input id="note" placeholder="Note"><input id="unused">
    <button onclick="saveNote()">Save note</button><script src="/js/api.js?v=2"></script>
    <script>function saveNote() { send('PUT', document.getElementById('note').value) }</script>)html"},
      {"site/js/api.js", "function send(method, body) { fetch('/note', { method, body }) }"}});
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("PUT /note"));
  EXPECT_EQ(app.tool()["drive"]["fields"],
            Json::parse(R"([{"param": "note", "id": "note", "placeholder": "Note"}])"));
}

TEST(Pages, ListenersAreTiedToTheElementsThatTheySelect) {
  const TinyApp app(FileMap{
      {"index.html",
       R"(<nav><button class="go big">Like post</button></nav><button class="go">Other</button>
    <input id="task"><button data-x="wipe">Tidy up</button><script type="module" src="main.js"></script>)"},
      {"main.js", "import './wire.js';"},
      {"wire.js", R"(
    document.querySelectorAll('nav .go').forEach((b) => b.addEventListener('click', () => fetch('/likes', { method: 'POST' })));
    const task = document.querySelector('#task');
    task.onkeyup = (e) => { if (e.keyCode === 13) addTask() };
    function addTask() { localStorage.tasks = task.value }
    document.addEventListener('click', (e) => { if (e.target.closest('[data-x="wipe"]')) fetch('/all', { method: 'DELETE' }) });
    document.getElementById('absent').addEventListener('click', addTask);)"}});
  EXPECT_THAT(app.Summaries(),
              ElementsAre("like_post server", "add_task client", "delete_all server destructive"));
  EXPECT_EQ(app.tools()[1]["drive"]["commit"], "enter");
}

TEST(Pages, ChangingAListThatOutlivesTheHandlerIsALocalWrite) {
  const TinyApp app(FileMap{
      {"a.html",
       R"html(<button onclick="addTask()">Add task</button><button onclick="draw()">Draw</button>
    <script>const tasks = []; function addTask() { tasks.push(1) }
      function draw() { const lines = []; lines.push(1) }</script>)html"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("add_task client"));
}

TEST(Pages, AnElementThatAScriptCreatesIsListedButNotWired) {
  const TinyApp app(FileMap{{"list.js", R"(function row(id) {
      const button = document.createElement('button');
      button.textContent = 'Archive note';
      button.addEventListener('click', () => fetch(`/notes/${id}`, { method: 'PATCH' }));
    })"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("archive_note server"));
  EXPECT_EQ(app.tool()["unwired"], "a script creates the element");
}

TEST(Pages, AScriptThatOnlyValidatesLeavesTheNativeSubmission) {
  const auto app_with = [](const std::string& code) {
    return TinyApp(
        FileMap{{"a.html", "<form method=post action=/orders onsubmit='" + code + "'></form>"}});
  };
  EXPECT_THAT(EffectsOfTool(app_with("localStorage.last = 1")),
              ElementsAre("POST /orders", "storage"));
  EXPECT_THAT(EffectsOfTool(app_with("if (!this.checkValidity()) event.preventDefault()")),
              ElementsAre("POST /orders"));
  EXPECT_THAT(EffectsOfTool(app_with("event.preventDefault(); localStorage.last = 1")),
              ElementsAre("storage"));
}

TEST(Pages, AListenerThatAHelperAddsAtStartUpIsFound) {
  const TinyApp app(FileMap{
      {"index.html", R"(<button class="a">Pin note</button><button class="b">Nothing</button>
    <script src="view.js"></script><script>new app.View().bind('pin', () => fetch('/pin', { method: 'PUT' }))</script>)"},
      {"view.js", R"((function (window) {
      function on(target, type, handler) { target.addEventListener(type, handler) }
      function View() { this.pin = document.querySelector('.a'); this.other = document.querySelector('.b') }
      View.prototype.bind = function (name, handler) {
        if (name === 'pin') on(this.pin, 'click', () => handler()); else on(this.other, 'click', handler);
      };
      window.app = window.app || {};
      window.app.View = View;
    })(window);)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("pin_note server"));
}

}  // namespace
}  // namespace toolsweep
