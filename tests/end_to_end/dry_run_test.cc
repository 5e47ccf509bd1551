#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class Preview : public NotesSite {
 protected:
  CommandResult DryRun(std::vector<std::string> options = {}, const char* folder = ".") const {
    options.insert(options.begin(), {"integrate", "--dry-run"});
    CommandResult result = Toolsweep(repo_.root() / folder, options);
    EXPECT_EQ(result.status, 0) << result.err;
    return result;
  }

  std::string EveryFile() const {
    return repo_.Shell("find . -path ./.git -prune -o -printf '%p %s %T@\\n' | sort");
  }
};

TEST_F(Preview, ThePatchIsWhatIntegrationDoesAndNothingIsWrittenOrBuilt) {
  const std::string theme = repo_.Read("theme.html");
  repo_.Write("theme.html", "\xEF\xBB\xBF" + ReplaceAll(Trim(theme), "\n", "\r\n"));
  repo_.Write("d\xC3\xA9j\xC3\xA0 [id]/a \"b\".html", ReplaceAll(theme, "theme", "font"));
  repo_.Write("README.md", "no line end");
  repo_.CommitAll();
  Sweep({"inventory"});
  Sweep({"approve", "--client", "--read-only"});
  Approve({"notes"}, {"no-commit"});
  SetApp("buildCommand", "touch .git/built");

  const std::string before = EveryFile();
  const CommandResult preview = DryRun();
  EXPECT_EQ(EveryFile(), before);
  EXPECT_FALSE(repo_.Has(".git/built"));
  EXPECT_THAT(preview.out, HasSubstr(R"(+++ "b/d\303\251j\303\240 [id]/a \042b\042.html")"));
  repo_.Write(".git/patch", preview.out);
  repo_.Shell("git apply --cached .git/patch");

  Sweep({"integrate"});
  EXPECT_EQ(repo_.Shell("git diff; git ls-files -o -- . ':!.webmcpify'"), "");
  EXPECT_EQ(DryRun().out, "");
}

TEST_F(Preview, ShowsTheUndecidedUntilSomeAreApprovedAndSaysWhatGetsNoPatch) {
  EXPECT_THAT(Sweep({"integrate", "--dry-run"}, 2), HasSubstr("too early"));
  repo_.Shell("echo '<!-- mine -->' >>search.html");
  Sweep({"inventory"});
  const std::string refused = IdOf(ToolOf("search"));
  EXPECT_THAT(DryRun().err,
              HasSubstr("No patch for " + refused + ": search.html held uncommitted"));
  const Json report = Json::parse(DryRun({"--json"}).out);
  EXPECT_EQ(report["patch"], DryRun().out);
  for (const Json& tool : report["tools"]) EXPECT_EQ(tool["patched"], tool["id"] != refused);
  EXPECT_THAT(report["files"], testing::Contains("notes.html"));

  Sweep({"approve", "--client"});
  EXPECT_THAT(DryRun().out, Not(HasSubstr("notes.html")));
  EXPECT_THAT(DryRun({"--undecided"}).out, HasSubstr("notes.html"));
}

TEST_F(Preview, InAFolderOfARepositoryThePatchAppliesFromThatFolder) {
  repo_.Shell("mkdir site; git mv *.html site");
  repo_.CommitAll();
  ASSERT_TRUE(Toolsweep(repo_.root() / "site", {"inventory"}).ok());
  repo_.Write(".git/patch", DryRun({}, "site").out);
  repo_.Shell("cd site; git apply ../.git/patch");
  EXPECT_THAT(repo_.Read("site/theme.html"), HasSubstr("data-mcp-"));
}

}  // namespace
}  // namespace toolsweep
