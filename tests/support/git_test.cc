#include "support/git.h"

#include <gmock/gmock.h>

#include <random>

#include "support/diff.h"
#include "support/json.h"
#include "support/path_spelling.h"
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
  EXPECT_THAT(Git::Open(repo.root())->Status().dirty, ElementsAre("a"));
}

TEST(Git, PathsAreRelativeToASubFolder) {
  TempRepo repo({{"app/é d.ts", "1"}, {"app/gone", ""}, {"other", ""}});
  repo.CommitAll();
  repo.Shell("echo 2 >'app/é d.ts'; rm app/gone; touch app/new; echo 2 >other; git add other");
  const Git git = Git::Open(repo.root() / "app").value();
  EXPECT_THAT(git.Status().dirty, ElementsAre("gone", "new", "é d.ts"));
  EXPECT_THAT(git.Status().files, ElementsAre("new", "é d.ts"));
  EXPECT_THAT(git.Staged(), ElementsAre("../other"));
  EXPECT_THAT(git.FilesAt("HEAD", {"é d.ts", "new"}), ElementsAre(testing::Pair("é d.ts", "1")));
}

TEST(Git, FilesOfACommitComeAsTheyWouldBeCheckedOut) {
  const FileMap files = {{"a.txt", "1\n2\n"}, {"b", ""}, {"c", "\n"}, {"d.txt", "no end"}};
  TempRepo repo(files);
  repo.CommitAll();
  repo.Write(".gitattributes", "*.txt eol=crlf\n");
  using testing::Pair;
  EXPECT_THAT(Git::Open(repo.root())->FilesAt("HEAD", {"d.txt", "c", "b", "a.txt"}),
              ElementsAre(Pair("a.txt", "1\r\n2\r\n"), Pair("b", ""), Pair("c", "\n"),
                          Pair("d.txt", "no end")));
}

TEST(Git, SparseCheckoutIsCleanAndListsOnlyWhatIsThere) {
  TempRepo repo({{"in/a", ""}, {"out/b", ""}});
  repo.CommitAll();
  repo.Shell("git sparse-checkout set --sparse-index in");
  const Git git = Git::Open(repo.root()).value();
  EXPECT_THAT(git.Status().dirty, IsEmpty());
  EXPECT_THAT(git.Status().files, ElementsAre("in/a"));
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

TEST(Git, NamesOfAnyBytesAreIgnoredStagedAndRead) {
  const std::vector<std::string> names = {":colon", "line\nbreak", "quote\"\\", PathText("\xE9")};
  TempRepo repo(FileMap{{".gitignore", "*.log\n"}});
  for (const std::string& name : names) repo.Write(PathBytes(name), "1");
  repo.CommitAll();
  const Git git = Git::Open(repo.root()).value();
  repo.Shell("git ls-files -z | git update-index -z --assume-unchanged --stdin");
  for (const std::string& name : names) {
    EXPECT_THAT(git.Ignored({name, name + ".log"}), ElementsAre(name + ".log"));
    repo.Write(PathBytes(name), "2");
    EXPECT_THAT(git.Status().dirty, ElementsAre(name));
    EXPECT_TRUE(git.Commit({name}, "change"));
    EXPECT_EQ(git.FilesAt("HEAD", {name})[name], "2");
  }
  EXPECT_EQ(repo.Shell("git ls-files -v | cut -c1 | sort -u"), "h\n");
}

TEST(PathSpelling, IsUnicodeAndLosesNothing) {
  EXPECT_EQ(PathText("café/日本.ts"), "café/日本.ts");
  EXPECT_EQ(PathText("caf\xE9"), "caf\uEFE9");
  const std::string alphabet = "a/\xC3\xA9\xEE\xBF\xBE\xED\xA0\x80\xF4\xFF";
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string name(random() % 8, ' ');
    for (char& byte : name) byte = alphabet[random() % alphabet.size()];
    ASSERT_EQ(PathBytes(Json::parse(CompactJson(PathText(name))).get<std::string>()), name);
  }
}

TEST(DiffHunks, GivesEachChangeWithoutContext) {
  const std::vector<Hunk> hunks = DiffHunks("a\nb\nc\n", "a\nB\nc\nd\n");
  ASSERT_EQ(hunks.size(), 2);
  EXPECT_THAT(hunks[0], testing::FieldsAre(2, "b\n", "B\n"));
  EXPECT_THAT(hunks[1], testing::FieldsAre(4, "", "d\n"));
}

}  // namespace
}  // namespace toolsweep
