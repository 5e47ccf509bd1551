#include "coordinator/map/area_map.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::Pair;

struct SurveyedFile {
  std::string path;
  std::vector<std::string> routes;
  std::string package;
};

AppSurvey Surveyed(const std::string& id, const std::string& root,
                   const std::vector<SurveyedFile>& files) {
  Json survey = {{"root", root}, {"routes", Json::array({{{"path", "/"}}})}};
  for (const SurveyedFile& file : files) {
    Json entry = {{"path", file.path}, {"routes", Json::array()}};
    for (const std::string& route : file.routes) {
      entry["routes"].push_back({{"path", route}});
      survey["routes"].push_back({{"path", route}});
    }
    if (!file.package.empty()) entry["package"] = file.package;
    survey["files"].push_back(entry);
  }
  return {id, survey};
}

std::vector<SurveyedFile> Numbered(const std::string& folder, int count,
                                   std::vector<SurveyedFile> others = {}) {
  for (int i = 0; i < count; ++i) others.push_back({fmt::format("{}/f{}.tsx", folder, i)});
  return others;
}

/// The number of files in each area.
std::map<std::string, std::size_t> Sizes(const std::vector<AppSurvey>& surveys,
                                         const Json& known = Json::array()) {
  std::map<std::string, std::size_t> sizes;
  for (const AreaWork& work : AssignFiles(MapAreas(known, surveys), surveys)) {
    sizes[work.area_id] = work.files.size();
  }
  return sizes;
}

TEST(AreaMap, JoinsAFeatureFolderWithItsPages) {
  const AppSurvey app = Surveyed("web", ".",
                                 {{"src/components/ui/dialog.tsx", {"/tickets", "/users"}},
                                  {"src/features/ticket/components/row.tsx", {"/tickets"}},
                                  {"src/pages/tickets.tsx", {"/tickets"}},
                                  {"src/pages/users.tsx", {"/app/users/:id"}}});
  EXPECT_EQ(MapAreas(Json::array(), {app}), Json::parse(R"([
    {"id": "shared", "app": "web", "paths": ["src/components/ui/"], "status": "pending"},
    {"id": "tickets", "app": "web", "paths": ["src/features/ticket/", "src/pages/tickets.tsx"],
     "status": "pending"},
    {"id": "users", "app": "web", "paths": ["src/pages/users.tsx"], "status": "pending"}])"));
}

TEST(AreaMap, SplitsOnlyWhatIsTooLarge) {
  const auto settings = [](int billing) {
    return Surveyed("web", ".",
                    Numbered("src/features/settings/billing", billing,
                             Numbered("src/features/settings/profile", 10)));
  };
  EXPECT_THAT(Sizes({settings(30)}), ElementsAre(Pair("settings", 40)));
  EXPECT_THAT(Sizes({settings(31)}),
              ElementsAre(Pair("settings", 10), Pair("settings-billing", 31)));
}

TEST(AreaMap, AFolderPerComponentMakesNoAreas) {
  EXPECT_THAT(Sizes({Surveyed("web", ".",
                              Numbered("src/components/Editor", 4,
                                       {{"src/components/Avatar/index.tsx"},
                                        {"src/components/Badge/index.tsx"}}))}),
              ElementsAre(Pair("editor", 4), Pair("shared", 2)));
}

TEST(AreaMap, IdsAreFitForFileNames) {
  EXPECT_THAT(Sizes({Surveyed("web", ".",
                              {{"src/features/ÉtatDesLieux/a.tsx"},
                               {"src/features/注文/a.tsx"},
                               {"app/(shop)/[slug]/My Cart/page.tsx", {"/:slug/My Cart"}}})}),
              ElementsAre(Pair("etat-des-lieux", 1), Pair("my-cart", 1), Pair("shared", 1)));
}

TEST(AreaMap, NamesTheAppOnlyWhereNeededAndGivesEachItsOwnAreaForAPackage) {
  const SurveyedFile button = {"packages/kit/src/button.tsx", {}, "packages/kit"};
  EXPECT_THAT(Sizes({Surveyed("web", "web", Numbered("web/features/users", 2, {button})),
                     Surveyed("admin", "admin",
                              Numbered("admin/features/users", 15,
                                       Numbered("admin/features/audit", 15, {button}))),
                     Surveyed("site", "site", {{"site/a.html"}, {"site/blog/b.html"}})}),
              ElementsAre(Pair("admin-kit", 1), Pair("admin-users", 15), Pair("audit", 15),
                          Pair("kit", 1), Pair("site", 2), Pair("users", 2)));
}

TEST(AreaMap, KeepsKnownAreasAndAddsOnlyWhatTheyMiss) {
  const Json known = Json::parse(R"([
    {"id": "cart", "paths": ["./src/features/basket/**"], "status": "inventoried", "note": 1},
    {"id": "pay", "paths": ["src/features/basket/pay.tsx"]}, {"id": "empty"}])");
  const std::vector<AppSurvey> surveys = {Surveyed("web", ".",
                                                   {{"src/features/basket/list.tsx"},
                                                    {"src/features/basket/pay.tsx"},
                                                    {"src/features/basket-2/a.tsx"},
                                                    {"src/features/cart/a.tsx"}})};
  const Json areas = MapAreas(known, surveys);
  for (std::size_t i = 0; i < known.size(); ++i) EXPECT_EQ(areas[i], known[i]);
  EXPECT_THAT(Sizes(surveys, known),
              ElementsAre(Pair("basket-2", 1), Pair("cart", 1), Pair("cart-2", 1), Pair("empty", 0),
                          Pair("pay", 1)));
  EXPECT_EQ(MapAreas(areas, surveys), areas);
}

TEST(AssignFiles, TakesASharedFilesRoutesFromTheAreasApp) {
  const std::vector<AreaWork> work =
      AssignFiles(Json::parse(R"([{"id": "kit", "app": "b", "paths": ["kit/"]}])"),
                  {Surveyed("a", "a", {{"kit/x.tsx", {"/a"}, "kit"}}),
                   Surveyed("b", "b", {{"kit/x.tsx", {"/b"}, "kit"}})});
  ASSERT_EQ(work.size(), 1);
  ASSERT_EQ(work[0].files.size(), 1);
  EXPECT_EQ(work[0].files[0]["routes"][0]["path"], "/b");
}

}  // namespace
}  // namespace toolsweep
