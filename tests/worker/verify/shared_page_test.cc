#include "tests/worker/verify/notes_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Two client tools on one page, with the buttons "a" and "b".
class TwoTools : public NotesApp {
 protected:
  std::vector<Json> VerifyBoth(const std::string& script) {
    std::vector<Json> tools;
    Json spec = {{"app", app_}};
    for (const char* id : {"a", "b"}) {
      tools.push_back(ToolEntry(fmt::format(
          R"({{"id": "{0}", "mutating": "client", "drive": {{"control": "#{0}", "commit": "click"}}}})",
          id)));
      spec["tools"].push_back({{"tool", tools.back()}});
    }
    site_.ServePage("/", "<button id=a>A</button><button id=b>B</button><p id=out>Nothing</p>" +
                             fmt::format("<script>{}</script>", script) + ExposeScript(tools));
    return verifier_.Run(spec)["results"];
  }
};

TEST_F(TwoTools, ShareOneLoad) {
  EXPECT_THAT(VerifyBoth("a.onclick = b.onclick = (event) => out.append(event.target.id)"),
              ElementsAre(PassesAndCleansUp(), PassesAndCleansUp()));
  EXPECT_EQ(site_.Received("GET /").size(), 1);
}

TEST_F(TwoTools, OneThatTheOtherHasLeftNothingToDoGetsAFreshPage) {
  EXPECT_THAT(
      VerifyBoth("a.onclick = b.onclick = () => out.textContent = localStorage.out = 'Done';"
                 "out.textContent = localStorage.out ?? 'Nothing'"),
      ElementsAre(EndsAs("passed"), EndsAs("passed")));
}

TEST_F(TwoTools, UndoingTheOtherIsNoEffect) {
  EXPECT_THAT(VerifyBoth("a.onclick = () => out.textContent = 'Done';"
                         "b.onclick = () => out.textContent = 'Nothing'"),
              ElementsAre(EndsAs("passed"), FailsAs("no-effect", "")));
}

TEST_F(TwoTools, AWriteOnLeavingIsHeldAgainstTheOneThatCausedIt) {
  EXPECT_THAT(VerifyBoth("a.onclick = b.onclick = (event) => out.append(' by ' + event.target.id);"
                         "onpagehide = () => out.textContent.includes('by b') &&"
                         "  navigator.sendBeacon('/api/notes')"),
              ElementsAre(EndsAs("passed"), FailsAs("undeclared-write", "POST /api/notes")));
  EXPECT_THAT(site_.Received("POST /api/notes"), IsEmpty());
}

TEST_F(TwoTools, APageThatMayNotRegisterToolsIsABlocker) {
  SiteResponse page = HtmlResponse(NotesHtml() + ExposeScript({tool_}));
  page.headers["Permissions-Policy"] = "tools=()";
  site_.Answer("GET /", page);
  const Json job = RunJob();
  EXPECT_EQ(job["blockerDiagnosis"], "no-webmcp");
  EXPECT_THAT(StringAt(job, "blocker"), HasSubstr("Permissions-Policy"));
}

}  // namespace
}  // namespace toolsweep
