#include <fmt/format.h>

#include "tests/worker/verify/notes_app.h"

namespace toolsweep {
namespace {

using testing::IsEmpty;

constexpr const char* kFilterTool = R"({"mutating": false, "properties": {"s": {}},
  "examples": {"valid": {"s": "*"}, "invalid": {"x": 1}},
  "drive": {"control": "#s", "commit": "change", "fields": [{"param": "s"}]}})";

class HarmlessTool : public NotesApp {
 protected:
  /// A select that runs `script` when it changes, beside a clock.
  Json VerifyFilter(const std::string& script) {
    return VerifyOn(
        fmt::format(
            R"html(<select id=s><option>All<option>Open</select><p id=out>0 shown</p><p id=clock>0</p>
      <script>s.onchange = async () => {{ {} }}; setInterval(() => clock.textContent++, 900);</script>)html",
            script),
        kFilterTool);
  }

  Json VerifyThemeButton(const std::string& script) {
    return VerifyOn(fmt::format(R"html(<button id=b>Theme</button><script>
      document.body.className = localStorage.theme ?? ""; b.onclick = () => {{ {} }};</script>)html",
                                script),
                    R"({"mutating": "client", "drive": {"control": "#b", "commit": "click"}})");
  }
};

TEST_F(HarmlessTool, AReadPassesByWhatItShows) {
  EXPECT_THAT(VerifyFilter("out.textContent = '2 shown'"), EndsAs("passed"));
}

TEST_F(HarmlessTool, ALiveOptionIsNotTheOneThatAnAriaSelectAlreadyShows) {
  const std::string page =
      R"html(<button id=s role=combobox onclick="list.hidden = false">Everything</button>
    <ul id=list hidden onkeydown="list.hidden = true">
          <li role=option data-value=all aria-selected=true>Everything
    <li role=option data-value=open onclick="list.hidden = true; s.after('Open notes')">Still open</ul>)html";
  EXPECT_THAT(VerifyOn(page, kFilterTool), EndsAs("passed"));
}

TEST_F(HarmlessTool, ATickingClockIsNoEffect) {
  EXPECT_THAT(VerifyFilter(""), FailsAs("no-effect", "the same as before"));
}

TEST_F(HarmlessTool, AReadThatWritesIsBlockedAndFails) {
  const Json result =
      VerifyFilter("out.append('Open'); fetch('/api/notes', {method: 'POST', body: 'x'})");
  EXPECT_THAT(result, FailsAs("undeclared-write", "read-only but tried to send POST /api/notes"));
  EXPECT_EQ(result["wrote"], false);
  EXPECT_THAT(site_.Received("POST /api/notes"), IsEmpty());
}

TEST_F(HarmlessTool, AGraphQlQueryIsNoWrite) {
  site_.Answer("POST /graphql", {.body = "{}"});
  EXPECT_THAT(
      VerifyFilter(
          R"(await fetch('/graphql', {method: 'POST', body: '{"query":"{ open }"}'}); out.append('Open'))"),
      EndsAs("passed"));
}

TEST_F(HarmlessTool, AnErrorMessageIsNoResult) {
  tool_ = ToolEntry(R"({"mutating": false, "examples": {"valid": {}, "invalid": null}})");
  site_.ServePage(
      "/",
      "Page" + RegisterScript(
                   tool_, "await fetch('/missing'); document.body.append('Sorry'); return 'ok'"));
  EXPECT_THAT(Verify(), FailsAs("read-failed", "HTTP 404"));
}

TEST_F(HarmlessTool, AClientPreferenceIsSeenAndPutBack) {
  // The second run would change nothing if the first had been left in place.
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(VerifyThemeButton("document.body.className = localStorage.theme = 'dark'"),
                PassesAndCleansUp());
  }
}

TEST_F(HarmlessTool, AClientToolMustChangeSomethingAndSendNothing) {
  EXPECT_THAT(VerifyThemeButton("localStorage.theme = 'dark'; navigator.sendBeacon('/api/notes')"),
              FailsAs("undeclared-write", "client-only"));
  EXPECT_THAT(site_.Received("POST /api/notes"), IsEmpty());
  tool_.erase("drive");
  site_.ServePage("/", "Page" + RegisterScript(tool_, "return input.unknown ? 'no' : 'ok'"));
  EXPECT_THAT(Verify(), FailsAs("no-effect", "neither"));
}

TEST_F(HarmlessTool, AWriteThatComesAfterTheAnswerIsCaughtToo) {
  EXPECT_THAT(VerifyThemeButton("localStorage.theme = 'dark'; setTimeout(() => fetch('/api/notes', "
                                "{method: 'PUT'}), 800)"),
              FailsAs("undeclared-write", "PUT /api/notes"));
  EXPECT_THAT(site_.Received("PUT /api/notes"), IsEmpty());
}

TEST_F(HarmlessTool, AnAppThatPostsAsItLoadsCanStillLoadForCleanup) {
  site_.Answer("POST /refresh", {.body = "{}"});
  const std::string page = R"(<button id=b>Theme</button><script>
    fetch("/refresh", {method: "POST"});
    document.body.className = localStorage.theme ?? "";
    b.onclick = () => { document.body.className = localStorage.theme = "dark"; };</script>)";
  EXPECT_THAT(VerifyOn(page, R"({"mutating": "client", "drive": {"control": "#b",
          "commit": "click"}})"),
              PassesAndCleansUp());
  EXPECT_EQ(site_.Received("POST /refresh").size(), site_.Received("GET /").size());
}

TEST_F(HarmlessTool, DriftInSchemaOrAnnotationsFailsBeforeAnythingRuns) {
  site_.ServePage("/", NotesHtml() + ExposeScript({tool_}));
  tool_["annotations"]["consequentialHint"] = true;
  EXPECT_THAT(Verify(), FailsAs("annotation-drift", "consequentialHint"));
  tool_["inputSchema"]["properties"]["text"]["maxLength"] = 5;
  EXPECT_THAT(Verify(), FailsAs("schema-drift", "/properties/text/maxLength"));
  EXPECT_THAT(site_.Received("POST /api/notes"), IsEmpty());
}

TEST_F(HarmlessTool, ACheckboxOutsideAFormShowsStateUnlessTheAppRefusesTheClick) {
  const char* const tool =
      R"({"mutating": "client", "drive": {"control": "#c", "commit": "click"}})";
  EXPECT_THAT(VerifyOn("<input id=c type=checkbox>", tool), EndsAs("passed"));
  EXPECT_THAT(VerifyOn("<input id=c type=checkbox onclick='return false'>", tool),
              FailsAs("no-effect", "no_effect"));
}

TEST_F(HarmlessTool, TheRowThatIsAlreadyChosenIsNotTheExample) {
  EXPECT_THAT(VerifyOn(R"html(<ul><li><button aria-pressed=true>All</button>
      <li><button onclick="this.after('2 open notes')">Open</button></ul>)html",
                       R"({"mutating": false, "properties": {"key": {}},
      "examples": {"valid": {"key": "1"}, "invalid": {"x": 1}},
      "drive": {"control": "li button", "commit": "click", "row": true}})"),
              EndsAs("passed"));
}

TEST_F(HarmlessTool, AButtonMayBeDisabledUntilItsFieldIsFilled) {
  const std::string page = R"html( oninput="b.disabled = !this.value">
    <button id=b disabled onclick="this.after(t.value)">Add</button>)html";
  EXPECT_THAT(VerifyOn("<input id=t" + page, R"({"mutating": "client", "properties": {"t": {}},
      "examples": {"valid": {"t": "Milk"}, "invalid": {"x": 1}},
      "drive": {"control": "#b", "commit": "click", "fields": [{"param": "t", "id": "t"}]}})"),
              EndsAs("passed"));
  site_.ServePage("/", "<input id=t disabled" + page + ExposeScript({tool_}));
  EXPECT_THAT(Verify("optional"), EndsAs("absent"));
}

TEST_F(HarmlessTool, AnEmptyListGetsAnEntryFromTheToolThatAddsOne) {
  const Json add = ToolEntry(R"({"id": "add", "mutating": "client", "undo": {"kind": "remove"},
    "drive": {"control": "#add", "commit": "click"}})");
  const Json tick = ToolEntry(R"({"id": "tick", "mutating": "client", "properties": {"key": {}},
    "examples": {"valid": {"key": "1"}, "invalid": {"x": 1}},
    "drive": {"control": "li input", "commit": "click", "row": true}})");
  const std::string page = R"html(<button id=add>Add</button><ul id=list></ul><script>
    const show = () => list.innerHTML = localStorage.rows ?? "";
    add.onclick = () => { localStorage.rows = "<li>Milk <input type=checkbox>"; show(); };
    list.onchange = () => list.className = "done";
    show();</script>)html";
  site_.ServePage("/", page + ExposeScript({add, tick}));
  const auto verify = [&](const std::vector<Json>& tools) {
    Json spec = {{"app", app_}};
    for (const Json& tool : tools)
      spec["tools"].push_back({{"tool", tool}, {"presence", "optional"}});
    return verifier_.Run(spec)["results"][0];
  };
  EXPECT_THAT(verify({tick, add}), EndsAs("passed"));
  // The entry has gone again, and a tool that writes to a server is never used to make one.
  Json writer = add;
  writer["mutating"] = "server";
  EXPECT_THAT(verify({tick, writer}), EndsAs("absent"));
}

TEST_F(HarmlessTool, AMarkerThatDoesNotReachThePageIsNamed) {
  tool_["drive"]["control"] = "[data-mcp-lost]";
  EXPECT_THAT(VerifyOnNotes(), FailsAs("control-missing", "no element matches [data-mcp-lost]"));
}

}  // namespace
}  // namespace toolsweep
