#include "coordinator/phases/heal/fixer_changes.h"

#include <gmock/gmock.h>

#include "coordinator/phases/integrate/generated_files.h"
#include "support/error.h"
#include "support/text.h"
#include "tests/testing/sample_manifest.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

constexpr const char* kFixedTable = "src/webmcp/tools/main.ts";
constexpr const char* kMarkedSource = "<a data-mcp-aaa111 onClick={save}>Save</a>\n<b>Other</b>\n";

Json WiredSample(const std::string& id) {
  const Json edits = {{{"path", kFixedTable}},
                      {{"path", "src/a.tsx"}, {"text", " data-mcp-aaa111"}}};
  return SampleTool(id, {{"status", "failed"},
                         {"edits", edits},
                         {"drive", {{"control", "[data-mcp-aaa111]"}, {"commit", "click"}}}});
}

class FixerChanges : public testing::Test, private Progress {
 protected:
  /// Why the changes are refused, or else the values that are taken.
  std::string Outcome(const FileChanges& changes, const std::string& id = "save") {
    try {
      const FixerAnswer answer = ReadFixerChanges(run_, *run_.manifest().FindTool(id), changes);
      return (answer.changes_contract ? "gate " : "taken ") + CompactJson(answer.repair.values);
    } catch (const Error& refusal) {
      return refusal.what();
    }
  }

  FileChanges InManifest(const std::string& pointer, const Json& value) {
    Json after = run_.manifest().document();
    after[Json::json_pointer(pointer)] = value;
    return {
        {std::string(kManifestPath), {PrettyJson(run_.manifest().document()), CompactJson(after)}}};
  }

  FileChanges InTable(std::string_view from, std::string_view to) {
    const Json& tools = run_.manifest().tools();
    const std::string table =
        ToolTables({"src/webmcp", ".ts"}, {&tools[0], &tools[1]})[kFixedTable];
    std::string after = table;
    after.replace(after.find(from), from.size(), to);
    return {{kFixedTable, {table, after}}};
  }

  static FileChanges InSource(std::string_view from, std::string_view to) {
    return {{"src/a.tsx", {kMarkedSource, ReplaceAll(kMarkedSource, from, to)}}};
  }

 private:
  void Begin(std::string_view, std::size_t) override {}
  void Step(std::string_view) override {}
  void Note(std::string_view) override {}

  const Json by_hand_ = SampleTool(
      "find", {{"status", "failed"}, {"identity", nullptr}, {"source", {"src/find.js:1"}}});
  TempRepo repo_{{{std::string(kManifestPath),
                   CompactJson(SampleManifest(
                       "heal", {WiredSample("save"), WiredSample("send"), by_hand_}))}}};
  toolsweep::Run run_{{.root = repo_.root()}, *this};
};

TEST_F(FixerChanges, InTheManifestOnlyTheToolsOwnWayOfWorkingIsTaken) {
  EXPECT_EQ(Outcome(InManifest("/tools/0/route", "/new")), R"(taken {"route":"/new"})");
  EXPECT_EQ(Outcome(InManifest("/tools/0/auth", "session")), R"(gate {"auth":"session"})");
  EXPECT_THAT(Outcome(InManifest("/tools/0/status", "verified")), HasSubstr("`status`"));
  EXPECT_THAT(Outcome(InManifest("/tools/1/route", "/new")), HasSubstr("outside the tool's entry"));
  EXPECT_THAT(Outcome(InManifest("/app/disposableData", true)), HasSubstr("outside the tool's"));
  EXPECT_THAT(Outcome(InManifest("/tools", 3)), HasSubstr("took some out"));
  EXPECT_EQ(Outcome(InManifest("/tools/0/route", "/")), "it changed nothing");
}

TEST_F(FixerChanges, ATableIsReadAsDataAndNeverTakenAsCode) {
  EXPECT_EQ(Outcome(InTable("\"click\"", "\"enter\"")),
            R"(taken {"drive":{"control":"[data-mcp-aaa111]","commit":"enter"}})");
  EXPECT_THAT(Outcome(InTable("Does something.", "Does more.")), testing::StartsWith("gate"));
  EXPECT_THAT(Outcome(InTable("\"click\"", "\"enter\""), "send"), HasSubstr("save, another tool"));
  EXPECT_THAT(Outcome(InTable("\"click\"", "run()")),
              HasSubstr("nothing but the tools' definitions"));
  EXPECT_THAT(Outcome(InTable("export", "run();\nexport")), HasSubstr("nothing but the tools'"));
}

TEST_F(FixerChanges, SourceMayGainOnlyMarkersThatTheDriveUses) {
  EXPECT_THAT(Outcome(InSource("<b>", "<b data-mcp-aaa111>")),
              testing::StartsWith("taken {\"drive"));
  EXPECT_THAT(Outcome(InSource("<b>", "<b data-mcp-new>")), HasSubstr("does not use"));
  EXPECT_THAT(Outcome(InSource("<b>", "<b data-mcp-aaa111={run()}>")),
              HasSubstr("more than markers"));
  EXPECT_THAT(Outcome(InSource("{save}", "{wipe}")), HasSubstr("more than markers"));
  EXPECT_THAT(Outcome({{"src/a.tsx", {kMarkedSource, {}}}}), HasSubstr("deleted src/a.tsx"));
  EXPECT_THAT(Outcome({{"src/b.tsx", {{}, "new"}}}), HasSubstr("added src/b.tsx"));
}

TEST_F(FixerChanges, AToolThatOthersWiredMayChangeItsOwnCodeButReachNothingNew) {
  const std::string code = "fetch('/api/find')";
  EXPECT_EQ(Outcome({{"src/find.js", {code, "await " + code}}}, "find"), "taken {}");
  EXPECT_THAT(Outcome({{"src/find.js", {code, "fetch('/api/admin')"}}}, "find"),
              HasSubstr("/api/admin"));
  EXPECT_THAT(Outcome({{"src/find.js", {code, "await " + code}}}),
              HasSubstr("no part of the tool's"));
}

}  // namespace
}  // namespace toolsweep
