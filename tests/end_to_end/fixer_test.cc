#include "support/text.h"
#include "tests/end_to_end/quirky_site.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Its button has neither its marker nor its name, so the ladder has nothing to go by.
class Fixer : public QuirkySite {
 protected:
  Fixer() {
    AddButtonPage("glow",
                  "const twin = document.createElement('button'); twin.className = 'twin';"
                  "twin.textContent = 'Lamp'; twin.onclick = () => button.click();"
                  "button.hidden = true; button.after(twin);");
    ApprovePages();
  }

  /// A command that runs one of `steps` for each attempt, with `tool` as its entry in the copy.
  std::string Script(const std::vector<std::string>& steps) const {
    elsewhere_.Write("fixer.cjs", fmt::format(R"(
const fs = require("fs");
const diagnosis = JSON.parse(fs.readFileSync(0, "utf8"));
fs.writeFileSync(`${{__dirname}}/${{diagnosis.attempt}}.json`, JSON.stringify(diagnosis));
const manifest = JSON.parse(fs.readFileSync(".webmcpify/manifest.json", "utf8"));
const tool = manifest.tools.find(({{ id }}) => id === diagnosis.tool.id);
eval({}[diagnosis.attempt - 1]);
fs.writeFileSync(".webmcpify/manifest.json", JSON.stringify(manifest));
)",
                                              CompactJson(steps)));
    return "node " + ShellWord((elsewhere_.root() / "fixer.cjs").string());
  }

  TempRepo elsewhere_;
};

TEST_F(Fixer, OnlyAChangeWithinTheToolsIntegrationThatTakesItsActionIsKept) {
  const std::string fixer =
      Script({"tool.drive.control = '.twin'; fs.appendFileSync('index.html', 'mine')",
              "tool.drive.control = '.wipe'", "tool.drive.control = '.twin'"});
  EXPECT_THAT(Sweep({"run", "--fixer", fixer}), HasSubstr(" 0 flagged"));
  EXPECT_EQ(ToolOf("glow")["status"], "verified");
  EXPECT_THAT(RepairsOf("glow"), ElementsAre("fixer refused", "fixer refused", "fixer kept"));
  EXPECT_THAT(repo_.Read("index.html"), Not(HasSubstr("mine")));
  EXPECT_TRUE(ToolOf("glow")["drive"].contains("page"));

  const Json told = Json::parse(elsewhere_.Read("3.json"));
  EXPECT_EQ(told["failure"]["diagnosis"], "control-hidden");
  EXPECT_THAT(StringAt(told["earlierAttempts"][0], "what"), HasSubstr("it changed index.html"));
  EXPECT_THAT(StringAt(told["earlierAttempts"][1], "what"),
              HasSubstr("reaches the control of delete"));
}

TEST_F(Fixer, AChangeOfContractGoesBackToTheGate) {
  Sweep({"run", "--fixer", Script({"tool.description = 'Lights the lamp.'"})}, 3);
  EXPECT_EQ(PhaseNow(), "gate");
  EXPECT_EQ(ToolOf("glow")["status"], "discovered");
  EXPECT_EQ(ToolOf("glow")["description"], "Lights the lamp.");
  EXPECT_EQ(ToolOf("glow")["contractRevision"], 2);
  EXPECT_EQ(repo_.Shell("git status --porcelain -uno"), "");
}

TEST_F(Fixer, OneThatCannotBeRunCostsNoAttempt) {
  EXPECT_THAT(Sweep({"run", "--fixer", "./no-such-fixer"}, 2), HasSubstr("cannot be run"));
  EXPECT_EQ(ToolOf("glow")["status"], "failed");
  EXPECT_EQ(ToolOf("glow")["attempts"], 0);
}

using FixerWithMarkers = QuirkySite;

TEST_F(FixerWithMarkers, AMarkerThatItMovesIsAuditedAndRemovedWithTheTool) {
  AddButtonPage("glow",
                "const twin = document.querySelector('b'); button.hidden = true;"
                "twin.onclick = () => button.click();");
  repo_.Write("glow.html", ReplaceAll(repo_.Read("glow.html"), "<body>", "<body>\n<b>Lamp</b>"));
  ApprovePages();
  const std::string move = R"(marker=$(grep -o ' data-mcp-[a-z0-9-]*' glow.html | head -1)
sed -i "s/$marker//; s/<b>/<b$marker>/" glow.html)";
  EXPECT_THAT(Sweep({"run", "--fixer", move}), HasSubstr(" 0 flagged"));
  EXPECT_THAT(RepairsOf("glow"), ElementsAre("fixer kept"));
  EXPECT_THAT(repo_.Read("glow.html"), HasSubstr("<b data-mcp-"));
  Sweep({"remove", IdOf(ToolOf("glow"))});
  EXPECT_EQ(repo_.Shell("git status --porcelain -uno"), "");
}

}  // namespace
}  // namespace toolsweep
