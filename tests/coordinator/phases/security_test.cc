#include "coordinator/phases/security.h"

#include <gmock/gmock.h>

#include "coordinator/phases/gate.h"
#include "support/text.h"
#include "tests/testing/errors.h"
#include "tests/testing/sample_manifest.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

/// A tool as analysis proposed it with `found`, after a person has made `edits`.
Manifest WithEditedTool(const Json& edits, const Json& found = Json::object()) {
  Json tool = SampleTool("save", found);
  for (const char* key : {"mutating", "gate", "effects", "inputSchema", "annotations", "drive"}) {
    tool["analysed"][key] = Fingerprint(tool, key);
  }
  tool.update(edits);
  const Json gated = SampleTool(
      "wipe", {{"gate", "destructive"}, {"status", "rejected"}, {"drive", {{"control", "#wipe"}}}});
  return {CompactJson(SampleManifest("gate", {tool, gated})), "sample"};
}

std::string FindingsAfter(const Json& edits, const Json& found = Json::object()) {
  const Manifest manifest = WithEditedTool(edits, found);
  return Join(SecurityFindings(manifest, manifest.tools()[0]), "; ");
}

Json Taking(const char* parameter) {
  return {{"inputSchema", {{"properties", {{parameter, Json::object()}}}}}};
}

TEST(Checklist, ASecretIsNamedByItsKindAndNeverRepeated) {
  const std::string key = "sk_live_" + std::string(24, 'a');
  EXPECT_EQ(FindingsAfter({{"description", "Use " + key}}), "its `description` holds an API key");
  EXPECT_EQ(FindingsAfter({{"description", "Like sk_live_... or https://user:pass@host"}}), "");
}

TEST(Checklist, EveryParameterNeedsAFieldAndNoneIsACredential) {
  const Json form = {{"drive", {{"fields", {{{"param", "title"}}, {{"param", "newPassword"}}}}}}};
  EXPECT_EQ(FindingsAfter(Taking("title"), form), "");
  EXPECT_THAT(FindingsAfter(Taking("is_admin"), form), HasSubstr("no field of its form"));
  EXPECT_THAT(FindingsAfter(Taking("newPassword"), form), HasSubstr("credential"));
}

TEST(Checklist, AToolMayNotSayLessThanItDoes) {
  const auto sending = [](const Json& method) {
    return Json{{"mutating", "server"}, {"effects", {{{"method", method}, {"path", "/a"}}}}};
  };
  EXPECT_THAT(FindingsAfter({{"mutating", "client"}}), HasSubstr("readOnlyHint"));
  EXPECT_THAT(FindingsAfter({{"mutating", false}}, sending("PUT")), HasSubstr("sends PUT /a"));
  EXPECT_EQ(FindingsAfter({{"mutating", false}}, sending(nullptr)), "");
  EXPECT_THAT(FindingsAfter({{"mutating", false}, {"effects", Json::array()}}, sending("PUT")),
              HasSubstr("`effects`"));
  EXPECT_THAT(FindingsAfter({{"gate", nullptr}}, {{"gate", "payment"}}), HasSubstr("--lift-gate"));
}

TEST(Checklist, ADriveMayNotBePointedAtAGatedControl) {
  EXPECT_THAT(FindingsAfter({{"drive", {{"control", "#wipe"}}}}), HasSubstr("control of wipe"));
  EXPECT_EQ(FindingsAfter({{"drive", {{"control", "#other"}}}}), "");
}

TEST(Checklist, ASourceLiesInTheRepository) {
  for (const char* source : {"../a.ts:1", "/etc/hosts", "a/.git/config:2"}) {
    EXPECT_THAT(FindingsAfter({{"source", {source}}}), HasSubstr("no file of the repository"));
  }
  EXPECT_EQ(FindingsAfter({{"source", {"a/../..b/.github/c.ts:1"}}}), "");
}

TEST(Checklist, TheGateApprovesNoToolThatFailsIt) {
  Manifest manifest = WithEditedTool(Taking("is_admin"));
  EXPECT_THAT(ApproveInBulk(manifest, true, true), testing::IsEmpty());
  EXPECT_THAT(manifest.Blockers(), testing::ElementsAre(HasSubstr("[security] save")));
  EXPECT_THAT(ErrorOf([&] { ApproveTool(manifest, "save", {}); }), HasSubstr("checklist"));
  RejectTools(manifest, {"save"});
  EXPECT_THAT(manifest.Blockers(), testing::IsEmpty());
}

}  // namespace
}  // namespace toolsweep
