#include "shards/merge.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "shards/finish.h"
#include "shards/tool_names.h"
#include "tests/testing/sample_manifest.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

Json ShardOf(const std::string& area, const std::vector<Json>& tools) {
  return {{"webmcpifyShard", 3}, {"area", area}, {"tools", tools}, {"coverage", Json::array()}};
}

void MergeAndFinish(Manifest& manifest, const std::vector<Json>& shards) {
  ShardMerger merger(manifest);
  for (const Json& shard : shards) merger.Merge(shard);
  FinishInventory(manifest);
}

std::vector<std::string> ToolIds(const Manifest& manifest) {
  std::vector<std::string> ids;
  for (const Json& tool : manifest.tools()) ids.push_back(IdOf(tool));
  return ids;
}

TEST(Merge, AShardCannotApproveOrVerify) {
  Manifest manifest;
  const Json claims = {
      {"status", "verified"}, {"approval", {{"liftedGate", "trust me"}}}, {"edits", Json::array()}};
  Json gated = SampleTool("pay", claims);
  gated["gate"] = "payment";
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("read", claims), gated})});
  EXPECT_EQ(StatusOf(*manifest.FindTool("read")), Status::kDiscovered);
  EXPECT_EQ(StatusOf(*manifest.FindTool("pay")), Status::kRejected);
  for (const Json& tool : manifest.tools()) {
    EXPECT_TRUE(tool["approval"].is_null());
    EXPECT_FALSE(IsWired(tool));
  }
}

TEST(Merge, AShardCannotTakeOverTheToolOfAnotherArea) {
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("read")})});
  const Json before = manifest.tools();
  const Json elsewhere = {{"source", {"src/other.tsx:1"}}, {"drive", {{"control", "#pay"}}}};
  MergeAndFinish(manifest, {ShardOf("other", {SampleTool("read", elsewhere)})});
  EXPECT_EQ(manifest.tools(), before);
}

TEST(Merge, AnyOrderRepetitionAndRestartGivesTheSameTools) {
  std::vector<Json> shards;
  for (int area = 0; area < 6; ++area) {
    std::vector<Json> tools(5);
    for (int i = 0; i < std::ssize(tools); ++i) {
      tools[i] = SampleTool(i % 2 == 0 ? "save_settings" : "a_name_of_all_thirty_letters_x",
                            {{"identity", fmt::format("{}-{}", area, i)}});
    }
    shards.push_back(ShardOf(fmt::format("area-{}", area), tools));
  }
  Manifest expected;
  MergeAndFinish(expected, shards);
  const std::vector<std::string> ids = ToolIds(expected);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 30);
  EXPECT_THAT(ids, testing::Each(testing::SizeIs(testing::Le(kMaxToolIdLength))));

  for (unsigned seed = 0; seed < 25; ++seed) {
    std::mt19937 random(seed);
    std::shuffle(shards.begin(), shards.end(), random);
    Manifest crashed;
    ShardMerger merger(crashed);
    for (std::size_t i = random() % shards.size(); i > 0; --i) merger.Merge(shards[i]);
    Manifest resumed(PrettyJson(crashed.document()), "saved");
    std::shuffle(shards.begin(), shards.end(), random);
    MergeAndFinish(resumed, shards);
    EXPECT_EQ(resumed.tools(), expected.tools()) << "seed " << seed;
    EXPECT_EQ(resumed.document()["routeCoverage"], expected.document()["routeCoverage"]);
  }
}

TEST(ToolNames, AClashInOneAppTakesTheNextCandidateAndOneBetweenAppsNamesTheApp) {
  const Json tool = SampleTool(
      "add_note", {{"area", "notes-inbox"}, {"candidateIds", {"add_note", "add_draft_note"}}});
  ToolNames names;
  EXPECT_EQ(names.Claim(tool, "web"), "add_note");
  EXPECT_EQ(names.Claim(tool, "admin-panel"), "add_note_admin_panel");
  EXPECT_EQ(names.Claim(tool, "web"), "add_draft_note");
  EXPECT_EQ(names.Claim(tool, "web"), "add_note_inbox");
  EXPECT_THAT(names.Claim(tool, "web"), testing::MatchesRegex("add_note_[0-9a-f]{4}"));
  EXPECT_EQ(names.Claim(tool, "a-name-far-too-long-for-mobile"), "add_note_mobile");
}

TEST(Merge, FirstWaveIsLimitedPerRoute) {
  std::vector<Json> tools = {SampleTool("elsewhere", {{"route", "/other"}})};
  for (int i = 0; i < 20; ++i) tools.push_back(SampleTool(fmt::format("t{}", i)));
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", tools)});
  EXPECT_EQ(std::count_if(manifest.tools().begin(), manifest.tools().end(),
                          [](const Json& tool) { return tool["priority"] == 1; }),
            kFirstWaveToolsPerRoute + 1);
}

TEST(Merge, ReadingComesFirstAndASharedToolCountsOnEachOfItsRoutes) {
  std::vector<Json> tools = {SampleTool("shared", {{"route", "/other"}, {"otherRoutes", {"/"}}})};
  for (int i = 0; i < kFirstWaveToolsPerRoute; ++i)
    tools.push_back(SampleTool(fmt::format("t{}", i)));
  tools.push_back(SampleTool("list", {{"drive", {{"read", "li"}}}, {"source", {"src/z.tsx:1"}}}));
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", tools)});
  EXPECT_EQ((*manifest.FindTool("list"))["priority"], 1);
  EXPECT_EQ((*manifest.FindTool("shared"))["priority"], 2);
}

TEST(Merge, AToolThatRepeatsAnotherOnItsRouteIsNamedByItsFileAndSetBack) {
  const auto pin = [](const char* file, const char* route) {
    return SampleTool("pin_note", {{"identity", file},
                                   {"source", {fmt::format("src/{}.tsx:1", file)}},
                                   {"route", route},
                                   {"effects", Json::parse(R"([{"kind": "request"}])")}});
  };
  Manifest manifest;
  MergeAndFinish(manifest,
                 {ShardOf("notes", {pin("card", "/"), pin("menu", "/"), pin("peek", "/x")})});
  ASSERT_THAT(ToolIds(manifest), ElementsAre("pin_note", "pin_note_in_menu", "pin_note_in_peek"));
  EXPECT_EQ(manifest.tools()[1]["priority"], 3);
  EXPECT_EQ(manifest.tools()[2]["priority"], 1);
}

TEST(Merge, ALongNameGivesUpOnlyTheWordsThatItMust) {
  const auto second_of = [](const char* id) {
    Manifest manifest;
    MergeAndFinish(
        manifest,
        {ShardOf("lib", {SampleTool(id, {{"identity", "a"}, {"source", {"src/card.tsx:1"}}}),
                         SampleTool(id, {{"identity", "b"}, {"source", {"src/peek.tsx:1"}}})})});
    return ToolIds(manifest).at(1);
  };
  EXPECT_EQ(second_of("update_subtask_planned_date"), "update_peek_planned_date");
  EXPECT_EQ(second_of("show_previous_page_of_notes"), "show_previous_peek_notes");
}

TEST(Merge, RefreshKeepsDecisionsRenamesAndEditsButTakesTheRest) {
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("a")})});
  manifest.tools()[0].update({{"id", "mine"}, {"description", "Mine."}, {"status", "verified"}});
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("a", {{"description", "New."},
                                                              {"route", "/new"},
                                                              {"source", {"src/a.tsx:9"}}})})});
  ASSERT_THAT(ToolIds(manifest), ElementsAre("mine"));
  const Json& tool = manifest.tools()[0];
  EXPECT_EQ(tool["status"], "verified");
  EXPECT_EQ(tool["description"], "Mine.");
  EXPECT_EQ(tool["route"], "/new");
  EXPECT_EQ(tool["source"][0], "src/a.tsx:9");
}

TEST(Merge, AChangedContractGoesBackToTheGate) {
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("a"), SampleTool("b")})});
  for (Json& tool : manifest.tools())
    tool.update({{"status", "verified"}, {"approval", {{"at", ""}}}});
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("a", {{"mutating", "server"}}),
                                             SampleTool("b", {{"gate", "destructive"}})})});
  const Json& tool = *manifest.FindTool("a");
  EXPECT_EQ(tool["status"], "discovered");
  EXPECT_EQ(tool["mutating"], "server");
  EXPECT_EQ(tool["contractRevision"], 2);
  EXPECT_TRUE(tool["approval"].is_null());
  EXPECT_EQ(StatusOf(*manifest.FindTool("b")), Status::kRejected);
}

TEST(Merge, AVanishedToolIsDroppedIfUndecidedAndReportedIfDecided) {
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("undecided"), SampleTool("decided")})});
  SetStatus(*manifest.FindTool("decided"), Status::kApproved);
  manifest.tools().insert(manifest.tools().begin(), SampleTool("theirs", {{"identity", nullptr}}));
  MergeAndFinish(manifest, {ShardOf("main", {})});
  EXPECT_THAT(ToolIds(manifest), ElementsAre("theirs", "decided"));
  EXPECT_THAT(manifest.Blockers(), ElementsAre(testing::HasSubstr("decided is no longer")));
}

TEST(Merge, AnotherProgramsShardAddsItsToolsAndRemovesNone) {
  Manifest manifest;
  MergeAndFinish(manifest, {ShardOf("main", {SampleTool("ours")})});
  Json shard = ShardOf("main", {SampleTool("theirs", {{"identity", nullptr}, {"extra", 1}})});
  shard.erase("coverage");
  shard["tools"].push_back(SampleTool("theirs", {{"identity", nullptr}, {"status", "rejected"}}));
  MergeAndFinish(manifest, {shard, shard});
  EXPECT_THAT(ToolIds(manifest), ElementsAre("ours", "theirs", "theirs_main"));
  EXPECT_EQ(manifest.tools()[2]["status"], "rejected");
  EXPECT_EQ(manifest.tools()[1]["extra"], 1);
}

}  // namespace
}  // namespace toolsweep
