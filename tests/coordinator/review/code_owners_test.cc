#include "coordinator/review/code_owners.h"

#include <gmock/gmock.h>

#include "support/text.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

std::string OwnersUnder(std::string_view rules, const std::string& path) {
  return Join(CodeOwners(rules).Of(path), " ");
}

TEST(CodeOwners, PatternsMatchAsInGitignore) {
  const struct {
    const char* pattern;
    const char* hit;
    const char* miss;
  } cases[] = {{"*.js", "a/b/c.js", "a/c.jsx"},
               {"/build/logs/", "build/logs/x/y", "a/build/logs/y"},
               {"apps/", "x/apps/web/a.ts", "x/apps"},
               {"apps/web", "apps/web/a.ts", "x/apps/web/a.ts"},
               {"/apps/web", "apps/web/a.ts", "apps/webhooks/a.ts"},
               {"docs/*", "docs/a.md", "docs/deep/a.md"},
               {"**/logs", "a/b/logs/c", "a/blogs/c"},
               {"/src/**/cart/*.vue", "src/cart/A.vue", "src/cart/A.ts"},
               {"/app/[id]/", "app/[id]/page.tsx", "app/edit/page.tsx"},
               {R"(my\ pages/)", "my pages/é.html", "my/a.html"},
               {"/Src/", "Src/a.ts", "src/a.ts"}};
  for (const auto& [pattern, hit, miss] : cases) {
    EXPECT_EQ(OwnersUnder(std::string(pattern) + " @a", hit), "@a") << pattern;
    EXPECT_EQ(OwnersUnder(std::string(pattern) + " @a", miss), "") << pattern;
  }
}

TEST(CodeOwners, TheLastRuleWinsEvenWithNoOwner) {
  const std::string rules = "* @all\n/apps/ @web lead@example.test\n/apps/open\n";
  EXPECT_EQ(OwnersUnder(rules, "a.ts"), "@all");
  EXPECT_EQ(OwnersUnder(rules, "apps/a.ts"), "@web lead@example.test");
  EXPECT_EQ(OwnersUnder(rules, "apps/open/a.ts"), "");
}

TEST(CodeOwners, AByteOrderMarkCommentsAndCrlfChangeNothing) {
  const std::string rules = "\xEF\xBB\xBF*\t@all # @not\r\n\r\n  # /a/ @not\r\n/b/ @b\r\n";
  EXPECT_EQ(OwnersUnder(rules, "a/x"), "@all");
  EXPECT_EQ(OwnersUnder(rules, "b/x"), "@b");
}

TEST(CodeOwners, EachSectionAddsItsOwners) {
  const std::string rules =
      "* @all\n^[Front end][2] @web\n*.vue\n!old/\nold/ @late\n[Docs]\n*.md @docs\n";
  EXPECT_EQ(OwnersUnder(rules, "A.vue"), "@all @web");
  EXPECT_EQ(OwnersUnder(rules, "old/A.vue"), "@all");
  EXPECT_EQ(OwnersUnder(rules, "a.md"), "@all @docs");
}

TEST(CodeOwners, TheFirstFileCountsButNoLinkOutOfTheRepository) {
  const TempRepo repo(FileMap{{"docs/CODEOWNERS", "docs"}, {".github/CODEOWNERS", "github"}});
  EXPECT_EQ(ReadCodeOwners(repo.root()), "github");
  const TempRepo elsewhere(FileMap{{"private", "private"}});
  fs::remove(repo.root() / ".github/CODEOWNERS");
  fs::create_symlink(elsewhere.root() / "private", repo.root() / "CODEOWNERS");
  EXPECT_EQ(ReadCodeOwners(repo.root()), "docs");
}

}  // namespace
}  // namespace toolsweep
