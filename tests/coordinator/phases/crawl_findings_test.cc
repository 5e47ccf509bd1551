#include <gmock/gmock.h>

#include <deque>

#include "coordinator/phases/crawl/findings.h"
#include "coordinator/phases/crawl/recipes.h"
#include "coordinator/phases/roles/login_proposal.h"
#include "shards/merge.h"

namespace toolsweep {
namespace {

/// An admin and a member are shown "/a", and a visitor is sent away.
class Crawled : public testing::Test {
 protected:
  Json& AddTool(const char* json) {
    Json tool = Json::parse(R"({"id": "act", "route": "/a", "auth": "session", "identity": "1",
        "status": "discovered", "captions": ["Publier l'ÉTAT"], "drive": {"commit": "click"}})");
    tool.update(Json::parse(json));
    tool["analysed"] = {{"auth", Fingerprint(tool, "auth")}};
    return *pointers_.emplace_back(&tools_.emplace_back(std::move(tool)));
  }

  void Crawl(const char* admin_sees, const char* member_sees) {
    const auto page = [](const char* outcome, const char* names) {
      Json controls = Json::array();
      for (const Json& name : Json::parse(names))
        controls.push_back({{"kind", "button"}, {"names", Json::array({name})}});
      const Json one = {
          {"route", "/a"}, {"place", "/a"}, {"outcome", outcome}, {"controls", controls}};
      return Json{{"pages", Json::array({one})}};
    };
    findings_.by_role = {{"", page("refused", "[]")},
                         {"admin", page("shown", admin_sees)},
                         {"member", member_sees == nullptr ? Json() : page("shown", member_sees)}};
    RecordSightings(findings_, pointers_);
  }

  static constexpr const char* kIt = R"(["publier l'état"])";
  const Json admin_only_ = Json::array({"role:admin"});
  CrawlFindings findings_{.routes = {"/a", "/a/:id"}};
  std::deque<Json> tools_;
  std::vector<Json*> pointers_;
};

TEST_F(Crawled, AuthFollowsTheLatestCrawlUntilAPersonEditsIt) {
  Json& tool = AddTool(R"({"auth": "none"})");
  Crawl(kIt, "[]");
  EXPECT_EQ(tool["auth"], admin_only_);
  Crawl(kIt, kIt);
  EXPECT_EQ(tool["auth"], "session");
  tool["auth"] = Json::array({"role:member"});
  Crawl(kIt, kIt);
  EXPECT_EQ(tool["auth"], Json::array({"role:member"}));
  EXPECT_THAT(StringAt(tool, "notes"), testing::HasSubstr("also saw it as admin"));
}

TEST_F(Crawled, AnApprovedToolGainsOnlyWhatWasSeen) {
  Json& tool = AddTool(R"({"status": "approved"})");
  const Json approved = tool;
  Crawl(kIt, "[]");
  EXPECT_EQ(tool["seen"]["notBy"], Json::parse(R"([null, "member"])"));
  tool.erase("seen");
  EXPECT_EQ(tool, approved);
}

TEST_F(Crawled, ARoleIsNotShutOutOnWeakEvidence) {
  Json& unrecognised = AddTool(R"({"captions": ["Other"]})");
  Json& row = AddTool(R"({"captions": ["Star"], "drive": {"commit": "click", "row": true}})");
  Crawl(R"(["star first entry"])", "[]");
  EXPECT_EQ(unrecognised["auth"], "session");
  EXPECT_EQ(row["seen"]["by"], Json::array({"admin"}));
  EXPECT_EQ(row["auth"], "session");

  Json& plain = AddTool("{}");
  Crawl(kIt, /*member_sees=*/nullptr);
  EXPECT_EQ(plain["auth"], "session");
}

TEST_F(Crawled, OnlyTheOpenerDecidesWhoLacksAToolInADialog) {
  Json& tool = AddTool(R"({"captions": ["New", "Submit"], "drive": {"open": ["#new"]}})");
  Crawl(R"(["new", "submit"])", R"(["new"])");
  EXPECT_EQ(tool["auth"], "session");
  Crawl(R"(["new", "submit"])", R"(["edit", "submit"])");
  EXPECT_EQ(tool["auth"], admin_only_);
}

TEST_F(Crawled, ASecondInventoryKeepsWhatWasLearntUnlessTheGuardChanged) {
  Json& tool = AddTool("{}");
  Json fresh = tool;
  Crawl(kIt, "[]");
  RefreshTool(tool, fresh);
  EXPECT_EQ(tool["auth"], admin_only_);
  EXPECT_EQ(tool["seen"]["by"], Json::array({"admin"}));
  fresh["auth"] = Json::array({"role:owner"});
  RefreshTool(tool, fresh);
  EXPECT_EQ(tool["auth"], fresh["auth"]);
}

TEST_F(Crawled, OnlyAControlWithNeitherToolNorReasonIsMissed) {
  AddTool("{}");
  Crawl(R"(["publier l'état", "cancel", "export"])", R"(["cancel"])");
  const Json passed_over = Json::parse(R"([{"element": "Button \"Cancel\""}])");
  const Json entries = DescribeCrawledRoutes(findings_, "web", pointers_, {&passed_over});
  EXPECT_EQ(entries[1]["missed"],
            Json::parse(R"([{"element": "button \"export\"", "roles": ["admin"]}])"));
  EXPECT_THAT(StringAt(entries[2], "reason"), testing::HasSubstr("app.routeParams"));
}

TEST_F(Crawled, ARecipeNamesTheToolThatCreatesThatKindOfRecord) {
  AddTool(R"({"id": "add_tag", "route": "/editor", "undo": {"kind": "remove"}})");
  AddTool(R"({"id": "create_category", "route": "/editor", "undo": {"kind": "remove"}})");
  EXPECT_EQ(RecipeForRoute("/categories/:slug", pointers_),
            Json::parse(R"([{"run": "create_category"}, {"follow": "/categories/:slug"}])"));
  EXPECT_TRUE(RecipeForRoute("/users/:id", pointers_).is_null());
}

TEST(PageHints, AnEditPageIsSoughtFromThePagesAboutTheSameThing) {
  Manifest manifest;
  for (const char* route : {"/edit-job/:id", "/jobs/:id", "/edit-user/:id", "/about"})
    manifest.tools().push_back({{"id", route}, {"route", route}});
  EXPECT_THAT(PageHints(manifest).LinkingRoutes(manifest.tools()[0]),
              testing::ElementsAre("/jobs/:id"));
}

Json FixturesProposedFor(const char* tools, const char* fixtures = "{}") {
  Manifest manifest;
  manifest.document()["app"]["authFixtures"] = Json::parse(fixtures);
  manifest.areas() = Json::parse(R"([{"id": "all"}])");
  manifest.tools() = Json::parse(tools);
  for (Json& tool : manifest.tools()) tool["area"] = "all";
  ProposeLogins(manifest);
  return manifest.document()["app"]["authFixtures"];
}

constexpr const char* kToolsWithLogin = R"([
    {"id": "register", "gate": "identity", "route": "/login/register", "drive": {"fields": [
      {"param": "email", "name": "mail"}, {"param": "password", "name": "new"}]}},
    {"id": "sign_in", "gate": "identity", "route": "/login", "drive": {"fields": [
      {"param": "username", "label": "User name"}, {"param": "password", "id": "pw"}]}},
    {"id": "ban", "auth": ["role:teamLead"]}])";

TEST(LoginProposal, EachRoleGetsTheAppsOwnFormAndVariablesOfItsOwn) {
  const Json fixtures = FixturesProposedFor(kToolsWithLogin);
  EXPECT_EQ(fixtures["teamLead"]["login"]["steps"], Json::parse(R"([{"goto": "/login"},
      {"fill": "User name", "env": "TEST_TEAM_LEAD_USER"},
      {"fill": "pw", "env": "TEST_TEAM_LEAD_PASSWORD"}, {"submit": "pw"}])"));
  EXPECT_EQ(fixtures["member"]["env"][1], "TEST_MEMBER_PASSWORD");
}

TEST(LoginProposal, APersonsFixturesAreCompletedAndNeverChanged) {
  const Json fixtures = FixturesProposedFor(kToolsWithLogin, R"({"a": {"login": {"command": "x"}},
      "b": {"account": "bo", "env": ["B_PASS"]}, "c": {"obtain": "Ask the team"}})");
  EXPECT_EQ(fixtures.size(), 3);
  EXPECT_EQ(fixtures["a"], Json::parse(R"({"login": {"command": "x"}})"));
  EXPECT_EQ(fixtures["b"]["login"]["steps"][1]["value"], "bo");
  EXPECT_FALSE(fixtures["c"].contains("login"));
}

TEST(LoginProposal, TheFirstFormOfTwoIsEnoughAndASignUpFormIsNot) {
  EXPECT_EQ(FixturesProposedFor(R"([{"id": "continue", "gate": "identity", "route": "/sign-in",
      "drive": {"fields": [{"param": "email", "name": "email"}]}}])")["member"]["login"]["steps"][2]
                                                                     ["fill"],
            "input[type=password]");
  EXPECT_TRUE(FixturesProposedFor(R"([{"id": "sign_up", "gate": "identity", "route": "/login",
      "drive": {"fields": [{"param": "email", "name": "email"}]}}])")
                  .empty());
}

}  // namespace
}  // namespace toolsweep
