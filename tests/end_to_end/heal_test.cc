#include <re2/re2.h>

#include <csignal>

#include "support/text.h"
#include "tests/end_to_end/quirky_site.h"

namespace toolsweep {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Heal = QuirkySite;

TEST_F(Heal, TheLadderRepairsEachKindAndTheRepairsLast) {
  AddButtonPage("glow", kDropMarkers);
  AddFormPage("memo",
              "const box = document.createElement('details');"
              "box.innerHTML = '<summary>Compose</summary>'; form.before(box); box.append(form);");
  AddFormPage("idea",
              "form.querySelector('input').name = 'entry_text';"
              "form.querySelector('label').firstChild.data = 'Your entry';");
  AddFormPage("quote",
              "form.insertAdjacentHTML('afterbegin', '<button type=submit>Preview</button>');"
              "form.firstChild.onclick = () => false;");
  AddButtonPage("shade",
                "let due; addEventListener('click', (event) => { if (due) return;"
                "event.stopPropagation();"
                "setTimeout(() => { due = true; button.click(); due = false; }, 2500); }, true);");
  AddButtonPage("night", "button.hidden = !document.cookie.includes('session=');");
  ApprovePages({"commit-per-batch"});
  const Json cookie = {{"name", "session"}, {"value", "1"}, {"domain", "127.0.0.1"}, {"path", "/"}};
  repo_.Write(".webmcpify/member.json", CompactJson({{"cookies", Json::array({cookie})}}));
  SetApp("authFixtures", {{"member", {{"login", {{"storageState", ".webmcpify/member.json"}}}}}});
  const std::string baseline(Trim(repo_.Shell("git rev-parse HEAD")));

  EXPECT_THAT(Sweep({"run"}), HasSubstr(" 0 flagged"));
  const std::map<std::string, std::string> kinds = {{"glow", "anchor"},  {"memo", "opening"},
                                                    {"idea", "field"},   {"quote", "submit"},
                                                    {"shade", "settle"}, {"night", "session"}};
  std::vector<std::string> removal = {"remove"};
  for (const auto& [page, kind] : kinds) {
    EXPECT_EQ(ToolOf(page)["status"], "verified") << page;
    EXPECT_EQ(ToolOf(page)["attempts"], 1) << page;
    EXPECT_THAT(RepairsOf(page), ElementsAre(kind + " kept"));
    removal.push_back(IdOf(ToolOf(page)));
  }
  EXPECT_EQ(writes_received_, 6) << "each form once when healed, and once more with all others";
  EXPECT_TRUE(RE2::PartialMatch("https://example.test/glow.html?a=1",
                                StringAt(ToolOf("glow")["drive"], "page")));
  EXPECT_FALSE(RE2::PartialMatch("https://example.test/night.html",
                                 StringAt(ToolOf("glow")["drive"], "page")));
  EXPECT_THAT(repo_.Shell("git log -1 --format=%s"), HasSubstr("fix(webmcp): repair "));
  EXPECT_EQ(repo_.Shell("git status --porcelain -uno"), "");

  const Json healed = State()["tools"];
  Sweep({"inventory"});
  Sweep({"run"});
  for (std::size_t i = 0; i < healed.size(); ++i) {
    for (const char* key : {"status", "drive", "auth", "repairs", "verifiedAgainst"}) {
      EXPECT_EQ(Member(State()["tools"][i], key), Member(healed[i], key)) << key;
    }
  }
  EXPECT_EQ(writes_received_, 6);
  Sweep(removal);
  EXPECT_EQ(repo_.Shell("git diff " + baseline), "");
}

TEST_F(Heal, AMarkerThatSomeoneDeletedIsPutBack) {
  AddButtonPage("glow", "");
  ApprovePages();
  Sweep({"integrate"});
  const std::string integrated = repo_.Read("glow.html");
  std::string damaged = integrated;
  ASSERT_TRUE(RE2::Replace(&damaged, R"( data-mcp-[\w-]+)", ""));
  repo_.Write("glow.html", damaged);
  Sweep({"run"});
  EXPECT_THAT(RepairsOf("glow"), ElementsAre("restore kept"));
  EXPECT_EQ(repo_.Read("glow.html"), integrated);
}

TEST_F(Heal, NoRepairLeadsToAGatedActionAndOneThatFailsIsUndone) {
  // The only button left with the tool's name is the one that deletes.
  AddButtonPage("glow", "button.remove(); wipe.textContent = 'Toggle glow';");
  // The anchor is right, but the server then refuses the write.
  AddFormPage("memo", kDropMarkers);
  ApprovePages();
  on_write_ = [] { return 500; };
  const Json drive = ToolOf("memo")["drive"];
  EXPECT_THAT(Sweep({"run"}, 1), HasSubstr(" 0 flagged"));

  EXPECT_EQ(ToolOf("glow")["status"], "skipped");
  EXPECT_THAT(RepairsOf("glow"), Each("patience undone"));
  EXPECT_EQ(ToolOf("memo")["attempts"], 3);
  EXPECT_THAT(RepairsOf("memo"), ElementsAre("anchor undone", "retry undone", "retry undone"));
  EXPECT_EQ(ToolOf("memo")["drive"], drive);
  EXPECT_THAT(repo_.Shell("cat webmcp/tools/*"), Not(HasSubstr("\"page\"")));

  const Json evidence = ToolOf("memo")["failure"]["evidence"];
  EXPECT_THAT(repo_.Read(StringAt(evidence, "screenshot")), testing::StartsWith("\x89PNG"));
  EXPECT_THAT(repo_.Read(StringAt(evidence, "requests")), HasSubstr("/api/notes 500"));
  EXPECT_THAT(repo_.Read(".webmcpify/junit.xml"), HasSubstr("<failure type=\"write-refused\""));
}

TEST_F(Heal, ACrashWhileARepairIsBuiltLosesNothing) {
  AddButtonPage("glow", kDropMarkers);
  ApprovePages({"commit-per-batch"});
  SetApp("buildCommand",
         "if grep -qr '\"page\"' webmcp/tools && mkdir .webmcpify/building; then sleep 600; fi");
  {
    Child run(ToolsweepCommand(repo_.root(), {"run"}));
    while (!repo_.Has(".webmcpify/building")) ASSERT_FALSE(run.Wait(std::chrono::milliseconds(50)));
    kill(run.pid(), SIGKILL);
  }
  EXPECT_FALSE(ToolOf("glow")["drive"].contains("page"));
  EXPECT_THAT(Sweep({"run"}), HasSubstr(" 0 flagged"));
  EXPECT_THAT(RepairsOf("glow"), ElementsAre("anchor kept"));
  EXPECT_EQ(repo_.Shell("git status --porcelain -uno"), "");
}

}  // namespace
}  // namespace toolsweep
