#include "support/text.h"
#include "tests/survival/checkout.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

/// Leaves `main` and `other` with changes to README.md that conflict.
const std::string kDiverged = R"(
  cd origin; git checkout -qb other; echo a >README.md; git commit -qam a
  git checkout -q main; echo b >README.md; git commit -qam b
)";

struct GitRefusal {
  const char* name;
  std::string script;
  const char* cause;
  int status = 2;
  std::map<std::string, std::string> environment;
};

const std::vector<GitRefusal> kGitRefusals = {
    {"UnknownExtension",
     "cd origin; git config core.repositoryFormatVersion 1; git config extensions.timeTravel on",
     "timetravel\nThe repository was made by a newer git"},
    // Git's own switch for this, since only root can give a folder away.
    {"DubiousOwnership",
     "cd origin",
     "safe.directory",
     2,
     {{"GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"}}},
    {"MissingGit", "cd origin", "git is not on PATH", 2, {{"PATH", "/nowhere"}}},
    {"BareRepository", "git clone -q --bare $ORIGIN bare; cd bare", "is a bare repository"},
    {"WorkTreeMarkedAsBare", "cd origin; git config core.bare true", "core.bare is set"},
    {"GitsOwnFolder", "cd origin/.git/hooks", "git's own folder"},
    {"WorkTreeElsewhere", "mkdir away; cd origin; git config core.worktree ../../away",
     "core.worktree"},
    {"WorkTreeOnlyInTheEnvironment",
     "mv origin/.git store; cd origin",
     "GIT_DIR makes",
     2,
     {{"GIT_DIR", "store"}, {"GIT_WORK_TREE", "/"}}},
    {"WorktreeWhoseRepositoryIsGone",
     "git -C origin worktree add -q ../work; rm -rf origin; cd work", "remove that .git"},
    {"DamagedRepositoryInsideAnother", "git init -q; cd origin; rm .git/HEAD",
     "origin/.git is damaged"},
    {"CorruptIndex", "cd origin; head -c 200 /dev/zero >.git/index", "index is damaged", 1},
    {"EmptyIndexFile", "cd origin; : >.git/index", "index is damaged", 1},
    {"CorruptBranch", "cd origin; : >.git/refs/heads/main", "HEAD", 1},
    {"MissingCommit", "cd origin; rm -f .git/objects/$(git rev-parse HEAD | sed 's,..,&/,')",
     "HEAD", 1},
    {"MissingFilter",
     "cd origin; echo '*.html filter=lfs' >.git/info/attributes; git config filter.lfs.required "
     "true\n"
     "git config filter.lfs.process absent-git-lfs; touch -d tomorrow *.html",
     "needs Git LFS", 1},
    {"Merge", kDiverged + "! git merge other", "a merge is in progress", 1},
    {"Rebase", kDiverged + "! git rebase other", "a rebase is in progress", 1},
    {"CherryPick", kDiverged + "! git cherry-pick other", "a cherry-pick is in progress", 1},
    {"CherryPickWithReftable",
     "git -C origin refs migrate --ref-format=reftable" + kDiverged + "! git cherry-pick other",
     "a cherry-pick is in progress", 1},
    {"MergeInALinkedWorktree",
     kDiverged + "git worktree add -q ../work other; cd ../work; ! git merge main",
     "a merge is in progress", 1},
    {"Bisection", "cd origin; git bisect start", "a bisection is in progress", 1},
};

class GitRefusals : public GitCheckout, public testing::WithParamInterface<GitRefusal> {};

TEST_P(GitRefusals, NameTheCauseAndRecordNothing) {
  if (Contains(GetParam().script, "reftable") && !GitHasReftable()) {
    GTEST_SKIP() << "reftable needs git 2.45, and this is " << InRoot("git --version");
  }
  Arrange(GetParam().script);
  environment_.insert(GetParam().environment.begin(), GetParam().environment.end());
  EXPECT_THAT(Sweep({"inventory"}, GetParam().status), HasSubstr(GetParam().cause));
  EXPECT_FALSE(fs::exists(root_ / kStateFolder));
}

INSTANTIATE_TEST_SUITE_P(, GitRefusals, testing::ValuesIn(kGitRefusals),
                         [](const auto& refusal) { return refusal.param.name; });

TEST_F(GitCheckout, AGitThatIsTooOldForReftableSaysSo) {
  if (GitHasReftable()) GTEST_SKIP() << "this git reads reftable";
  Arrange(
      "cd origin; git config core.repositoryFormatVersion 1; git config extensions.refStorage "
      "reftable");
  EXPECT_THAT(Sweep({"inventory"}, 2),
              HasSubstr("refstorage\nThe repository was made by a newer git"));
}

TEST_F(GitCheckout, NothingIsEditedDuringAMergeEvenWithoutCommits) {
  Arrange(kDiverged);
  Sweep({"inventory"});
  Decide({"theme.html"}, "no-commit");
  InRoot("! git merge other");
  EXPECT_THAT(Sweep({"integrate"}, 1), HasSubstr("a merge is in progress"));
  EXPECT_FALSE(fs::exists(root_ / "webmcp"));
}

TEST_F(GitCheckout, ARepositoryThatBreaksLaterDoesNotPassTheAudit) {
  Arrange("cd origin");
  Sweep({"inventory"});
  InRoot(": >.git/index");
  EXPECT_THAT(Sweep({"audit"}, 1), HasSubstr("index is damaged"));
}

TEST_F(GitCheckout, AnAuditSaysWhenAShallowCloneLacksTheBaseline) {
  Arrange("cd origin");
  Sweep({"inventory"});
  Arrange("git add -A; git commit -qm state; git clone -q --depth 1 $ORIGIN ../work; cd ../work");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr("is not in this clone"));
}

}  // namespace
}  // namespace toolsweep
