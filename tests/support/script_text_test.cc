#include "support/script_text.h"

#include <gtest/gtest.h>

namespace toolsweep {
namespace {

TEST(ScriptText, BlanksCommentsButNotTheirLookalikes) {
  EXPECT_EQ(BlankComments("a /* b */ c // d\ne"), "a         c     \ne");
  EXPECT_EQ(BlankComments("\xEF\xBB\xBF/* a */b // c\rd"), "\xEF\xBB\xBF       b     \rd");
  for (std::string_view text :
       {"'// a'", "'\\'// a'", "`\n/* a */`", "<a>http://a image/* b</a>", "/a\\//"}) {
    EXPECT_EQ(BlankComments(text), text);
  }
}

TEST(ScriptText, AnApostropheInJsxTextHidesNothing) {
  EXPECT_EQ(BlankComments("<p>Don't</p>\n// it's"), "<p>Don't</p>\n       ");
}

TEST(ScriptText, FindsTheValueOfAProperty) {
  const std::string_view text = "{ export: 1, a.port ? 2 : 3, 'port': f(4, ')') || 5, b: 6 }";
  EXPECT_EQ(PropertyText(text, "port"), "f(4, ')') || 5");
  EXPECT_EQ(PropertyText(text, "b"), "6");
  EXPECT_EQ(PropertyText(text, "host"), "");
}

TEST(ScriptText, ListsAPagesLocalScripts) {
  EXPECT_EQ(ScriptSources(R"(<script data-src="no.js"></script><script src="//cdn/a.js"></script>
                             <!-- <script src=old.js> --><script defer src=app.js?v=1></script>)"),
            std::vector<std::string>{"app.js"});
}

TEST(ScriptText, FindsThePartnerOfABracket) {
  EXPECT_EQ(BracketedText("f(a, [b], ')') + g()", 1), "a, [b], ')'");
  EXPECT_EQ(BracketedText("f(a", 1), "a");
}

}  // namespace
}  // namespace toolsweep
