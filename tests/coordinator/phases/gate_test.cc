#include "coordinator/phases/gate.h"

#include <gmock/gmock.h>

#include "coordinator/phases/integrate/integrate.h"
#include "coordinator/phases/transitions.h"
#include "tests/testing/errors.h"
#include "tests/testing/sample_manifest.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Manifest ManifestAt(const std::string& phase, const std::vector<Json>& tools) {
  return {CompactJson(SampleManifest(phase, tools)), "sample"};
}

Manifest FourToolsAtTheGate() {
  return ManifestAt(
      "gate",
      {SampleTool("read"), SampleTool("prefer", {{"mutating", "client"}}),
       SampleTool("write", {{"mutating", "server"}}),
       SampleTool("pay", {{"mutating", "server"}, {"gate", "payment"}, {"status", "rejected"}})});
}

TEST(Gate, BulkApprovalNeverCoversAServerWriteOrAnUnclearOne) {
  Manifest manifest = FourToolsAtTheGate();
  manifest.tools().push_back(SampleTool("unclear", {{"mutating", nullptr}}));
  manifest.tools().push_back(SampleTool("gated_read", {{"gate", "credentials"}}));
  EXPECT_THAT(ApproveInBulk(manifest, true, false), ElementsAre("read"));
  EXPECT_THAT(ApproveInBulk(manifest, true, true), ElementsAre("prefer"));
}

TEST(Gate, AServerWriteNeedsItsOwnNote) {
  Manifest manifest = FourToolsAtTheGate();
  EXPECT_THAT(ErrorOf([&] { ApproveTool(manifest, "write", {.note = " "}); }), HasSubstr("--note"));
  ApproveTool(manifest, "write", {.note = "fine"});
  EXPECT_EQ((*manifest.FindTool("write"))["approval"],
            Json({{"note", "fine"}, {"at", Today()}, {"productionSideEffect", nullptr}}));
}

TEST(Gate, ALiftedGateIsFillOnlyUntilARunHasBeenDone) {
  Manifest manifest = FourToolsAtTheGate();
  EXPECT_THAT(ErrorOf([&] { ApproveTool(manifest, "pay", {.note = "x"}); }),
              HasSubstr("payment gate"));
  ApproveTool(manifest, "pay", {.note = "x", .lift_gate = "only a quote"});
  EXPECT_TRUE(IsTrue(*manifest.FindTool("pay"), "fillOnly"));
  manifest.set_phase(Phase::kDone);
  RejectTools(manifest, {"pay"});
  ApproveTool(manifest, "pay", {.note = "x", .lift_gate = "only a quote"});
  EXPECT_FALSE(IsTrue(*manifest.FindTool("pay"), "fillOnly"));
}

TEST(Gate, ApprovingAgainKeepsEarlierChoices) {
  Manifest manifest = FourToolsAtTheGate();
  ApproveTool(manifest, "write", {.note = "x", .fill_only = true});
  ApproveTool(manifest, "write", {.note = "x", .production_effect = "a mail"});
  ApproveTool(manifest, "write", {.note = "y"});
  EXPECT_TRUE(IsTrue(*manifest.FindTool("write"), "fillOnly"));
  EXPECT_EQ(ProductionEffect(*manifest.FindTool("write")), "a mail");
}

TEST(Gate, OpensOnlyWhenEveryToolAndThePolicyAreDecided) {
  for (bool policy_first : {true, false}) {
    Manifest manifest = FourToolsAtTheGate();
    if (policy_first) SetPolicy(manifest, {"no-commit"}, false);
    ApproveInBulk(manifest, true, true);
    EXPECT_EQ(manifest.phase(), Phase::kGate);
    RejectTools(manifest, UndecidedTools(manifest));
    EXPECT_EQ(manifest.phase(), policy_first ? Phase::kIntegrate : Phase::kGate);
    SetPolicy(manifest, {"no-commit"}, false);
    EXPECT_EQ(manifest.phase(), Phase::kIntegrate);
  }
}

TEST(Gate, RefusesUnknownToolsEarlyDecisionsAndCommitsWithoutGit) {
  Manifest manifest = FourToolsAtTheGate();
  EXPECT_THAT(ErrorOf([&] { RejectTools(manifest, {"nope"}); }),
              HasSubstr("no tool is named nope"));
  EXPECT_THAT(ErrorOf([&] { SetPolicy(manifest, {"commit-per-batch"}, false); }),
              HasSubstr("not under git"));
  manifest.set_phase(Phase::kInventory);
  EXPECT_THAT(ErrorOf([&] { ApproveInBulk(manifest, true, true); }), HasSubstr("inventory"));
}

TEST(Gate, AnApprovalAfterDoneStartsANewWave) {
  Manifest manifest = ManifestAt("done", {SampleTool("later", {{"status", "rejected"}})});
  SetPolicy(manifest, {"no-commit"}, false);
  EXPECT_EQ(manifest.phase(), Phase::kDone);
  ApproveTool(manifest, "later", {});
  EXPECT_EQ(manifest.phase(), Phase::kIntegrate);
  EXPECT_TRUE(IsTrue(manifest.pipeline(), "waveClosed"));
}

TEST(Transitions, EachPhaseEndsOnItsOwnCondition) {
  const std::vector<std::array<std::string, 3>> cases = {{"detect", "discovered", "inventory"},
                                                         {"inventory", "discovered", "gate"},
                                                         {"gate", "discovered", "gate"},
                                                         {"integrate", "approved", "integrate"},
                                                         {"integrate", "skipped", "verify"},
                                                         {"verify", "integrated", "verify"},
                                                         {"verify", "failed", "heal"},
                                                         {"verify", "verified", "audit"},
                                                         {"heal", "failed", "heal"},
                                                         {"heal", "skipped", "audit"},
                                                         {"audit", "verified", "done"},
                                                         {"done", "verified", "done"}};
  for (const auto& [from, status, to] : cases) {
    Manifest manifest = ManifestAt(from, {SampleTool("a", {{"status", status}})});
    Advance(manifest);
    EXPECT_EQ(PhaseName(manifest.phase()), to) << from << " with a tool " << status;
  }
  Manifest pending = ManifestAt("inventory", {});
  pending.areas()[0]["status"] = "pending";
  EXPECT_FALSE(Advance(pending));
  Manifest empty;
  EXPECT_FALSE(Advance(empty));
}

TEST(Batches, ReadsComeFirstThenWholeAreasOrAtMostFiveTools) {
  std::vector<Json> tools;
  for (const auto& [area, count] : {std::pair("a", 7), {"b", 3}, {"c", 3}, {"d", 2}}) {
    for (int i = 0; i < count; ++i) {
      tools.push_back(SampleTool(fmt::format("{}{}", area, i),
                                 {{"area", area}, {"mutating", "client"}, {"status", "approved"}}));
    }
  }
  tools.push_back(SampleTool("read", {{"area", "d"}, {"status", "approved"}}));
  Manifest manifest = ManifestAt("integrate", tools);
  std::vector<std::string> batches;
  for (const auto& batch : InBatches(manifest, manifest.ToolsWith(Status::kApproved))) {
    batches.emplace_back();
    for (Json* tool : batch) batches.back() += IdOf(*tool).front();
  }
  EXPECT_THAT(batches, ElementsAre("r", "aaaaaaa", "bbbdd", "ccc"));
}

}  // namespace
}  // namespace toolsweep
