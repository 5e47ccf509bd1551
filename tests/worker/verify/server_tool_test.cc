#include <unistd.h>

#include <csignal>

#include "tests/testing/browser_choice.h"
#include "tests/worker/verify/notes_app.h"
#include "worker/browser/browser.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ServerTool : public NotesApp {
 protected:
  Json VerifyTitleForm() {
    return VerifyOn(
        R"html(<form onsubmit="fetch('/api/notes', {method: 'PUT', body: t.value});
          return false"><input id=t></form>
      <script>fetch("/api/notes").then((r) => r.text()).then((text) =>
          { t.value = text.trim(); });</script>)html",
        R"({"properties": {"t": {}}, "examples": {"valid": {"t": "Title"}, "invalid": {"x": 1}},
          "undo": {"kind": "restore"},
        "drive": {"control": "form", "commit": "submit", "fields": [{"param": "t", "id": "t"}]}})");
  }

  Json VerifyStarButton() {
    return VerifyOn(
        R"html(<ul><li>Locked <button data-m disabled>Star</button>
          <li>Pear <button data-m id=b>Star</button></ul><script>
      fetch("/api/notes").then((r) => r.text()).then((text) => { b.ariaPressed = text === "Starred\n"; });
      b.onclick = () => {
        b.ariaPressed = b.ariaPressed !== "true";
        fetch("/api/notes", {method: "PUT", body: b.ariaPressed === "true" ? "Starred" : "First"});
      };</script>)html",
        R"({"properties": {"key": {}}, "examples": {"valid": {"key": "1"}, "invalid": {"x": 1}},
          "undo": {"kind": "repeat"},
        "drive": {"control": "[data-m]", "commit": "click", "row": true}})");
  }

  Json VerifyNativeForm() {
    site_.On("GET /", [this](const SiteRequest&) {
      return HtmlResponse(Notes() + "<form method=post action=/notes><input name=text></form>" +
                          ExposeScript({tool_}));
    });
    return Verify();
  }
};

TEST_F(ServerTool, PassesEveryCheckAndRemovesWhatItCreated) {
  EXPECT_EQ(
      VerifyOnNotes(),
      ParseJson(
          R"({"id": "act", "outcome": "passed", "url": "/", "checks": ["registration", "schema",
    "annotations", "route", "invalid-example", "valid-example", "effect", "server-error", "reload",
    "ui-change", "cleanup"], "unproven": [], "failure": null, "wrote": true, "leftBehind": null})",
          "expected"));
  EXPECT_THAT(site_.Received("POST /api/notes"),
              ElementsAre(testing::MatchesRegex("Test note [a-z]{8}")));
  EXPECT_EQ(Notes(), "First\n");
}

TEST_F(ServerTool, AnInvalidExampleMustBeRefusedAndCannotWrite) {
  tool_.erase("drive");
  site_.ServePage("/", NotesHtml() + RegisterScript(tool_, "await add('empty')"));
  EXPECT_THAT(Verify(), FailsAs("invalid-wrote", "tried to send POST /api/notes"));
  site_.ServePage("/", NotesHtml() + RegisterScript(tool_, "return 'ok'"));
  EXPECT_THAT(Verify(), FailsAs("invalid-accepted", "not refused"));
  EXPECT_THAT(site_.Received("POST /api/notes"), IsEmpty());
}

TEST_F(ServerTool, AnUpdateIsReadBackAndRestored) {
  EXPECT_THAT(VerifyTitleForm(), PassesAndCleansUp());
  EXPECT_EQ(Notes(), "First\n");
  site_.Answer("PUT /api/notes", {.body = "{}"});
  EXPECT_THAT(VerifyTitleForm(), FailsAs("write-not-kept", "after a reload"));
}

TEST_F(ServerTool, AToggleOnALiveRowMustLastAndIsRepeated) {
  EXPECT_THAT(VerifyStarButton(), PassesAndCleansUp());
  EXPECT_THAT(site_.Received("PUT /api/notes"), ElementsAre("Starred", "First"));
  site_.Answer("PUT /api/notes", {.body = "{}"});
  EXPECT_THAT(VerifyStarButton(), FailsAs("write-not-kept", "after a reload"));
}

TEST_F(ServerTool, ANativeFormIsJudgedByThePageThatItLeadsTo) {
  site_.Answer("POST /notes", HtmlResponse("Oops", 500));
  EXPECT_THAT(VerifyNativeForm(), FailsAs("write-refused", "HTTP 500"));
  site_.On("POST /notes", [this](const SiteRequest& request) {
    SetNotes(request.body);
    return RedirectTo("/");
  });
  EXPECT_THAT(VerifyNativeForm(), EndsAs("passed"));
}

TEST_F(ServerTool, CleanupThatDoesNothingFails) {
  site_.Answer("POST /api/delete", {.body = "{}"});
  const Json result = VerifyOnNotes();
  EXPECT_THAT(result, FailsAs("cleanup-failed", "after the undo"));
  EXPECT_THAT(StringAt(result, "leftBehind"), HasSubstr("Test note"));
  app_["resetCommand"] = "true";
  EXPECT_THAT(VerifyOnNotes(), FailsAs("cleanup-failed", "after app.resetCommand"));
}

TEST_F(ServerTool, WithoutItsOwnDeleteControlNoOtherIsPressed) {
  const std::string page =
      R"html(<button onclick="post('/api/delete', 'First')">Delete list</button>
          <script>deletable = false</script>)html";
  const Json result = VerifyOnNotes(page);
  EXPECT_THAT(result, EndsAs("passed"));
  EXPECT_THAT(StringAt(result, "leftBehind"), HasSubstr("Test note"));
  EXPECT_THAT(site_.Received("POST /api/delete"), IsEmpty());

  app_["resetCommand"] = "echo First > notes";
  EXPECT_THAT(VerifyOnNotes(page), PassesAndCleansUp());
}

TEST_F(ServerTool, AProductionWriteRunsOnceWithItsMarker) {
  production_ = true;
  app_["resetCommand"] = "echo Reset > notes";
  const Json result = VerifyOnNotes();
  EXPECT_THAT(result, EndsAs("passed"));
  EXPECT_THAT(site_.Received("POST /api/notes"),
              ElementsAre(HasSubstr("[webmcpify verification]")));
  EXPECT_THAT(Notes(), HasSubstr("[webmcpify verification]"));
  EXPECT_THAT(StringAt(result, "leftBehind"), HasSubstr("[webmcpify verification]"));

  tool_["inputSchema"]["properties"]["text"]["maxLength"] = 20;
  EXPECT_THAT(VerifyOnNotes(), EndsAs("blocked"));
  EXPECT_EQ(site_.Received("POST /api/notes").size(), 1);
}

TEST_F(ServerTool, AFillOnlyToolGetsItsLastClickFromTheVerifierAndMustWaitForIt) {
  site_.ServePage("/", NotesHtml() + ExposeScript({tool_}));
  tool_["fillOnly"] = true;
  EXPECT_THAT(Verify(), FailsAs("fill-only-wrote", "fill-only"));
  EXPECT_THAT(site_.Received("POST /api/notes"), IsEmpty());
  EXPECT_THAT(VerifyOnNotes(), PassesAndCleansUp());
}

TEST_F(ServerTool, ABrowserThatDiesCostsOneToolWhoseWriteIsNotRepeated) {
  const fs::path launcher = folder_.path() / "browser";
  const fs::path pid_file = folder_.path() / "pid";
  PublishFile(launcher, fmt::format("#!/bin/sh\necho $$ > '{}'\nexec '{}' \"$@\"\n",
                                    pid_file.string(), FindBrowser(false).string()));
  fs::permissions(launcher, fs::perms::owner_all);
  const BrowserChoice choice(launcher);
  site_.On("POST /api/notes", [&](const SiteRequest&) {
    killpg(getpgid(std::stoi(ReadFile(pid_file))), SIGKILL);
    return SiteResponse{.body = "{}"};
  });

  const Json result = VerifyOnNotes();
  EXPECT_THAT(result, FailsAs("browser-lost", "the browser has ended"));
  EXPECT_EQ(result["wrote"], true);
  EXPECT_THAT(StringAt(result, "leftBehind"), HasSubstr("Test note"));
  EXPECT_EQ(site_.Received("POST /api/notes").size(), 1);
  EXPECT_THAT(Verify("forbidden"), FailsAs("role-leak", "should not have it"));
}

TEST_F(ServerTool, AnUndeclaredBackEndIsBlockedAndNamed) {
  TestSite back_end;
  back_end.On("POST /notes", [this](const SiteRequest& request) {
    SetNotes(Notes() + request.body + "\n");
    return SiteResponse{.body = "{}", .headers = {{"Access-Control-Allow-Origin", "*"}}};
  });
  const std::string page =
      fmt::format("<script>add = (note) => post('{}/notes', note)</script>", back_end.origin());
  EXPECT_THAT(VerifyOnNotes(page),
              FailsAs("origin-blocked", "kept from reaching " + back_end.origin()));
  EXPECT_THAT(back_end.Received("POST /notes"), IsEmpty());
  app_["backendOrigins"] = Json::array({back_end.origin()});
  EXPECT_THAT(VerifyOnNotes(page), EndsAs("passed"));
}

}  // namespace
}  // namespace toolsweep
