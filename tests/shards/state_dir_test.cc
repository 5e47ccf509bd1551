#include "shards/state_dir.h"

#include <gmock/gmock.h>

#include "support/text.h"
#include "tests/testing/errors.h"
#include "tests/testing/sample_manifest.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

std::optional<std::string> LoadAndSave(const TempRepo& repo) {
  StateDir state(repo.root());
  return state.Save(state.Load().value());
}

std::string RefusalOfManifest(const std::string& text) {
  TempRepo repo;
  repo.Write(kManifestPath, text);
  std::string message = ErrorOf<InputError>([&] { LoadAndSave(repo); });
  EXPECT_EQ(repo.Read(kManifestPath), text);
  return message;
}

TEST(StateDir, LaterVersionUnknownKeysAndTheirOrderSurviveAWrite) {
  Json document = SampleManifest(
      "verify", {SampleTool("a", {{"zebra", {1, "é"}}, {"status", "invented"}, {"auth", "none"}})});
  document["webmcpify"] = 4;
  document["routeCoverage"] = {{"/", "covered"}};
  document["pipeline"]["setup"]["invented"] = true;
  document["areas"][0]["status"] = "verified";
  TempRepo repo;
  repo.Write(kManifestPath, CompactJson(document));
  LoadAndSave(repo);
  EXPECT_EQ(repo.Read(kManifestPath), PrettyJson(document));
}

TEST(StateDir, HandEditedManifestOpensAndItsCommentsAreKeptAside) {
  const std::string clean = PrettyJson(SampleManifest("gate", {SampleTool("a")}));
  const std::string edited = "\xEF\xBB\xBF// mine\r\n" + ReplaceAll(clean, "\n", "\r\n");
  TempRepo repo;
  repo.Write(kManifestPath, edited);
  EXPECT_EQ(repo.Read(LoadAndSave(repo).value()), edited);
  EXPECT_EQ(repo.Read(kManifestPath), clean);
  EXPECT_EQ(LoadAndSave(repo), std::nullopt);
}

TEST(StateDir, EveryTruncationIsRefusedAndLeftAlone) {
  const std::string text = CompactJson(SampleManifest("gate"));
  for (std::size_t length = 0; length < text.size(); ++length) {
    EXPECT_THAT(RefusalOfManifest(text.substr(0, length)), HasSubstr("manifest.json:1: "));
  }
}

TEST(StateDir, WrongValuesAreNamedWithTheirLine) {
  EXPECT_THAT(RefusalOfManifest("{\"webmcpify\": 3,\n\"pipeline\": {\n\"phase\": \"gait\"}}"),
              HasSubstr("manifest.json:3: pipeline/phase must be"));
  EXPECT_THAT(RefusalOfManifest("{\n\"webmcpify\": 5}"), HasSubstr(":2: webmcpify is 5"));
  auto with_tools = [](const std::vector<Json>& tools) {
    return RefusalOfManifest(CompactJson(SampleManifest("gate", tools)));
  };
  EXPECT_THAT(with_tools({SampleTool("a", {{"status", "aproved"}})}), HasSubstr("tools/0/status"));
  EXPECT_THAT(with_tools({SampleTool("a"), SampleTool("a")}), HasSubstr("tools/1/id repeats"));
  EXPECT_THAT(with_tools({7}), HasSubstr("tools/0 must be an object"));
}

TEST(StateDir, AnotherProgramsFolderIsRefusedByNameAndUntouched) {
  EXPECT_THAT(RefusalOfManifest(R"({"version": 1})"), HasSubstr("another program's file"));
  TempRepo repo({{".webmcpify/config.yml", ""}, {".webmcpify/left.tmp", ""}});
  EXPECT_THAT(ErrorOf([&] { StateDir(repo.root()).Load(); }), HasSubstr("holds config.yml"));
  EXPECT_TRUE(repo.Has(".webmcpify/left.tmp"));
  EXPECT_FALSE(repo.Has(".webmcpify/.gitignore"));
}

TEST(StateDir, HasOneWriterAndLeavesNothingIfNothingWasSaved) {
  TempRepo repo;
  {
    StateDir first(repo.root());
    EXPECT_THAT(ErrorOf([&] { StateDir second(repo.root()); }), HasSubstr("holds the lock"));
  }
  EXPECT_FALSE(repo.Has(".webmcpify"));
}

TEST(StateDir, AnEditMadeDuringARunIsNotOverwritten) {
  TempRepo repo;
  StateDir state(repo.root());
  state.Save(Manifest());
  repo.Write(kManifestPath, "mine");
  EXPECT_THAT(ErrorOf([&] { state.Save(Manifest()); }), HasSubstr("was changed while"));
  EXPECT_EQ(repo.Read(kManifestPath), "mine");
}

TEST(StateDir, Version2MigratesOnTheFirstWriteAndNotOnARead) {
  TempRepo repo;
  repo.CommitAll();
  repo.Write("src/webmcp/webmcpify.ts", "");
  const std::string old = R"({"webmcpify": 2, "app": {},
    "pipeline": {"phase": "verify", "setup": {
      "runtimeVendored": true, "harnessInstalled": true, "originTrialNoted": true, "other": false}},
    "tools": [
      {"id": "a", "status": "integrated", "mutating": true, "auth": "role:admin", "expect": {"result": "x"}},
      {"id": "b", "status": "rejected", "mutating": false}],
    "log": ["2026-07-01 setup: wrote e2e/webmcp.spec.ts"]})";
  repo.Write(kManifestPath, old);
  EXPECT_EQ(ReadManifest(repo.root())->version(), 3);
  EXPECT_EQ(repo.Read(kManifestPath), old);

  LoadAndSave(repo);
  const Json saved = Json::parse(repo.Read(kManifestPath));
  EXPECT_EQ(saved["webmcpify"], 3);
  EXPECT_EQ(saved["pipeline"], Json::parse(R"({"phase": "verify", "setup": {
    "runtimeVendored": ["src/webmcp/webmcpify.ts"], "harnessInstalled": ["e2e/webmcp.spec.ts"],
    "originTrialNoted": null, "other": []}, "blockers": [], "commitWebmcpifyDir": null})"));
  EXPECT_EQ(saved["tools"][0], Json::parse(R"({"id": "a", "status": "integrated",
    "mutating": "server", "auth": ["role:admin"], "expect": {"result": "x", "navigation": null},
    "annotations": {"readOnlyHint": false, "untrustedContentHint": false}})"));
  EXPECT_EQ(saved["tools"][1]["annotations"]["readOnlyHint"], true);
}

}  // namespace
}  // namespace toolsweep
