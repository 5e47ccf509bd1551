#include "coordinator/review/desk.h"

#include "coordinator/phases/gate.h"
#include "coordinator/review/decisions.h"
#include "tests/coordinator/review/sample_desk.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

class DeskAtTheGate : public SampleGate {
 protected:
  /// On the tools as the desk last showed them.
  Json DecisionOn(const char* action, const std::vector<std::string>& ids,
                  Json decision = Json::object()) {
    decision["action"] = action;
    for (const std::string& id : ids)
      decision["tools"].push_back(Json::array({id, desk_.edition()->RowNamed(id).shown["seal"]}));
    return decision;
  }

  /// Why it was refused, or empty.
  std::string Decide(const Json& decision) {
    return StringAt(desk_.Decide(Json::array({decision})).at(0), "refused");
  }

  Desk desk_{repo_.root()};
};

TEST_F(DeskAtTheGate, DecidesExactlyAsTheCommandLineDoes) {
  Manifest expected = *ReadManifest(repo_.root());
  ApproveInBulk(expected, true, true);
  ApproveTool(expected, "write", {"why", true, "one mail", ""});
  ApproveTool(expected, "pay", {.note = "fine", .lift_gate = "only a quote"});
  SetPolicy(expected, {"no-commit", true, true}, false);

  const Json policy = {{"commits", "no-commit"}, {"commitState", true}, {"disposableData", true}};
  desk_.Decide(Json::array(
      {DecisionOn("bulk", {"read", "prefer"}),
       DecisionOn("approve", {"write"},
                  {{"note", "why"}, {"fillOnly", true}, {"productionEffect", "one mail"}}),
       DecisionOn("approve", {"pay"}, {{"note", "fine"}, {"liftGate", "only a quote"}}),
       {{"action", "policy"}, {"policy", policy}, {"was", desk_.News(0)["overview"]["policy"]}}}));
  EXPECT_EQ(repo_.Read(kManifestPath), PrettyJson(expected.document()));
  EXPECT_EQ(expected.phase(), Phase::kIntegrate);
}

TEST_F(DeskAtTheGate, AServerWriteIsApprovedOnlyAloneAndWithANote) {
  EXPECT_THAT(Decide(DecisionOn("approve", {"write"})), HasSubstr("writes to the server"));
  EXPECT_THAT(Decide(DecisionOn("approve", {"read", "write"}, {{"note", "x"}})),
              HasSubstr("one tool at a time"));
  EXPECT_THAT(Decide(DecisionOn("approve", {"pay"}, {{"note", "x"}})), HasSubstr("payment gate"));
  Decide(DecisionOn("bulk", {"read", "write", "pay"}));
  EXPECT_EQ(Saved("read")["status"], "approved");
  EXPECT_EQ(Saved("write")["status"], "discovered");
  EXPECT_EQ(Saved("pay")["status"], "rejected");
}

TEST_F(DeskAtTheGate, AToolThatChangedSinceItWasShownIsNotApproved) {
  const Json decision = DecisionOn("bulk", {"read", "prefer"});
  ChangeOnDisk([](Manifest& manifest) {
    (*manifest.FindTool("prefer"))["inputSchema"]["properties"]["more"] = {{"type", "string"}};
  });
  const std::string before = repo_.Read(kManifestPath);
  EXPECT_THAT(Decide(decision), HasSubstr("prefer has changed"));
  EXPECT_EQ(repo_.Read(kManifestPath), before);
}

TEST_F(DeskAtTheGate, NewerDecisionsOfOthersAreKept) {
  const Json stale_policy = {{"action", "policy"},
                             {"policy", {{"commits", "no-commit"}, {"disposableData", true}}},
                             {"was", PolicyOf(desk_.edition()->manifest)}};
  ChangeOnDisk([](Manifest& manifest) {
    RejectTools(manifest, {"read"});
    SetPolicy(manifest, {"no-commit"}, false);
  });
  const Json results = desk_.Decide(Json::array(
      {DecisionOn("approve", {"read"}), stale_policy, DecisionOn("approve", {"prefer"})}));
  EXPECT_THAT(StringAt(results[0], "refused"), HasSubstr("read has changed"));
  EXPECT_THAT(StringAt(results[1], "refused"), HasSubstr("policy has changed"));
  EXPECT_EQ(Saved("read")["status"], "rejected");
  EXPECT_EQ(Saved("prefer")["status"], "approved");
  EXPECT_EQ(desk_.News(0)["overview"]["policy"]["disposableData"], false);
}

TEST_F(DeskAtTheGate, ItReadsBesideAWriterAndNeverKeepsTheLock) {
  {
    const StateDir other_command(repo_.root());
    EXPECT_EQ(desk_.News(0)["rows"].size(), 4);
    EXPECT_THROW(Decide(DecisionOn("reject", {"read"})), StateLocked);
  }
  EXPECT_EQ(Decide(DecisionOn("reject", {"read"})), "");
  EXPECT_NO_THROW(StateDir{repo_.root()});
}

TEST_F(DeskAtTheGate, TakingADecisionBackRestoresTheEntry) {
  const Json write = Saved("write");
  const Json pay = Saved("pay");
  Decide(DecisionOn("approve", {"write"}, {{"note", "x"}, {"fillOnly", true}}));
  Decide(DecisionOn("approve", {"pay"}, {{"note", "x"}, {"liftGate", "y"}}));
  EXPECT_THAT(Decide(DecisionOn("undecide", {"write", "read"})), HasSubstr("read is discovered"));
  EXPECT_EQ(Saved("write")["status"], "approved");
  Decide(DecisionOn("undecide", {"write", "pay"}));
  EXPECT_EQ(Saved("write"), write);
  EXPECT_EQ(Saved("pay"), pay);
}

TEST_F(DeskAtTheGate, BadEditsAndMalformedDecisionsChangeNothing) {
  const std::string before = repo_.Read(kManifestPath);
  const auto edit = [&](const std::string& name, const std::string& description) {
    return Decide(DecisionOn("edit", {"read"}, {{"name", name}, {"description", description}}));
  };
  const std::string key = "ghp_" + std::string(36, 'a');
  EXPECT_THAT(edit("write", "x"), HasSubstr("another tool is named write"));
  EXPECT_THAT(edit("two words", "x"), HasSubstr("letters, digits"));
  EXPECT_THAT(edit("read", " \r\n"), HasSubstr("between 1 and"));
  EXPECT_THAT(edit("read", "Use " + key), HasSubstr("an API key"));
  EXPECT_THAT(Decide(DecisionOn("approve", {"write"}, {{"note", key}})), HasSubstr("an API key"));
  const Json bad_policy = {{"action", "policy"}, {"was", PolicyOf(desk_.edition()->manifest)}};
  for (const Json& junk : {Json(), Json(7), Json{{"action", "reject"}, {"tools", {1, 2}}},
                           DecisionOn("delete", {"read"}), bad_policy}) {
    EXPECT_NE(Decide(junk), "") << junk;
  }
  EXPECT_EQ(repo_.Read(kManifestPath), before);
}

TEST_F(DeskAtTheGate, AToolKeepsItsNameWhileABatchIsUnfinished) {
  ChangeOnDisk([](Manifest& manifest) { manifest.pipeline()["batch"] = Json::object(); });
  EXPECT_THAT(Decide(DecisionOn("edit", {"read"}, {{"name", "look"}, {"description", "x"}})),
              HasSubstr("interrupted batch"));
}

TEST_F(DeskAtTheGate, NewsHoldOnlyWhatHasChanged) {
  const Json first = desk_.News(0);
  EXPECT_FALSE(desk_.News(first["edition"]).contains("rows"));
  ChangeOnDisk([](Manifest& manifest) { RejectTools(manifest, {"write"}); });
  const Json second = desk_.News(first["edition"]);
  EXPECT_EQ(second["complete"], false);
  ASSERT_EQ(second["rows"].size(), 1);
  EXPECT_EQ(second["rows"][0]["status"], "rejected");

  ChangeOnDisk([](Manifest& manifest) { manifest.tools().erase(3); });
  const Json third = desk_.News(second["edition"]);
  EXPECT_EQ(third["complete"], true);
  EXPECT_EQ(third["rows"].size(), 3);
}

TEST_F(DeskAtTheGate, ADamagedManifestIsNamedUntilItIsMended) {
  const std::string sound = repo_.Read(kManifestPath);
  repo_.Write(kManifestPath, "{\n\"webmcpify\": 3,,");
  EXPECT_THAT(StringAt(desk_.News(0), "problem"), HasSubstr("manifest.json:2"));
  EXPECT_EQ(desk_.News(0)["rows"].size(), 4);
  repo_.Write(kManifestPath, sound);
  EXPECT_EQ(desk_.News(0)["problem"], "");
}

TEST_F(SampleGate, OwnersComeFromTheTopOfTheWorkTree) {
  repo_.Shell("mkdir web; mv .webmcpify web; echo '/web/src/ @web' >CODEOWNERS");
  repo_.CommitAll();
  EXPECT_EQ(Desk(repo_.root() / "web").News(0)["rows"][0]["owners"], Json::array({"@web"}));
}

}  // namespace
}  // namespace toolsweep
