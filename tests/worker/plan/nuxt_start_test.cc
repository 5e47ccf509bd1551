#include <gmock/gmock.h>

#include "support/json.h"
#include "tests/testing/temp_repo.h"
#include "tests/worker/plan/inserted.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

RuntimeStart StartInNuxt(const FileMap& files) {
  const TempRepo repo(files);
  const FileIndex index = repo.Index();
  Project project(index);
  const Json app = {{"stack", "nuxt"}, {"root", "."}};
  const Starter& starter = StarterOfApp(app);
  const RuntimePlace place = starter.place(project, app);
  return starter.start({project, app, place.folder + "/index" + place.extension});
}

TEST(NuxtStart, AClientPluginBesideThePagesLoadsTheRuntime) {
  const RuntimeStart start =
      StartInNuxt({{"nuxt.config.ts", "export default {};"}, {"app/pages/index.vue", ""}});
  EXPECT_THAT(start.insertions, testing::IsEmpty());
  EXPECT_THAT(start.new_files, ElementsAre(Pair("app/plugins/webmcp.client.ts",
                                                HasSubstr("import \"../webmcp/index\";"))));
}

TEST(NuxtStart, TheSecondVersionAlsoListsThePlugin) {
  const std::string config = "export default { build: { plugins: [] }, plugins: ['~/a'] };";
  FileMap files = {{"package.json", R"({"dependencies": {"nuxt": "^2.16.0"}})"},
                   {"nuxt.config.js", config}};
  files["nuxt.config.js"] = Inserted(config, StartInNuxt(files).insertions);
  EXPECT_EQ(
      files["nuxt.config.js"],
      "export default { build: { plugins: [] }, plugins: ['~/plugins/webmcp.client.js', '~/a'] };");
  EXPECT_TRUE(StartInNuxt(files).insertions.at(0).present);
}

}  // namespace
}  // namespace toolsweep
