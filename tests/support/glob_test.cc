#include "support/glob.h"

#include <gtest/gtest.h>

namespace toolsweep {
namespace {

TEST(Glob, AStarStaysInsideOneNameAndTwoCrossFolders) {
  EXPECT_TRUE(MatchesGlob("./apps/*", "apps/web"));
  EXPECT_FALSE(MatchesGlob("apps/*", "apps/web/src"));
  EXPECT_TRUE(MatchesGlob("**/cart/*.vue", "cart/Row.vue"));
  EXPECT_TRUE(MatchesGlob("src/**/*.vue", "src/a/b/Row.vue"));
  EXPECT_FALSE(MatchesGlob("src/**/*.vue", "lib/Row.vue"));
  EXPECT_TRUE(MatchesGlob("app/[id]/*", "app/[id]/page.tsx"));
}

TEST(Glob, AFolderCoversWhatIsInIt) {
  EXPECT_TRUE(GlobCovers("src/cart/", "src/cart/rows/a.tsx"));
  EXPECT_FALSE(GlobCovers("src/cart", "src/cart-2/a.tsx"));
  EXPECT_FALSE(GlobCovers("src/cart/*.tsx", "src"));
  EXPECT_TRUE(GlobReaches("src/cart/*.tsx", "src"));
  EXPECT_FALSE(GlobReaches("src/cart/*.tsx", "src/users"));
}

}  // namespace
}  // namespace toolsweep
