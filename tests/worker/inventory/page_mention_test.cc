#include "worker/inventory/tools/page_mention.h"

#include <gtest/gtest.h>

#include "support/json.h"

namespace toolsweep {
namespace {

std::string MentionOfPaths(std::size_t pages, const std::string& path) {
  return MentionOfPage(Json::array_t(pages, Json{{"path", path}}));
}

TEST(PageMention, NamesTheLastFixedPartsOfAPageOfItsOwn) {
  EXPECT_EQ(MentionOfPaths(1, "/app/team-:team/sites/:id/build-logs.html"),
            " Page: team / sites / build logs.");
  EXPECT_EQ(MentionOfPaths(1, "/#/:id/index.html"), "");
  EXPECT_EQ(MentionOfPaths(5, "/about"), "");
}

}  // namespace
}  // namespace toolsweep
