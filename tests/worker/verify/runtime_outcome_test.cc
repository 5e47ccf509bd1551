#include "tests/worker/verify/runtime_page.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class RuntimeOutcome : public RuntimePage {
 protected:
  /// The answer of a tool whose button runs `script`.
  Json AnswerAfter(const std::string& script, const std::string& mutating = R"("server")") {
    Load(fmt::format(R"({{"mutating": {}, "drive": {{"control": "#go", "commit": "click"}}}})",
                     mutating),
         fmt::format("<button id=go>Go</button><p id=out></p><p id=alarm role=alert></p>"
                     "<script>const early = fetch; go.onclick = async () => {{ {} }};</script>",
                     script));
    return Call();
  }
};

TEST_F(RuntimeOutcome, WaitsForTheServerAndQuotesWhatThePageAnnounces) {
  const Json answer = AnswerAfter(
      "go.disabled = true; await new Promise((r) => setTimeout(r, 400)); await save(1); "
      "alarm.append('Saved')");
  EXPECT_EQ(
      answer,
      ParseJson(
          R"({"status": "ok", "message": "The server answered 200.", "requests": ["POST /save 200"],
          "notices": ["Saved"]})",
          "expected"));
  EXPECT_EQ(Run("fetch === early && /native/.test(XMLHttpRequest.prototype.send)"), true);
}

TEST_F(RuntimeOutcome, SeesXhrAndAFetchThatWasCapturedEarly) {
  site_.Answer("POST /save", {.status = 500});
  EXPECT_EQ(
      AnswerAfter("const x = new XMLHttpRequest(); x.open('post', '/save'); x.send()")["requests"],
      Json::array({"POST /save 500"}));
  EXPECT_EQ(
      AnswerAfter("(await early('/save', {method: 'POST'})).text(); out.append('Saved')")["status"],
      "failed");
}

TEST_F(RuntimeOutcome, AnErrorInsideHttp200IsAFailure) {
  for (const char* body :
       {R"({"errors":[{"message":"no"}]})", R"({"type":"failure"})", R"([{"error":{}}])"}) {
    site_.Answer("POST /save", {.body = body});
    EXPECT_EQ(AnswerAfter("save(1)")["status"], "failed") << body;
  }
  site_.Answer("POST /save", {.body = R"({"errors":[],"error":null})"});
  EXPECT_EQ(AnswerAfter("save(1)")["status"], "ok");
}

TEST_F(RuntimeOutcome, OneWriteOfTwoIsPartial) {
  EXPECT_EQ(AnswerAfter("save(1); fetch('/missing', {method: 'POST'})")["status"], "partial");
}

TEST_F(RuntimeOutcome, AServerToolIsNeverOkWithoutAWrite) {
  EXPECT_EQ(AnswerAfter("save({query: '{ notes }'}); out.append('Saved')")["status"], "ui_changed");
}

TEST_F(RuntimeOutcome, AClientToolIsOkOnlyIfSomethingChanged) {
  EXPECT_EQ(AnswerAfter("localStorage.theme = 'dark'", R"("client")")["status"], "ok");
  EXPECT_EQ(AnswerAfter("", R"("client")")["status"], "no_effect");
}

TEST_F(RuntimeOutcome, TheAppsOwnValidationIsReported) {
  Load(R"({"drive": {"control": "form", "commit": "submit"}})",
       R"html(<form onsubmit="a.ariaInvalid = true; why.append('Too short');
          return false"><input id=a><p id=why role=alert></p></form>)html");
  const Json answer = Call();
  EXPECT_EQ(answer["status"], "invalid");
  EXPECT_EQ(answer["notices"], Json::array({"Too short"}));
}

TEST_F(RuntimeOutcome, AnswersBeforeANativeFormLeavesThePage) {
  Load(R"({"drive": {"control": "form", "commit": "submit"}})",
       "<form method=post action=/save><button>Go</button></form>");
  EXPECT_EQ(StatusOf(), "navigating");
}

TEST_F(RuntimeOutcome, ADebouncedSearchAnswersWithWhatItShows) {
  Load(
      R"({"mutating": false, "annotations": {"readOnlyHint": true, "untrustedContentHint": true},
          "properties": {"q": {}},
         "drive": {"control": "#q", "commit": "change", "fields": [{"param": "q"}]}})",
      R"html(<input id=q oninput="setTimeout(() => out.append('Found ' + q.value), 300)"><p id=out></p>)html");
  EXPECT_EQ(Call(R"({"q":"tea"})")["shown"], "Page Found tea");
  EXPECT_EQ(StatusOf(R"({"q":"tea"})"), "unchanged");
}

TEST_F(RuntimeOutcome, CallsRunOneAtATimeAndTheToolStaysRegistered) {
  Load(
      R"({"properties": {"a": {}}, "drive": {"control": "#go", "commit": "click",
          "fields": [{"param": "a", "id": "a"}]}})",
      R"html(<input id=a><button id=go onclick="go.disabled = true; setTimeout(() =>
          save(a.value).then(() => go.disabled = false), 100)">Go</button>
       <script>
       const registered = [];
       document.modelContext.registerTool = (tool, {signal}) => registered.push({tool, signal});
       </script>)html");
  EXPECT_EQ(Run("Promise.all(['1', '2'].map((a) => registered[0].tool.execute({a}))).then((all) => "
                "all.map((one) => one.status))"),
            Json::array({"ok", "ok"}));
  EXPECT_EQ(Run("registered[0].tool.execute({a: '3'}, {signal: AbortSignal.abort()}).then((one) => "
                "one.status)"),
            "blocked");
  EXPECT_THAT(Saved(), ElementsAre(R"("1")", R"("2")"));
  EXPECT_EQ(Run("registered.map(({signal}) => signal.aborted)"), Json::array({false}));
}

TEST_F(RuntimeOutcome, FillOnlyLeavesTheLastClickToTheUser) {
  Load(
      R"({"fillOnly": true, "properties": {"a": {}}, "drive": {"control": "form", "commit": "submit",
          "fields": [{"param": "a", "id": "a"}]}})",
      "<form><input id=a><button id=go>Go</button></form>");
  const Json answer = Call(R"({"a":"x"})");
  probe_.Settle();
  EXPECT_EQ(answer["status"], "filled");
  EXPECT_THAT(StringAt(answer, "message"), HasSubstr("Nothing has been sent"));
  EXPECT_EQ(Run("[a.value, document.activeElement.id]"), Json::array({"x", "go"}));
  EXPECT_THAT(Saved(), IsEmpty());
}

}  // namespace
}  // namespace toolsweep
