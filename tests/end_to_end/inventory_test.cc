#include "shards/state_dir.h"
#include "tests/end_to_end/notes_site.h"
#include "tests/testing/sample_manifest.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using Inventory = NotesSite;

TEST_F(Inventory, StopsAtTheGateAndChangesNothingElse) {
  repo_.Write("draft.txt", "mine");
  const std::string output = Sweep({"run"}, 3);
  EXPECT_EQ(PhaseNow(), "gate");
  EXPECT_EQ(State()["tools"].size(), 3);
  EXPECT_EQ(ToolOf("search")["mutating"], false);
  EXPECT_EQ(ToolOf("theme")["mutating"], "client");
  EXPECT_EQ(ToolOf("notes")["mutating"], "server");
  EXPECT_THAT(output, HasSubstr(IdOf(ToolOf("notes"))));
  EXPECT_THAT(output, testing::Not(HasSubstr("\x1b")));
  EXPECT_EQ(State()["pipeline"]["baselineDirty"], Json({"draft.txt"}));
  EXPECT_EQ(StringAt(State()["pipeline"], "baselineSha") + "\n", repo_.Shell("git rev-parse HEAD"));
  EXPECT_EQ(repo_.Shell("git status --porcelain -uall"),
            "?? .webmcpify/manifest.json\n?? draft.txt\n");
  EXPECT_THAT(Sweep({"integrate"}, 2), HasSubstr("too early"));
}

TEST_F(Inventory, StatusWritesNothing) {
  EXPECT_EQ(Json::parse(Sweep({"status", "--json"}))["phase"], "detect");
  EXPECT_FALSE(repo_.Has(".webmcpify"));
}

TEST_F(Inventory, ABackEndAloneIsToldSoAndLeftAsItWas) {
  TempRepo api({{"package.json", R"({"dependencies": {"express": "4"}})"}, {"index.js", ""}});
  const CommandResult result = Toolsweep(api.root(), {"run"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("no web front end"));
  EXPECT_FALSE(api.Has(".webmcpify"));
}

TEST_F(Inventory, BadUsageIsRefused) {
  Sweep({"inventory"});
  const std::string before = repo_.Read(kManifestPath);
  Sweep({"approve", "--server"}, 2);
  Sweep({"approve", IdOf(ToolOf("notes"))}, 2);
  Sweep({"approve", IdOf(ToolOf("notes")), IdOf(ToolOf("theme")), "--note", "both"}, 2);
  Sweep({"reject", IdOf(ToolOf("notes")), "no_such_tool"}, 2);
  Sweep({"inventory", "--workers", "0"}, 2);
  EXPECT_EQ(repo_.Read(kManifestPath), before);
}

TEST_F(Inventory, ResumeMergesLeftoverShardsFirstAndDoesNotRedoTheirAreas) {
  Sweep({"inventory"});
  const std::string area = ToolOf("notes")["area"];
  EditState([](Json& state) {
    state["pipeline"]["phase"] = "inventory";
    state["tools"] = Json::array();
    for (Json& each : state["areas"]) each["status"] = "pending";
  });
  const Json theirs = SampleTool("by_hand", {{"identity", nullptr}, {"status", "approved"}});
  const std::string shard = fmt::format(".webmcpify/areas/{}.tools.json", area);
  repo_.Write(shard, CompactJson({{"webmcpifyShard", 3}, {"area", area}, {"tools", {theirs}}}));
  repo_.Write(".webmcpify/areas/broken.tools.json", "{");

  EXPECT_THAT(Sweep({"run"}, 3), HasSubstr("broken.tools.json as damaged"));
  const Json state = State();
  for (const Json& tool : state["tools"]) EXPECT_EQ(tool["area"] == area, tool["id"] == "by_hand");
  EXPECT_EQ(state["tools"][0]["status"], "discovered");
  EXPECT_FALSE(repo_.Has(shard));
  EXPECT_TRUE(repo_.Has(".webmcpify/areas/broken.tools.json.damaged"));
}

TEST_F(Inventory, AgainAfterIntegrationKeepsTheToolsAndThePhase) {
  Approve({"search", "theme", "notes"}, {"no-commit"});
  Sweep({"integrate"});
  Json before = State();
  Sweep({"inventory"});
  Json after = State();
  for (Json* state : {&before, &after}) {
    for (Json& tool : (*state)["tools"]) tool.erase("source");
  }
  EXPECT_EQ(after["tools"], before["tools"]);
  EXPECT_EQ(after["areas"], before["areas"]);
  EXPECT_EQ(PhaseNow(), "verify");
}

TEST(ExampleInventory, IsTheSameForAnyNumberOfWorkersWithOrWithoutGit) {
  std::vector<Json> results;
  for (const std::string workers : {"1", "4"}) {
    TempRepo copy;
    copy.Shell(fmt::format("tar -C '{}/examples/helpdesk' --exclude node_modules -c . | tar -x",
                           SourceFolder().string()));
    if (workers == "4") copy.CommitAll();
    ASSERT_EQ(Toolsweep(copy.root(), {"inventory", "--workers", workers}).status, 0);
    results.push_back(Json::parse(copy.Read(kManifestPath)));
  }
  EXPECT_GE(results[0]["tools"].size(), 10);
  for (const char* key : {"app", "apps", "areas", "tools", "routeCoverage"}) {
    EXPECT_EQ(results[0][key], results[1][key]) << key;
  }
}

}  // namespace
}  // namespace toolsweep
