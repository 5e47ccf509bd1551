#include "support/path_spelling.h"
#include "support/text.h"
#include "tests/survival/checkout.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Moves the site into `site/`, beside a folder that a sparse checkout can leave out.
const std::string kMonorepo = R"(
  (cd origin; mkdir site other; git mv *.html README.md site; echo x >other/x.txt
   git add -A; git commit -qm monorepo)
)";

const std::string kWithLibrary = R"sh(
  git init -q library
  (cd library; echo 'export const save = (body) => fetch("/api/shared", {method: "PUT", body});' >api.js
   cp ../origin/theme.html widget.html; sed -i 's/dark mode/contrast/; s/theme/contrast/g' widget.html
   git add -A; git commit -qm library)
  (cd origin; git submodule add -q "$ORIGIN/../library" library; git commit -qm library)
)sh";

struct GitLayout {
  const char* name;
  std::string script;
};

const std::vector<GitLayout> kGitLayouts = {
    {"Shallow", "git clone -q --depth 1 $ORIGIN work; cd work; test -e .git/shallow"},
    {"Blobless",
     "git clone -q --filter=blob:none $ORIGIN work; cd work; ls .git/objects/pack/*.promisor"},
    {"Sparse",
     kMonorepo + "git clone -q $ORIGIN work; cd work; git sparse-checkout set site; cd site"},
    {"SparseByPatterns",
     "(cd origin; echo x >big.bin; git add -A; git commit -qm big); git clone -q $ORIGIN work\n"
     "cd work; git sparse-checkout set --no-cone '/*' '!/big.bin'; test ! -e big.bin"},
    {"SparseIndexOfABloblessShallowClone",
     kMonorepo + "git clone -q --depth 1 --filter=blob:none --sparse $ORIGIN work; cd work\n"
                 // Nothing that was left out may be needed.
                 "git sparse-checkout set --sparse-index site; rm -rf ../origin; cd site"},
    {"SplitIndex", "cd origin; git update-index --split-index; ls .git/sharedindex.*"},
    {"ManyFiles", "git clone -q -c feature.manyFiles=true $ORIGIN work; cd work"},
    {"LinkedWorktree", "git -C origin worktree add -q ../work; cd work"},
    {"WorktreeOfABareRepository",
     "git clone -q --bare $ORIGIN bare; git -C bare worktree add -q --detach ../work; cd work"},
    {"SeparateGitFolder", "git clone -q --separate-git-dir store $ORIGIN work; cd work"},
    {"InsideASubmodule",
     "git init -q work; cd work; git submodule add -q $ORIGIN site; git commit -qm top; cd site"},
    {"LargeFileStorage",
     "cd origin; git lfs install --local; git lfs track '*.bin' search.html; echo x >big.bin\n"
     "git add --renormalize .; git add -A; git commit -qm lfs; touch -d tomorrow big.bin "
     "search.html"},
    {"WindowsLineEnds", "git clone -q -c core.autocrlf=true $ORIGIN work; cd work"},
    {"Sha256",
     "cd origin; rm -rf .git; git init -q --object-format=sha256; git add -A; git commit -qm "
     "pages"},
    {"Reftable", "git clone -q --ref-format=reftable $ORIGIN work; cd work; test -d .git/reftable"},
    {"SubFolder", kMonorepo + "cd origin; echo y >>other/x.txt; cd site"},
    {"FoldersWithSpacesAndStrayBytes",
     R"sh(top=$(printf 'my \351 work'); site=$(printf 'the [\377] site'); mv origin "$top"; cd "$top"
          mkdir "$site"; git mv *.html README.md "$site"; git commit -qm move; cd "$site")sh"},
    {"FilesAssumedUnchanged", "git clone -q -c core.ignoreStat=true $ORIGIN work; cd work"},
    {"FilesThatSkipTheWorkTree", "cd origin; git update-index --skip-worktree *.html"},
    {"SettingsThatHideChanges",
     "cd origin; git config status.showUntrackedFiles no; git config diff.relative true\n"
     "git config color.ui always; git config status.branch true; git config status.short true"},
};

class GitLayouts : public GitCheckout, public testing::WithParamInterface<GitLayout> {};

TEST_P(GitLayouts, GiveTheRightToolsBaselineCommitAndAudit) {
  if (Contains(GetParam().script, "reftable") && !GitHasReftable()) {
    GTEST_SKIP() << "reftable needs git 2.45, and this is " << InRoot("git --version");
  }
  Arrange(GetParam().script);
  InRoot("echo mine >'my draft.txt'");
  const std::string head(Trim(InRoot("git rev-parse HEAD")));
  const std::string show_index = "cksum <\"$(git rev-parse --git-path index)\"";
  const std::string index = InRoot(show_index);

  Sweep({"inventory"});
  EXPECT_THAT(FilesWithTools(), ElementsAre("notes.html", "search.html", "theme.html"));
  EXPECT_EQ(State()["pipeline"]["baselineSha"], head);
  EXPECT_EQ(State()["pipeline"]["baselineDirty"], Json({"my draft.txt"}));
  EXPECT_EQ(InRoot(show_index), index);

  Decide({"search.html"}, "commit-per-batch");
  Sweep({"integrate"});
  EXPECT_EQ(Trim(InRoot("git rev-parse HEAD~")), head);
  EXPECT_EQ(InRoot("git diff --no-color --no-renames --relative --name-status HEAD~ HEAD | "
                   "grep -v '^A.webmcp/'"),
            "M\tREADME.md\nM\tsearch.html\n");
  EXPECT_EQ(InRoot("git diff --no-renames --no-relative --name-only --diff-filter=D HEAD~ HEAD"),
            "");
  InRoot(
      "git cat-file --filters \"HEAD:$(git rev-parse --show-prefix)search.html\" | cmp - "
      "search.html");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));

  InRoot("echo stray >>theme.html");
  EXPECT_THAT(Sweep({"audit"}, 1),
              testing::AllOf(HasSubstr(" 1 flagged"), HasSubstr("theme.html:")));
}

INSTANTIATE_TEST_SUITE_P(, GitLayouts, testing::ValuesIn(kGitLayouts),
                         [](const auto& layout) { return layout.param.name; });

TEST_F(GitCheckout, BeforeTheFirstCommitEveryFileIsUncommittedWork) {
  Arrange("cd origin; rm -rf .git; git init -q; git add theme.html");
  EXPECT_THAT(Sweep({"inventory"}), HasSubstr("Commit "));
  EXPECT_THAT(FilesWithTools(), ElementsAre("notes.html", "search.html", "theme.html"));
  EXPECT_TRUE(State()["pipeline"]["baselineSha"].is_null());
  EXPECT_EQ(State()["pipeline"]["baselineDirty"].size(), NotesPages().size());

  InRoot("git add *.*; git commit -qm first");
  Decide({"theme.html"}, "commit-per-batch");
  Sweep({"integrate"});
  EXPECT_EQ(StringAt(State()["pipeline"], "baselineSha") + "\n", InRoot("git rev-parse HEAD~"));
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
}

TEST_F(GitCheckout, FilesWhoseNamesAreNotUtf8AreReadEditedAndLeftAlone) {
  Arrange(R"sh(cd origin; git mv theme.html "$(printf 'th\350me.html')"
    git mv search.html "$(printf 'th\351me.html')"; git commit -qm rename
    echo '<!-- draft -->' >>"$(printf 'th\351me.html')")sh");
  const std::string clean = PathText("th\xE8me.html");
  const std::string dirty = PathText("th\xE9me.html");
  const std::string draft = ReadFile(root_ / "th\xE9me.html");
  Sweep({"inventory"});
  EXPECT_THAT(FilesWithTools(), ElementsAre("notes.html", clean, dirty));
  EXPECT_EQ(State()["pipeline"]["baselineDirty"], Json({dirty}));

  Decide({clean, dirty}, "commit-per-batch");
  Sweep({"integrate"}, 1);
  EXPECT_THAT(InRoot("git show 'HEAD:th\xE8me.html'"), HasSubstr("data-mcp-"));
  EXPECT_EQ(ReadFile(root_ / "th\xE9me.html"), draft);
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
  InRoot("git checkout -q 'th\xE9me.html'");
  Sweep({"verify"}, 1);
  for (const Json state = State(); const Json& tool : state["tools"]) {
    EXPECT_EQ(tool["status"] == "verified", OwnFile(tool) == clean) << tool.dump(1);
  }
}

TEST_F(GitCheckout, AnEditThatGitWasToldNotToSeeIsUncommittedWork) {
  Arrange(
      "cd origin; git update-index --assume-unchanged theme.html\n"
      "git update-index --skip-worktree notes.html; echo '<!-- -->' | tee -a theme.html "
      ">>notes.html");
  Sweep({"inventory"});
  EXPECT_EQ(State()["pipeline"]["baselineDirty"], Json({"notes.html", "theme.html"}));
}

TEST_F(GitCheckout, ASubmoduleIsFollowedIntoButNeverEdited) {
  scratch_.Write("origin/share.html", R"(<html><head></head><body><button id="s">Share list</button>
<script type="module">import { save } from "./library/api.js";
document.getElementById("s").addEventListener("click", () => save("all"));</script></body></html>)");
  Arrange("git -C origin add -A" + kWithLibrary +
          "git clone -q --recurse-submodules $ORIGIN work; cd work");
  EXPECT_THAT(Sweep({"inventory"}), HasSubstr("the submodule library is read but never edited"));
  EXPECT_THAT(CompactJson(State()["tools"]), HasSubstr("/api/shared"));
  EXPECT_EQ(State()["pipeline"]["baselineDirty"], Json::array());

  Decide({"share.html", "library/widget.html"}, "commit-per-batch");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("belongs to the submodule library"));
  EXPECT_THAT(InRoot("git show HEAD:share.html"), HasSubstr("data-mcp-"));
  EXPECT_EQ(InRoot("git -C library status --porcelain"), "");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
  InRoot("echo >>library/api.js");
  EXPECT_THAT(Sweep({"audit"}, 1), HasSubstr("library:1"));
}

TEST_F(GitCheckout, WhatIsNotThereToReadIsNamed) {
  Arrange(kWithLibrary + R"(
    (cd origin; git lfs install --local; git lfs track theme.html; git add --renormalize .
     mkdir other; echo x >other/x; git add -A; git commit -qm more)
    git clone -q $ORIGIN work; cd work; git sparse-checkout set --no-cone '/*' '!/other'
    git init -q nested)");
  Sweep({"inventory"});
  EXPECT_THAT(FilesWithTools(), ElementsAre("notes.html", "search.html"));
  for (const char* gap : {"the submodule library is not checked out", "sparse checkout leaves out",
                          "nested/ is a repository of its own", "Git LFS has not fetched it"}) {
    EXPECT_THAT(CompactJson(State()), HasSubstr(gap));
  }
}

TEST_F(GitCheckout, AFileThatASparseCheckoutLeavesOutIsNotReplaced) {
  Arrange(
      "cd origin; mkdir webmcp; echo theirs >webmcp/index.js; git add -A; git commit -qm theirs\n"
      "git sparse-checkout set --sparse-index");
  Sweep({"inventory"});
  Decide({"theme.html"}, "commit-per-batch");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("the sparse checkout leaves out webmcp/index.js"));
  EXPECT_EQ(InRoot("git status --porcelain; git show HEAD:webmcp/index.js"),
            "?? .webmcpify/\ntheirs\n");
}

TEST_F(GitCheckout, TheVariablesOfAHookDoNotMoveTheWorkTree) {
  Arrange(kMonorepo + "cd origin/site");
  environment_.insert(
      {{"GIT_DIR", scratch_.root() / "origin/.git"}, {"GIT_INDEX_FILE", "nowhere"}});
  Sweep({"inventory"});
  EXPECT_EQ(State()["pipeline"]["baselineDirty"], Json::array());
}

TEST_F(GitCheckout, ALaterInventoryStartsGitOnce) {
  Arrange("cd origin");
  environment_["GIT_TRACE"] = scratch_.root() / "trace";
  // A list of files is kept only if no folder was written just as it was made.
  Sweep({"inventory"});
  Sweep({"inventory"});
  InRoot("rm ../trace");
  Sweep({"inventory"});
  EXPECT_EQ(InRoot("grep -o 'built-in: git [a-z-]*' ../trace | cut -d' ' -f3 | sort"),
            "rev-parse\n");
}

}  // namespace
}  // namespace toolsweep
