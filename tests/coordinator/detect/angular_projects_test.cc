#include <gmock/gmock.h>

#include "coordinator/detect/detect.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

TEST(AngularProjects, AWorkspaceListsItsApplicationsAndNotItsLibraries) {
  const TempRepo repo(FileMap{{"package.json", R"({"dependencies": {"@angular/core": "19"}})"},
                              {"angular.json", R"({"projects": {
      "shop": {"root": "projects/shop",
               "architect": {"build": {"options": {"browser": "projects/shop/boot.ts"}}}},
      "kit": {"projectType": "library", "root": "projects/kit",
              "architect": {"build": {"options": {"main": "projects/kit/index.ts"}}}}}})"},
                              {"projects/shop/boot.ts", ""},
                              {"projects/kit/index.ts", ""}});
  const std::vector<Json> apps = DetectApps(repo.Index(), {}).apps;
  ASSERT_EQ(apps.size(), 1U);
  EXPECT_EQ(apps[0]["stack"], "angular");
  EXPECT_EQ(apps[0]["root"], "projects/shop");
  EXPECT_EQ(apps[0]["entry"], "projects/shop/boot.ts");
}

}  // namespace
}  // namespace toolsweep
