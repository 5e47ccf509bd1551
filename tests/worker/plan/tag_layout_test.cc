#include "worker/plan/tag_layout.h"

#include <gmock/gmock.h>

#include "tests/testing/temp_repo.h"
#include "tests/worker/plan/inserted.h"
#include "tests/worker/syntax/lone_file.h"

namespace toolsweep {
namespace {

/// Marks the element <B> of a function's body, for lines of 40 columns.
std::string Marked(const std::string& body,
                   const std::vector<std::string>& markers = {"data-mcp-a"},
                   std::optional<PrintStyle> style = PrintStyle{.width = 40}) {
  const std::string head = "function F() {\n";
  std::string text = head + body + "\n}";
  const std::size_t offset = text.find("<B") + 2;
  text = Inserted(text, LayOutTag(LoneFile("a.tsx", text), offset, markers, style));
  return text.substr(head.size(), text.size() - head.size() - 2);
}

TEST(TagLayout, ALineThatStillFitsStays) {
  EXPECT_EQ(Marked("  return <B>Déjà vu, déjà</B>;"),
            "  return (\n    <B data-mcp-a>Déjà vu, déjà</B>\n  );");
  EXPECT_EQ(Marked("  return <B>Déjà, déjà</B>;"), "  return <B data-mcp-a>Déjà, déjà</B>;");
}

TEST(TagLayout, ASvelteLineThatGrowsTooLongIsExempted) {
  const auto marked = [](const std::string& text) {
    return Inserted(text, LayOutTag(LoneFile("A.svelte", text), text.find("<b") + 2, {"data-mcp-a"},
                                    PrintStyle{.width = 24, .uses_tabs = true}));
  };
  EXPECT_EQ(marked("\t<b>Save</b>"), "\t<b data-mcp-a>Save</b>");
  EXPECT_EQ(marked("\t<b>Saved</b>"), "\t<!-- prettier-ignore -->\n\t<b data-mcp-a>Saved</b>");
}

TEST(TagLayout, ContentLeavesTheLineOfATagWithTwoAttributes) {
  EXPECT_EQ(Marked("  return <B a>Go</B>;"),
            "  return (\n    <B data-mcp-a a>\n      Go\n    </B>\n  );");
  EXPECT_EQ(Marked("  return <B a>Go</B>;", {"data-mcp-a"}, std::nullopt),
            "  return <B data-mcp-a a>Go</B>;");
}

TEST(TagLayout, ALongTagGetsALineForEachAttribute) {
  EXPECT_EQ(Marked("  <B size=\"sm\" {...rest} on={() => 1}>\n    Go\n  </B>;",
                   {"data-mcp-a", "data-mcp-b"}),
            "  <B\n    data-mcp-a\n    data-mcp-b\n    size=\"sm\"\n    {...rest}\n    on={() => "
            "1}\n  >\n    Go\n  </B>;");
  EXPECT_EQ(Marked("  <B />;", {"data-mcp-a-name-that-fills-the-line"}),
            "  <B\n    data-mcp-a-name-that-fills-the-line\n  />;");
}

TEST(TagLayout, AnElementInAnAttributeNeedsNoParentheses) {
  EXPECT_EQ(Marked("  <A\r\n    trigger={<B a>Go</B>}\r\n  />;"),
            "  <A\r\n    trigger={\r\n      <B data-mcp-a a>\r\n        Go\r\n      </B>\r\n    "
            "}\r\n  />;");
  EXPECT_EQ(Marked("  <A trigger={<B a>Go</B>} />;"), "  <A trigger={<B data-mcp-a a>Go</B>} />;");
}

TEST(TagLayout, TheNearestConfigurationDecides) {
  const TempRepo repo({{"a/.prettierrc", "printWidth: 100\ntabWidth: 4"},
                       {"a/b/package.json", R"({"prettier": {"useTabs": true}})"}});
  const FileIndex files = repo.Index();
  EXPECT_EQ(PrintStyleAt(files, "a/src/x.tsx").value_or(PrintStyle()).width, 100U);
  EXPECT_EQ(PrintStyleAt(files, "a/src/x.tsx").value_or(PrintStyle()).indent, 4U);
  EXPECT_TRUE(PrintStyleAt(files, "a/b/x.tsx").value_or(PrintStyle()).uses_tabs);
  EXPECT_FALSE(PrintStyleAt(files, "x.tsx"));
}

}  // namespace
}  // namespace toolsweep
