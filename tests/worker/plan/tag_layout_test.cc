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

TEST(TagLayout, OnlyAScriptThatChecksMakesTheFormatBinding) {
  const TempRepo repo(
      {{"a/package.json", R"({"scripts": {"lint": "prettier . --check && x"}})"},
       {"b/package.json", R"({"scripts": {"f": "prettier --write . && sh -c x"}})"}});
  const FileIndex files = repo.Index();
  EXPECT_EQ(FolderThatChecksFormat(files, "a/src/x.svelte"), "a");
  EXPECT_EQ(FolderThatChecksFormat(files, "b/src/x.svelte"), std::nullopt);
}

TEST(TagLayout, ATemplatesLineThatGetsTooLongIsExempted) {
  const auto exempted = [](const std::string& path, const std::string& text) {
    std::set<std::size_t> exempt;
    const Insertion marker{path, text.find("<b") + 2, " data-mcp-a"};
    return Inserted(text, ExemptLongLines(text, {marker}, {.width = 24, .indent = 4}, exempt));
  };
  EXPECT_EQ(exempted("a.svelte", "\t<b>Go</b>\n"), "\t<b>Go</b>\n");
  EXPECT_EQ(exempted("a.svelte", "\t<b>Go!</b>\n"), "\t<!-- prettier-ignore -->\n\t<b>Go!</b>\n");
  for (const std::string text : {"<template>\n\t<b>Go!</b>\n", "<p>\n\tor <b>Go!</b>\n"}) {
    EXPECT_EQ(exempted("a.vue", text), text);
  }
}

}  // namespace
}  // namespace toolsweep
