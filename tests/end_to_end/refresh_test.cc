// Running the inventory again, narrowing the work, and asking for the reasons.
#include "shards/state_dir.h"
#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Refresh : public NotesSite {
 protected:
  void Replace(const std::string& path, std::string_view from, std::string_view to) const {
    ASSERT_THAT(repo_.Read(path), HasSubstr(std::string(from)));
    repo_.Write(path, ReplaceAll(repo_.Read(path), from, to));
  }

  void RenameAndApproveNotes() const {
    Sweep({"inventory"});
    EditState([](Json& state) {
      for (Json& tool : state["tools"]) {
        if (OwnFile(tool) == "notes.html") tool.update({{"id", "jot"}, {"description", "Mine."}});
      }
    });
    Sweep({"approve", "jot", "--note", "fine"});
  }

  /// One area for each page, none of them read yet.
  void SplitIntoAreas() const {
    Sweep({"inventory"});
    EditState([](Json& state) {
      state["tools"] = state["areas"] = state["routeCoverage"] = Json::array();
      for (const std::string page : {"notes", "search", "theme"})
        state["areas"].push_back(
            {{"id", page}, {"paths", {page + ".html"}}, {"status", "pending"}});
    });
  }
};

TEST_F(Refresh, LeavesAllElseAsItWasAndSaysWhatChanged) {
  Sweep({"inventory"});
  const Json before = State()["tools"];
  EXPECT_THAT(Sweep({"inventory"}), HasSubstr("No tool has changed"));
  EXPECT_EQ(State()["tools"], before);

  const Json search = ToolOf("search");
  const std::string gone = IdOf(ToolOf("theme"));
  Replace("notes.html", "/api/notes\", {", "/api/drafts\", {");
  repo_.Shell("git rm -q theme.html");
  const std::string output = Sweep({"inventory"});
  EXPECT_THAT(output,
              AllOf(HasSubstr("Changed: " + IdOf(ToolOf("notes"))), HasSubstr("Gone: " + gone)));
  EXPECT_EQ(ToolOf("search"), search);
}

TEST_F(Refresh, ARewrittenHandlerOrAMovedFileKeepsNameAndDecision) {
  RenameAndApproveNotes();
  Replace("notes.html", "event.target.reset();", "event.target.reset(); console.log(1);");
  Sweep({"inventory"});
  repo_.Shell("git mv notes.html jottings.html");
  Sweep({"inventory"});
  const Json tool = ToolOf("jottings");
  EXPECT_EQ(State()["tools"].size(), 3);
  EXPECT_EQ(IdOf(tool), "jot");
  EXPECT_EQ(tool["description"], "Mine.");
  EXPECT_EQ(tool["status"], "approved");
}

TEST_F(Refresh, ARewrittenHandlerWithAnotherEffectGoesBackToTheGate) {
  RenameAndApproveNotes();
  Replace("notes.html", "/api/notes\", {", "/api/broadcast\", {");
  Sweep({"inventory"});
  EXPECT_EQ(IdOf(ToolOf("notes")), "jot");
  EXPECT_EQ(ToolOf("notes")["status"], "discovered");
  EXPECT_EQ(ToolOf("notes")["contractRevision"], 2);
}

TEST_F(Refresh, AToolInTheCodeIsMarkedAnewAfterItsHandlerIsRewritten) {
  Approve({"notes"}, {"commit-per-batch"});
  Sweep({"integrate"});
  Replace("notes.html", "event.target.reset();", "event.target.reset(); console.log(1);");
  repo_.Shell("git commit -qam Log");
  Sweep({"inventory"});
  Sweep({"integrate"});
  const std::string marker = ToolOf("notes")["drive"]["control"];
  const std::string page = repo_.Read("notes.html");
  EXPECT_EQ(ToolOf("notes")["status"], "integrated");
  EXPECT_THAT(page, HasSubstr(marker.substr(1, marker.size() - 2)));
  EXPECT_EQ(page.find("data-mcp-"), page.rfind("data-mcp-"));
}

TEST_F(Refresh, AScopeReadsItsAreasAndLeavesTheRestForLater) {
  SplitIntoAreas();
  EXPECT_THAT(Sweep({"inventory", "--area", "notes"}), HasSubstr("3 unread areas"));
  EXPECT_EQ(State()["tools"].size(), 1);
  Sweep({"inventory", "--path", "sea*"});
  EXPECT_EQ(State()["tools"].size(), 2);

  const Json notes = ToolOf("notes");
  Replace("notes.html", "/api/notes\", {", "/api/drafts\", {");
  Sweep({"inventory", "--area", "search"});
  EXPECT_EQ(ToolOf("notes"), notes);
  EXPECT_THAT(Sweep({"inventory"}), Not(HasSubstr("Scope")));
  EXPECT_EQ(State()["tools"].size(), 3);
  EXPECT_THAT(CompactJson(ToolOf("notes")["effects"]), HasSubstr("/api/drafts"));
}

TEST_F(Refresh, TheGateAndIntegrationKeepToTheScope) {
  const std::string gate = Sweep({"run", "--read-only"}, 3);
  EXPECT_THAT(gate,
              AllOf(HasSubstr(IdOf(ToolOf("search"))), Not(HasSubstr(IdOf(ToolOf("notes"))))));
  Sweep({"approve", "--read-only"});
  Sweep({"approve", IdOf(ToolOf("theme"))});
  Sweep({"reject", "--rest"});
  EXPECT_THAT(Sweep({"policy", "no-commit"}), HasSubstr("Next: toolsweep run --read-only"));
  EXPECT_THAT(Sweep({"integrate", "--dry-run", "--read-only"}), Not(HasSubstr("theme.html")));
  Sweep({"integrate", "--read-only"});
  EXPECT_EQ(ToolOf("search")["status"], "integrated");
  EXPECT_EQ(ToolOf("theme")["status"], "approved");
  EXPECT_EQ(ToolOf("notes")["status"], "discovered");
  Sweep({"run"}, 3);
  EXPECT_EQ(PhaseNow(), "gate");
}

TEST_F(Refresh, AScopeThatNamesNothingIsRefused) {
  EXPECT_THAT(Sweep({"inventory", "--area", "billing"}, 2), HasSubstr("no area billing"));
  SplitIntoAreas();
  const std::string before = repo_.Read(kManifestPath);
  EXPECT_THAT(Sweep({"run", "--area", "billing"}, 2), HasSubstr("notes, search, theme"));
  EXPECT_THAT(Sweep({"run", "--path", "src/**"}, 2), HasSubstr("matches no area"));
  EXPECT_EQ(repo_.Read(kManifestPath), before);
}

TEST_F(Refresh, ExplainShowsEachStepFromElementToRequest) {
  repo_.Write("api.js", "function post(url) {\n  return fetch(url, { method: 'DELETE' });\n}\n");
  repo_.Write("trash.html",
              "<script src='api.js'></script>\n<button onclick=\"post('/api/trash')\">\n"
              "Empty trash</button>\n<button onclick='this.hidden = true'>Close</button>\n");
  repo_.Write("trash.test.js", "");
  EXPECT_THAT(Sweep({"explain", "trash.html"}, 2), HasSubstr("toolsweep inventory"));
  Sweep({"inventory"});
  const std::string before = repo_.Read(kManifestPath);
  const std::string id = IdOf(ToolOf("trash"));

  const std::string chain = Sweep({"explain", id});
  EXPECT_THAT(chain,
              AllOf(HasSubstr("gate: destructive"),
                    ContainsRegex("DELETE /api/trash\n +trash.html:2 .*\n +api.js:2 +return")));
  EXPECT_EQ(Sweep({"explain", "./trash.html:3"}), chain);
  EXPECT_THAT(Sweep({"explain", "trash.html:4"}),
              AllOf(HasSubstr("No tool for button \"Close\""), Not(HasSubstr(id))));
  EXPECT_THAT(Json::parse(Sweep({"explain", "api.js:2", "--json"}))["passesThrough"],
              ElementsAre(id));
  EXPECT_THAT(Sweep({"explain", "trash.test.js"}), HasSubstr("Left out"));
  EXPECT_THAT(Sweep({"explain", "../trash.html"}, 2), HasSubstr("neither a tool nor a file"));
  EXPECT_EQ(repo_.Read(kManifestPath), before);

  repo_.Write("trash.html", "<p>Gone</p>\n");
  EXPECT_THAT(Sweep({"explain", id}), HasSubstr("no longer in the code"));
}

TEST(SharedCode, APackagesActionIsAToolOfEachAppThatRendersIt) {
  FileMap files = {{"package.json", R"({"workspaces": ["apps/*", "kit"]})"},
                   {"kit/package.json", R"({"name": "kit", "main": "vote.jsx"})"},
                   {"kit/vote.jsx", R"(export const Vote = () =>
                       <button onClick={() => fetch("/votes", {method: "POST"})}>Vote</button>;)"}};
  for (const std::string app : {"blog", "shop", "wiki"}) {
    files["apps/" + app + "/package.json"] = R"({"dependencies": {"next": "15", "kit": "*"}})";
    files[fmt::format("apps/{0}/pages/{0}.jsx", app)] =
        app == "wiki" ? "export default () => <p />;"
                      : "import {Vote} from 'kit'; export default () => <Vote />;";
  }
  const TempRepo repo(files);
  ASSERT_EQ(Toolsweep(repo.root(), {"inventory"}).status, 0);
  const Manifest manifest = ReadManifest(repo.root()).value();
  std::map<std::string, std::string> route_by_app;
  for (const Json& tool : manifest.tools())
    route_by_app[AppName(manifest.AppOf(tool))] = StringAt(tool, "route");
  EXPECT_THAT(route_by_app,
              ElementsAre(testing::Pair("blog", "/blog"), testing::Pair("shop", "/shop")));
}

TEST_F(Refresh, FilesThatCannotBeReadAreNamedAndStopNothing) {
  const std::string button = "<!doctype html><html><body><button onclick='save()'>Save</button>";
  repo_.Write("huge.html", button + std::string(kMaxSourceBytes, ' '));
  repo_.Write("binary.html", button + std::string(4, '\0'));
  std::string deep = button;
  for (int level = 0; level < 5000; ++level) deep += "<div>";
  repo_.Write("deep.html", deep);
  repo_.Shell("ln -s loop.html loop.html && ln -s . again");
  Sweep({"inventory"});
  EXPECT_EQ(State()["tools"].size(), 3);
  const std::string unread = CompactJson({State()["pipeline"]["unread"], State()["routeCoverage"]});
  for (const char* path : {"huge.html", "binary.html", "deep.html", "loop.html"})
    EXPECT_THAT(unread, HasSubstr(fmt::format(R"("path":"{}")", path)));
}

}  // namespace
}  // namespace toolsweep
