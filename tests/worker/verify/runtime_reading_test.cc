#include "tests/worker/verify/notes_app.h"
#include "tests/worker/verify/runtime_page.h"
#include "worker/verify/checks/reading.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

using RuntimeReading = RuntimePage;
using ReadingTool = NotesApp;

constexpr const char* kListTool = R"({"mutating": false, "examples": {"valid": {}, "invalid": null},
  "drive": {"read": "[data-mcp-l]", "row": true}})";

TEST_F(RuntimeReading, ListsATablesRowsByTheirHeadersWithTheirKeys) {
  Load(kListTool, R"(<table><thead><tr><th>Name<th>State<th></thead>
    <tr data-mcp-l=7><td>Pear<td>Ripe<td><button>Eat</button>
    <tr data-mcp-l=8 hidden><td>Gone<td>Eaten<td>
    <tr data-mcp-l=true><td>Plum<td><td></table>)");
  const Json answer = Call();
  EXPECT_EQ(CompactJson(answer["rows"]),
            R"([{"key":"7","cells":{"3":"Eat","Name":"Pear","State":"Ripe"}},)"
            R"({"cells":{"Name":"Plum"}}])");
  EXPECT_EQ(answer["partial"], true);
}

TEST_F(RuntimeReading, BoundsALongList) {
  Load(kListTool, R"(<ul id=list></ul>
    <script>list.innerHTML = `<li data-mcp-l>${"x".repeat(999)}`.repeat(80)</script>)");
  const Json rows = Call()["rows"];
  ASSERT_EQ(rows.size(), 50);
  EXPECT_EQ(StringAt(rows[0], "text").size(), 300);
}

TEST_F(RuntimeReading, ARowToolAcceptsTheKeyThatTheListGives) {
  Load(R"({"properties": {"key": {}},
         "drive": {"control": "[data-mcp-go]", "commit": "click", "row": true}})",
       R"html(<ul><li data-mcp-l=k1>One <button data-mcp-go onclick="save(1)">Go</button>
          <li data-mcp-l=k2>Two <button data-mcp-go onclick="save(2)">Go</button></ul>)html");
  EXPECT_EQ(StatusOf(R"({"key":"k2"})"), "ok");
  EXPECT_THAT(Saved(), testing::ElementsAre("2"));
}

TEST_F(RuntimeReading, OpensADialogReadsItsVisibleTextAndClosesIt) {
  Load(R"({"mutating": false, "drive": {"open": ["#show"], "read": "#facts"}})",
       R"html(<button id=show onclick="d.showModal()">Details</button>
          <dialog id=d><div id=facts><p>Due today</p><p hidden>Secret</p></div></dialog>)html");
  EXPECT_EQ(Call()["text"], "Due today");
  EXPECT_EQ(Run("d.open"), false);
}

TEST_F(ReadingTool, PassesByWhatThePageShows) {
  EXPECT_THAT(VerifyOn("<ul><li data-mcp-l=1>Pear<li data-mcp-l=2>Plum</ul>", kListTool),
              EndsAs("passed"));
}

TEST_F(ReadingTool, FailsIfThereIsNothingToRead) {
  EXPECT_THAT(VerifyOn("Page<ul><li data-mcp-l=1></ul>", kListTool),
              FailsAs("control-hidden", "no text"));
}

TEST_F(ReadingTool, FailsIfOpeningTheWayWrites) {
  const std::string page = R"html(<p id=facts hidden>Due today</p>
    <button id=show onclick="facts.hidden = false; fetch('/api/notes', {method: 'POST'})">Show</button>)html";
  EXPECT_THAT(VerifyOn(page, R"({"mutating": false, "examples": {"valid": {}, "invalid": null},
                "drive": {"open": ["#show"], "read": "#facts"}})"),
              FailsAs("undeclared-write", "tried to send POST /api/notes"));
  EXPECT_THAT(site_.Received("POST /api/notes"), testing::IsEmpty());
}

TEST(CheckReading, RefusesAnAnswerThatIsNotThePages) {
  const auto check = [](const std::string& rows, const std::string& later = "Plum 5 s") {
    CheckReading(ToolEntry(kListTool), Json{{"rows", ParseJson(rows, "rows")}},
                 {"Pear", "Plum 5 s"}, {"Pear", later});
  };
  EXPECT_NO_THROW(check(R"([{"text": "Pear"}, {"cells": {"a": "Plum", "b": "5 s"}}])"));
  EXPECT_NO_THROW(check(R"([{"text": "Pear"}, {"text": "Plum 5 s"}])", "Plum 6 s"));
  for (const char* rows : {R"([{"text": "Pear"}])", R"([{"text": "Pear"}, {"text": "Plum 6 s"}])",
                           R"([{"text": "Plum"}, {"text": "Pear"}])", R"([{"text": "Pear"}, {}])"})
    EXPECT_THROW(check(rows), CheckFailed) << rows;
}

}  // namespace
}  // namespace toolsweep
