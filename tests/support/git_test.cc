#include "support/git.h"

#include <gmock/gmock.h>

#include "support/diff.h"
#include "tests/testing/errors.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Git, PlainFolderAndIgnoredFolderHaveNone) {
  TempRepo repo({{".gitignore", "copy/\n"}, {"copy/a", ""}});
  EXPECT_FALSE(Git::Open(repo.root()));
  repo.CommitAll();
  EXPECT_TRUE(Git::Open(repo.root()));
  EXPECT_FALSE(Git::Open(repo.root() / "copy"));
}

TEST(Git, BrokenRepositoryIsAnErrorAndNotAPlainFolder) {
  TempRepo repo(FileMap{{".git", "gitdir: nowhere\n"}});
  EXPECT_THAT(ErrorOf([&] { Git::Open(repo.root()); }), HasSubstr("git rev-parse failed"));
}

TEST(Git, HasNoHeadBeforeTheFirstCommit) {
  TempRepo repo(FileMap{{"a", ""}});
  repo.Shell("git init -q");
  EXPECT_FALSE(Git::Open(repo.root())->Head());
  EXPECT_THAT(Git::Open(repo.root())->Status().untracked, ElementsAre("a"));
}

TEST(Git, PathsAreRelativeToASubFolder) {
  TempRepo repo({{"app/é d.ts", "1"}, {"app/gone", ""}, {"other", ""}});
  repo.CommitAll();
  repo.Shell("echo 2 >'app/é d.ts'; rm app/gone; touch app/new; echo 2 >other; git add other");
  const Git git = Git::Open(repo.root() / "app").value();
  EXPECT_THAT(git.Status().dirty, ElementsAre("gone", "new", "é d.ts"));
  EXPECT_THAT(git.Status().deleted, ElementsAre("gone"));
  EXPECT_THAT(git.Staged(), ElementsAre("../other"));
  EXPECT_EQ(git.FileAt("HEAD", "é d.ts"), "1");
  EXPECT_EQ(git.FileAt("HEAD", "new"), std::nullopt);
}

TEST(Git, SparseCheckoutIsCleanAndListsOnlyWhatIsThere) {
  TempRepo repo({{"in/a", ""}, {"out/b", ""}});
  repo.CommitAll();
  repo.Shell("git sparse-checkout set --sparse-index in");
  const Git git = Git::Open(repo.root()).value();
  EXPECT_THAT(git.Status().dirty, IsEmpty());
  EXPECT_THAT(git.Tracked().files, ElementsAre("in/a"));
}

TEST(Git, CommitTakesPathsLiterallyAndUnstagesWhenAHookRefuses) {
  TempRepo repo;
  repo.CommitAll();
  const Git git = Git::Open(repo.root()).value();
  const std::optional<std::string> start = git.Head();
  repo.Shell("touch '[id].tsx' i.tsx; printf '#!/bin/sh\necho no; exit 1' >.git/hooks/pre-commit");
  repo.Shell("chmod +x .git/hooks/pre-commit");
  EXPECT_THAT(ErrorOf([&] { git.Commit({"[id].tsx"}, "add"); }), HasSubstr("\nno"));
  EXPECT_THAT(git.Staged(), IsEmpty());

  repo.Shell("rm .git/hooks/pre-commit");
  git.Commit({"[id].tsx"}, "add (it)");
  EXPECT_THAT(git.Status().dirty, ElementsAre("i.tsx"));
  EXPECT_EQ(git.FindCommit("add (it)", start), git.Head());
  EXPECT_EQ(git.FindCommit("add (it)", git.Head()), std::nullopt);
}

TEST(DiffHunks, GivesEachChangeWithoutContext) {
  const std::vector<Hunk> hunks = DiffHunks("a\nb\nc\n", "a\nB\nc\nd\n");
  ASSERT_EQ(hunks.size(), 2);
  EXPECT_THAT(hunks[0], testing::FieldsAre(2, "b\n", "B\n"));
  EXPECT_THAT(hunks[1], testing::FieldsAre(4, "", "d\n"));
}

}  // namespace
}  // namespace toolsweep
