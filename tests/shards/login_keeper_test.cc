#include "shards/login_keeper.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "shards/roles.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

Json AppWithLogin(const char* login) {
  return {{"authFixtures", {{"admin", {{"login", Json::parse(login)}}}}}};
}

Json AskKeeper(LoginKeeper& keeper, const char* request) {
  return keeper.Answer("admin", Json::parse(request)).value();
}

TEST(LoginKeeper, OneBrowserTakesTheStepsAndTheOthersGetItsSession) {
  setenv("KEEPER_PASSWORD", "from-a-file\r\n", 1);
  LoginKeeper keeper(".", AppWithLogin(R"({"steps": [{"fill": "P", "env": "KEEPER_PASSWORD"}]})"));
  EXPECT_EQ(AskKeeper(keeper, R"({"login": {}})")["steps"][0]["value"], "from-a-file");
  EXPECT_FALSE(keeper.IsSignedIn("admin"));
  AskKeeper(keeper, R"({"session": {"state": {"cookies": []}}})");
  EXPECT_EQ(AskKeeper(keeper, R"({"login": {}})"),
            Json::parse(R"({"state": {"cookies": []}, "serial": 1})"));

  EXPECT_TRUE(AskKeeper(keeper, R"({"login": {"expired": 1}})").contains("steps"));
  AskKeeper(keeper, R"({"session": {"state": {"cookies": []}}})");
  EXPECT_EQ(AskKeeper(keeper, R"({"login": {"expired": 1}})")["serial"], 2);
  EXPECT_FALSE(keeper.Answer("admin", {{"reset", true}}));
}

TEST(LoginKeeper, ASessionThatKeepsExpiringIsNoLongerShared) {
  LoginKeeper keeper(".", AppWithLogin(R"({"steps": [{"goto": "/"}]})"));
  for (int round = 0; round < 3; ++round) {
    const Json serial = AskKeeper(keeper, R"({"session": {"state": {}}})")["serial"];
    EXPECT_FALSE(AskKeeper(keeper, R"({"login": {}})").contains("steps"));
    keeper.Answer("admin", {{"login", {{"expired", serial}}}});
  }
  AskKeeper(keeper, R"({"session": {"state": {}}})");
  EXPECT_TRUE(AskKeeper(keeper, R"({"login": {}})").contains("steps"));
}

TEST(LoginKeeper, ACommandRunsOnceUntilItsSessionExpires) {
  const TempDir folder;
  LoginKeeper keeper(folder.path(), AppWithLogin(R"({"command":
      "echo run >>runs; echo '> app@1 login'; echo '{\"cookies\": []}'"})"));
  AskKeeper(keeper, R"({"login": {}})");
  EXPECT_TRUE(AskKeeper(keeper, R"({"login": {}})").contains("state"));
  EXPECT_EQ(ReadFile(folder.path() / "runs"), "run\n");
  AskKeeper(keeper, R"({"login": {"expired": 1}})");
  EXPECT_EQ(ReadFile(folder.path() / "runs"), "run\nrun\n");
}

TEST(LoginKeeper, AFailureNamesItsCauseAndQuotesNoOutput) {
  const auto error = [](const char* login) {
    LoginKeeper keeper(".", AppWithLogin(login));
    return StringAt(AskKeeper(keeper, R"({"login": {}})"), "error");
  };
  EXPECT_EQ(error(R"({"command": "echo token-123"})"), "the output of its command is not JSON");
  EXPECT_THAT(error(R"({"command": "exit 4"})"), HasSubstr("status 4"));
  EXPECT_THAT(error(R"({"storageState": "../state.json"})"), HasSubstr("../state.json"));
  EXPECT_THAT(error(R"({"steps": [{"env": "KEEPER_UNSET"}]})"), HasSubstr("KEEPER_UNSET is not"));
  EXPECT_THAT(error("{}"), HasSubstr("app.authFixtures.admin.login"));
}

TEST(RolesWithLogin, AProposalCountsOnceAVariableIsSet) {
  Json app = AppWithLogin(R"({"steps": [{"env": "PROPOSED_PASSWORD"}]})");
  EXPECT_THAT(RolesWithLogin(app), testing::ElementsAre("admin"));
  app["authFixtures"]["admin"]["proposed"] = true;
  EXPECT_THAT(RolesWithLogin(app), testing::IsEmpty());
  EXPECT_THAT(HowToAddLogin(app, "Admin"), HasSubstr("Set PROPOSED_PASSWORD"));
  setenv("PROPOSED_PASSWORD", "anything-at-all", 1);
  EXPECT_THAT(RolesWithLogin(app), testing::ElementsAre("admin"));
}

}  // namespace
}  // namespace toolsweep
