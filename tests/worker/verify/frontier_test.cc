#include "worker/verify/crawl/frontier.h"

#include <gmock/gmock.h>

#include "support/json.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

std::vector<std::string> PlacesLeftIn(CrawlFrontier& frontier) {
  std::vector<std::string> places;
  while (const auto stop = frontier.Next()) places.push_back(stop->place);
  return places;
}

TEST(CrawlFrontier, LinksTurnPatternsIntoPagesAndARouteOfItsOwnIsNoId) {
  CrawlFrontier frontier({"/teams/:id/members", "/teams/:id", "/teams/new", "/", "/users/:id"}, {},
                         {});
  EXPECT_EQ(frontier.Next()->place, "/");
  for (const char* link : {"/teams/new", "/teams/1", "/teams/2", "/teams/3", "/teams/4", "/help"})
    frontier.AddLink("/", link, /*is_hazard=*/false);
  EXPECT_THAT(PlacesLeftIn(frontier),
              ElementsAre("/teams/new", "/teams/1", "/teams/2", "/teams/3", "/teams/1/members"));
  EXPECT_THAT(frontier.undeclared(), ElementsAre("/help"));
  EXPECT_TRUE(frontier.HasUnreachedChild("/users"));
  EXPECT_FALSE(frontier.HasUnreachedChild("/teams"));
}

TEST(CrawlFrontier, NothingThatMayDoHarmIsLoaded) {
  CrawlFrontier frontier({"/", "/auth/signOut", "/bye", "/a/:id/delete", "/a/:id/star", "/a/:id"},
                         {}, {"/a/:id/star"});
  frontier.Next();
  frontier.AddLink("/", "/bye", /*is_hazard=*/true);
  for (const char* link : {"/auth/signOut", "/a/1/delete", "/a/1/star", "/a/delete-all", "/a/1"})
    frontier.AddLink("/", link, /*is_hazard=*/false);
  EXPECT_THAT(PlacesLeftIn(frontier), ElementsAre("/a/1"));
  EXPECT_THAT(frontier.Avoided(),
              ElementsAre("/bye", "/auth/signOut", "/a/:id/delete", "/a/:id/star"));
}

TEST(Hazards, AreToldFromPagesThatOnlyShow) {
  for (const char* words : {"/logout", "/log_out.php", "/Déconnexion", "/a/1/destroy", "Löschen"})
    EXPECT_TRUE(IsHazardous(words)) << words;
  for (const char* words : {"/deleted", "/archived", "/blog/how-to-reset-a-router", "/outline"})
    EXPECT_FALSE(IsHazardous(words)) << words;
  EXPECT_TRUE(IsHazardousLink("Sign out"));
  EXPECT_FALSE(IsHazardousLink("Cannot delete my draft"));
}

TEST(CrawledPages, AreTriedFirstForTheirRoleAndLastForOthers) {
  const Json tool = Json::parse(R"({"route": "/a/:id", "linkedFrom": ["/inbox"], "seen": {"pages": [
      {"role": "admin", "place": "/a/1"}, {"role": "member", "place": "/a/2"}]}})");
  EXPECT_THAT(RoutesToTry(tool, "member"), ElementsAre("/a/2", "/a/:id", "/a/1"));
  const LinkReader links_on = [](const std::string& place) {
    return place == "/inbox" ? std::vector<std::string>{"/a/9"} : std::vector<std::string>();
  };
  EXPECT_THAT(PlacesFor("/a/:id", {}, WithCrawledLinks(tool, {}, links_on)), ElementsAre("/a/9"));
}

}  // namespace
}  // namespace toolsweep
