#include "cli/completion.h"

#include <gmock/gmock.h>

#include "shards/state_dir.h"
#include "support/text.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> Offered(std::vector<std::string> words) {
  const std::string lines = CompleteWords(std::move(words));
  std::vector<std::string> candidates;
  for (const std::string_view line : Split(lines, '\n')) {
    candidates.emplace_back(line.substr(0, line.find('\t')));
  }
  return candidates;
}

TEST(Completion, FollowsTheDeclarations) {
  EXPECT_THAT(Offered({"in"}), ElementsAre("inventory", "integrate"));
  EXPECT_THAT(Offered({"-C", ""}), ElementsAre(":folders"));
  EXPECT_THAT(Offered({"policy", ""}), ElementsAre("commit-per-batch", "no-commit"));
  EXPECT_THAT(Offered({"policy", "no-commit", "--commit-state", ""}),
              ElementsAre("--disposable-data", "--help"));
  EXPECT_THAT(Offered({"approve", "--note", ""}), IsEmpty());
  EXPECT_THAT(Offered({"help", "appr"}), ElementsAre("approve"));
}

TEST(Completion, OffersTheManifestsIdsUnlessAShellWouldRunThem) {
  Manifest manifest;
  manifest.areas() = Json::array({{{"id", "café"}}, {{"id", "c$(reboot)"}}});
  for (const char* id : {"add_note", "add_tag", "add;reboot"}) {
    manifest.tools().push_back({{"id", id}, {"status", "discovered"}});
  }
  const TempRepo repo(FileMap{{std::string(kManifestPath), PrettyJson(manifest.document())}});
  const std::string root = repo.root();
  EXPECT_THAT(Offered({"-C", root, "reject", "add_note", "add"}), ElementsAre("add_tag"));
  EXPECT_THAT(Offered({"explain", "-C", root, "add_n"}), ElementsAre("add_note", ":files"));
  EXPECT_THAT(Offered({"-C", root, "run", "--area=c"}), ElementsAre("café"));
  EXPECT_THAT(Offered({"-C", root, "run", "--area", "="}), ElementsAre("café"));
}

}  // namespace
}  // namespace toolsweep
