#include "support/files.h"

#include <gmock/gmock.h>

#include "support/error.h"
#include "support/paths.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

TEST(PublishFile, CreatesFoldersKeepsPermissionsAndLeavesNoTemporary) {
  TempRepo repo;
  const fs::path file = repo.root() / "a/b/run.sh";
  PublishFile(file, "old");
  fs::permissions(file, fs::perms::owner_all);
  PublishFile(file, "new");
  EXPECT_EQ(ReadFile(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_THAT(repo.Index().paths(), ElementsAre("a/b/run.sh"));
}

TEST(FileHolds, TellsAnyDifferenceAndAMissingFileFromAnEmptyOne) {
  TempRepo repo;
  const fs::path file = repo.root() / "a";
  EXPECT_TRUE(FileHolds(file, std::nullopt));
  EXPECT_FALSE(FileHolds(file, ""));
  for (const std::size_t size : {0, 1, 65536, 200000}) {
    std::string content(size, 'a');
    PublishFile(file, content);
    EXPECT_TRUE(FileHolds(file, content)) << size;
    EXPECT_FALSE(FileHolds(file, std::nullopt)) << size;
    EXPECT_FALSE(FileHolds(file, content + "a")) << size;
    if (size == 0) continue;
    EXPECT_FALSE(FileHolds(file, content.substr(1))) << size;
    content.back() = 'b';
    EXPECT_FALSE(FileHolds(file, content)) << size;
  }
}

TEST(PathInside, RefusesEveryWayOut) {
  TempRepo repo;
  TempRepo outside;
  fs::create_directory_symlink(outside.root(), repo.root() / "link");
  repo.Write(".git/config", "");
  fs::create_directory_symlink(".git", repo.root() / "git");
  EXPECT_NO_THROW(PathInside(repo.root(), ".github/..a"));
  EXPECT_EQ(PathInside(repo.root(), "a/../new.ts"), fs::canonical(repo.root()) / "new.ts");
  for (const char* path : {"../x", "/etc/x", "link/x", ".git/hooks/x", "a/../.GIT", "git/config"}) {
    EXPECT_THROW(PathInside(repo.root(), path), InputError) << path;
  }
}

TEST(FileIndex, WalkPrunesOutputButNotARouteOfTheSameName) {
  TempRepo repo({{"package.json", "{}"},
                 {"build/x.js", ""},
                 {"node_modules/a/x.js", ""},
                 {"src/build/page.tsx", ""},
                 {"src-old/a.ts", ""}});
  fs::create_directory_symlink(".", repo.root() / "loop");
  FileIndex files = repo.Index();
  EXPECT_THAT(files.paths(), ElementsAre("package.json", "src-old/a.ts", "src/build/page.tsx"));
  ASSERT_EQ(files.Under("src").size(), 1);
  EXPECT_EQ(files.Under("src/").front(), "src/build/page.tsx");
}

TEST(FileIndex, ReadsNothingOversizedUnlistedOrOutside) {
  TempRepo outside(FileMap{{"secret", "x"}});
  TempRepo repo({{"big.js", std::string(kMaxSourceBytes + 1, ' ')}, {".env", "x"}, {"a.js", "a"}});
  fs::create_symlink(outside.root() / "secret", repo.root() / "link.js");
  FileIndex files(repo.root(), {"a.js", "big.js", "link.js"});
  EXPECT_EQ(files.Read("a.js"), "a");
  for (const char* path : {"big.js", ".env", "link.js"}) EXPECT_THROW(files.Read(path), Error);
}

TEST(Paths, JoinAndRelativeAreLexical) {
  EXPECT_EQ(JoinPath("a/b", "../c/./d"), "a/c/d");
  EXPECT_EQ(JoinPath(".", "../../x"), "../../x");
  EXPECT_EQ(RelativePath("", "webmcp/index.js"), "./webmcp/index.js");
  EXPECT_EQ(RelativePath("a/b", "a/c"), "../c");
  EXPECT_TRUE(IsWithin("src/a", "src/"));
  EXPECT_FALSE(IsWithin("src-old/a", "src"));
}

}  // namespace
}  // namespace toolsweep
