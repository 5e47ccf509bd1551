#include <re2/re2.h>

#include "shards/state_dir.h"
#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CheckedSite : public NotesSite {
 protected:
  void Integrate() {
    Approve({"search", "theme"}, {"commit-per-batch", "--commit-state"});
    Sweep({"integrate"});
    repo_.CommitAll();
  }

  Json Check(std::vector<std::string> options = {"--json"}) const {
    options.insert(options.begin(), "check");
    const CommandResult result = Toolsweep(repo_.root(), options);
    EXPECT_EQ(result.status, Contains(result.out, "\"message\"") ? 1 : 0) << result.err;
    return Json::parse(result.out);
  }

  /// Each as "rule path", after this change, which is then taken back.
  std::vector<std::string> FindingsAfter(const std::string& path, const RE2& from, const char* to) {
    Change(path, from, to);
    std::vector<std::string> findings;
    last_ = Check()["findings"];
    for (const Json& finding : last_) {
      findings.push_back(
          fmt::format("{} {}", StringAt(finding, "rule"), StringAt(finding, "path")));
    }
    repo_.Shell("git checkout -q .");
    return findings;
  }

  void Change(const std::string& path, const RE2& from, const char* to) const {
    std::string text = repo_.Read(path);
    ASSERT_TRUE(RE2::Replace(&text, from, to)) << from.pattern() << " is not in " << text;
    repo_.Write(path, text);
  }

  std::string TableOf(const std::string& page) const {
    const Json tool = ToolOf(page);
    for (const Json& edit : tool["edits"]) {
      if (edit.size() == 1) return edit["path"];
    }
    return "";
  }

  Json last_;
};

constexpr const char* kNewAction =
    R"html(<button onclick="fetch('/api/pin', {method: 'POST'})">Pin note</button></body>)html";

TEST_F(CheckedSite, NamesEachKindOfDriftAtItsPlace) {
  Integrate();
  EXPECT_THAT(Sweep({"check"}), HasSubstr("Code and manifest agree. Checked 3 tools."));
  EXPECT_THAT(FindingsAfter("theme.html", "<body>", "<body>\n\n<h1>Moved down</h1>"), IsEmpty());
  EXPECT_THAT(FindingsAfter("notes.html", "/api/notes\", ", "/api/rejected\", "), IsEmpty());

  EXPECT_THAT(FindingsAfter("index.html", "</body>", kNewAction),
              ElementsAre("undecided-action index.html"));
  EXPECT_EQ(last_[0]["line"], 11);
  EXPECT_THAT(FindingsAfter("theme.html", R"( data-mcp-[\w-]+)", ""),
              ElementsAre("lost-marker theme.html"));
  EXPECT_THAT(FindingsAfter("theme.html", R"(<script type="module".*</script>)", ""),
              ElementsAre("lost-marker theme.html"));
  EXPECT_THAT(
      FindingsAfter("theme.html", R"(  show\(\);)", "fetch('/api/theme', {method: 'PUT'});"),
      ElementsAre("changed-contract theme.html"));
  EXPECT_THAT(StringAt(last_[0], "message"), HasSubstr("it was client and is now server"));
  EXPECT_THAT(FindingsAfter("search.html", "<button>", "<input name='colour'><button>"),
              ElementsAre("changed-contract search.html"));
  EXPECT_THAT(StringAt(last_[0], "message"), HasSubstr("now takes `colour`"));
  EXPECT_THAT(FindingsAfter("theme.html", "<button.*</button>", ""),
              ElementsAre("vanished-action theme.html"));
  EXPECT_THAT(
      FindingsAfter(TableOf("theme"), R"("readOnlyHint": false)", R"("readOnlyHint": true)"),
      ElementsAre("outdated-code theme.html"));

  EXPECT_THAT(FindingsAfter("webmcp/runtime/dom.js", "(?s).*", ""),
              ElementsAre("lost-marker webmcp/runtime/dom.js"));

  Sweep({"reject", IdOf(ToolOf("theme"))});
  EXPECT_THAT(Sweep({"check"}, 1), HasSubstr("is rejected, but still in the code"));
}

TEST_F(CheckedSite, EvidenceGoesStaleWithTheCodeButNotWithACloneOrItsLineEnds) {
  Integrate();
  Sweep({"run"});
  const TempRepo elsewhere;
  elsewhere.Shell("git clone -q -c core.autocrlf=true " + ShellWord(repo_.root().string()) + " .");
  const CommandResult in_clone = Toolsweep(elsewhere.root(), {"check"});
  EXPECT_EQ(in_clone.status, 0) << in_clone.out;

  EXPECT_THAT(FindingsAfter("search.html", "Nothing like", "No such"),
              ElementsAre("stale-evidence search.html"));
  Change("search.html", "Nothing like", "No such");
  // The remedy that check names mends both.
  Change("theme.html", R"( data-mcp-[\w-]+)", "");
  repo_.CommitAll();
  Sweep({"verify"});
  Sweep({"check"});
}

TEST_F(CheckedSite, ChangesNothingAndWorksBesideARunOrAMerge) {
  Integrate();
  Change("index.html", "</body>", kNewAction);
  repo_.Shell("git rev-parse HEAD > .git/MERGE_HEAD");
  const StateDir held_by_a_run(repo_.root());
  const std::string listing = "find . -printf '%p %s %T@\\n' | sort";
  const std::string before = repo_.Shell(listing);
  EXPECT_THAT(Sweep({"check"}, 1), HasSubstr("index.html:11: error: pin_note is a new action"));
  EXPECT_EQ(repo_.Shell(listing), before);
  Sweep({"check", "--path", "theme.html"});
}

TEST_F(CheckedSite, AnInventoryAloneDecidesNothing) {
  EXPECT_THAT(Sweep({"check"}, 2), HasSubstr("--commit-state"));
  Sweep({"inventory"});
  EXPECT_EQ(Check()["findings"].size(), 3);
  Sweep({"reject", "--rest"});
  Sweep({"check"});
}

TEST(CheckSarif, NamesFilesFromTheTopOfTheWorkTreeAndKeepsAlertsApartFromLines) {
  const std::string page = fmt::format("<!doctype html><html><body>\n{}</html>", kNewAction);
  const TempRepo repo(FileMap{{"my site/index.html", "<!doctype html><html><body></body></html>"}});
  repo.CommitAll();
  const fs::path site = repo.root() / "my site";
  ASSERT_EQ(Toolsweep(site, {"inventory"}).status, 0);
  const auto results_with = [&](const std::string& text) {
    repo.Write("my site/café.html", text);
    const CommandResult result = Toolsweep(site, {"check", "--sarif"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("[undecided-action]"));
    return Json::parse(result.out)["runs"][0];
  };
  Json run = results_with(page);
  Json& result = run["results"][0];
  EXPECT_EQ(result["locations"][0]["physicalLocation"], Json::parse(R"({
    "artifactLocation": {"uri": "my%20site/caf%C3%A9.html"}, "region": {"startLine": 2}})"));
  EXPECT_EQ(run["tool"]["driver"]["rules"][result["ruleIndex"].get<int>()]["id"], result["ruleId"]);
  EXPECT_EQ(results_with("\n\n" + page)["results"][0]["partialFingerprints"],
            result["partialFingerprints"]);
}

TEST_F(CheckedSite, EvalsHoldTheApprovedToolsAndWritesOnlyForDisposableData) {
  Sweep({"evals"}, 2);
  Approve({"search", "notes"}, {"no-commit"});
  const auto evals = [&](std::vector<std::string> arguments) {
    return Json::parse(Toolsweep(repo_.root(), std::move(arguments)).out);
  };
  const Json search = ToolOf("search");
  Json cases = evals({"evals"});
  ASSERT_EQ(cases.size(), 1);
  EXPECT_EQ(
      cases[0]["expectedCall"],
      Json::array({{{"functionName", search["id"]}, {"arguments", search["examples"]["valid"]}}}));
  EXPECT_THAT(StringAt(cases[0]["messages"][0], "content"),
              HasSubstr(StringAt(search["examples"]["valid"], "query")));
  EXPECT_EQ(evals({"evals", "--tools"})["tools"].size(), 2);

  Sweep({"policy", "no-commit", "--disposable-data"});
  EXPECT_EQ(evals({"evals"}).size(), 2);
  EXPECT_EQ(evals({"evals", "--route", search["route"]}), cases);
}

}  // namespace
}  // namespace toolsweep
