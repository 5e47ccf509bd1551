#include <gmock/gmock.h>

#include "coordinator/phases/audit/hunk_map.h"
#include "coordinator/phases/audit/report.h"
#include "coordinator/phases/integrate/app_checks.h"
#include "tests/testing/sample_manifest.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Manifest WithOneTool(const Json& overrides) {
  return {CompactJson(SampleManifest("audit", {SampleTool("save", overrides)})), "sample"};
}

TEST(HunkMap, AHunkMapsOnlyIfOurInsertionsAreAllThatItHolds) {
  const HunkMap map(WithOneTool(
      {{"status", "verified"}, {"edits", {{{"path", "a.tsx"}, {"text", " data-mcp-save-1"}}}}}));
  const std::string before = "<Button kind='a'>\n";
  auto owners = [&](const std::string& path, const std::string& added) {
    return map.OwnersOfHunk(path, {1, before, added});
  };
  EXPECT_THAT(owners("a.tsx", "<Button data-mcp-save-1 kind='a'>\n"), ElementsAre("save"));
  EXPECT_THAT(owners("a.tsx", "<Button\n  data-mcp-save-1\n  kind=\"a\"\n>\n"),
              ElementsAre("save"));
  EXPECT_THAT(owners("a.tsx", "(\n<Button data-mcp-save-1 kind='a'>\n)"), ElementsAre("save"));
  EXPECT_THAT(owners("a.tsx", "<Button data-mcp-save-1 kind='a'()>\n"), IsEmpty());
  EXPECT_THAT(owners("a.tsx", "<Button data-mcp-save-1 kind='b'>\n"), IsEmpty());
  EXPECT_THAT(owners("a.tsx", "<Button  kind='a'>\n"), IsEmpty());
  EXPECT_THAT(owners("b.tsx", "<Button data-mcp-save-1 kind='a'>\n"), IsEmpty());
  EXPECT_THAT(map.OwnersOfLostEdits("a.tsx", before), ElementsAre("save"));
}

TEST(HunkMap, AToolThatOthersWiredAccountsForItsSourceFiles) {
  const HunkMap map(WithOneTool({{"status", "verified"}, {"identity", nullptr}}));
  EXPECT_THAT(map.OwnersOfFile("src/a.tsx"), testing::Pointee(ElementsAre("save")));
  EXPECT_EQ(HunkMap(WithOneTool({{"status", "verified"}})).OwnersOfFile("src/a.tsx"), nullptr);
}

TEST(Report, TextFromTheRepositoryStaysText) {
  const std::string report = RenderReport(
      WithOneTool({{"status", "verified"}, {"description", "a|b <img src=x>\n# [c](d) _e_ f_g"}}),
      "/");
  EXPECT_THAT(report, HasSubstr(R"(| a\|b \<img src=x\> \# \[c\](d) \_e\_ f_g |)"));
}

TEST(AppChecks, OnlyANewErrorOrANewlyFailingCommandIsTheBatchs) {
  const std::vector<CheckFailure> before = {{"tsc", "a.ts(3,1): error TS1: old\nDone in 1s\n"}};
  EXPECT_EQ(FindNewFailure(before, {{"tsc", "a.ts(4,1): error TS1: old\nDone in 2s\n"}}),
            std::nullopt);
  EXPECT_EQ(FindNewFailure(before, {{"tsc", "a.ts(4,1): error TS1: old\nb.ts: error TS2: new\n"}}),
            "`tsc` fails: b.ts: error TS2: new");
  EXPECT_EQ(FindNewFailure(before, {{"vite", "broke"}}), "`vite` fails: broke");
  EXPECT_EQ(FindNewFailure({}, {{"lint", "./src/error.tsx\n3:1 Error: too long\n"}}),
            "`lint` fails: ./src/error.tsx: 3:1 Error: too long");
}

}  // namespace
}  // namespace toolsweep
