#include <gmock/gmock.h>
#include <re2/re2.h>

#include "shards/state_dir.h"
#include "support/embedded.h"
#include "support/text.h"
#include "tests/manual/manifest_schema.h"
#include "tests/manual/markdown.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

TEST(ManifestSchema, KnowsEveryKeyOfTheExampleMonorepo) {
  const TempRepo repo;
  repo.Shell(fmt::format("tar -cC {}/examples/helpdesk --exclude=node_modules . | tar -x",
                         ShellWord(SourceFolder().string())));
  ASSERT_EQ(Toolsweep(repo.root(), {"inventory"}).status, 0);
  ASSERT_EQ(Toolsweep(repo.root(), {"approve", "--read-only", "--client"}).status, 0);
  EXPECT_EQ(SchemaComplaints(Json::parse(repo.Read(kManifestPath)), UnknownKeys::kRefused), "");
}

TEST(ManifestSchema, KnowsEveryKeyThatTheManualNames) {
  const std::string page = TextOfPage("docs/manifest.md");
  bool is_in_table_of_keys = false;
  int keys = 0;
  for (const std::string_view line : Split(page, '\n')) {
    is_in_table_of_keys =
        line.starts_with("| Key |") ||
        (is_in_table_of_keys && line.starts_with('|') && !line.starts_with("| On "));
    if (!is_in_table_of_keys) continue;
    re2::StringPiece cell(line.substr(0, line.find('|', 1)));
    for (std::string key; RE2::FindAndConsume(&cell, R"(`(\w+)`)", &key); ++keys) {
      EXPECT_TRUE(Contains(TemplateText("manifest.schema.json"), fmt::format("\"{}\": {{", key)))
          << key;
    }
  }
  EXPECT_GT(keys, 50);
}

TEST(ManifestSchema, PointsAtEachSlipAndLetsOthersKeysBe) {
  Json manifest = Json::parse(R"({
    "webmcpify": 3, "ours": 1,
    "app": {"baseUrl": "http://localhost:5173", "authFixtures": {"member": {"env": ["PASSWORD"]}}},
    "pipeline": {"phase": "gate", "setup": {"runtimeVendored": null}, "commitPolicy": null},
    "tools": [{"id": "create_ticket", "status": "discovered", "mutating": "server", "owner": "us"}]})");
  EXPECT_EQ(SchemaComplaints(manifest, UnknownKeys::kAllowed), "");

  manifest["app"]["baseUrl"] = "localhost:5173";
  manifest["app"]["authFixtures"]["member"]["login"] = {
      {"steps", Json::array({{{"press", "Go"}}})}};
  manifest["pipeline"]["commitPolicy"] = "always";
  manifest["tools"][0].update({{"id", "create ticket"}, {"status", "aproved"}, {"mutating", true}});
  const std::string complaints = SchemaComplaints(manifest, UnknownKeys::kAllowed);
  for (const char* place :
       {"baseUrl", "steps[0]", "commitPolicy", "[0].id", "status", "mutating"}) {
    EXPECT_THAT(complaints, HasSubstr(std::string(place) + ": "));
  }
}

}  // namespace
}  // namespace toolsweep
