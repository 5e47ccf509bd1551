#include "coordinator/phases/integrate/undo.h"

#include <gmock/gmock.h>

#include "support/text.h"

namespace toolsweep {
namespace {

/// The record of `text` going into `original` at its "^".
Json RecordAt(const std::string& original, const std::string& text) {
  return {{"text", text},
          {"line", LineBeforeEdits(ReplaceAll(original, "^", ""), {}, original.find('^'))}};
}

std::string Undone(const std::string& original, const std::string& text, const std::string& now) {
  return TakeOut(now, {RecordAt(original, text)}, {});
}

void ExpectRestored(const std::string& original, const std::string& text, const std::string& now) {
  EXPECT_EQ(Undone(original, text, now), ReplaceAll(original, "^", ""));
}

TEST(Undo, JoinsWhatAFormatterBrokeWithItsParenthesesCommasAndSpaces) {
  const std::string marker = " data-mcp-a";
  ExpectRestored(
      "  return <B^ a>Go</B>;\n}", marker,
      "  return (\n    <B\n      data-mcp-a\n      a\n    >\n      Go\n    </B>\n  );\n}");
  ExpectRestored("  return <B^ />\n}", marker, "  return (\n    <B data-mcp-a />\n  )\n}");
  ExpectRestored("{xs.map((x) => <B^ />)}\n", marker,
                 "{xs.map((x) => (\n  <B data-mcp-a />\n))}\n");
  ExpectRestored("f(a, <B^ />);\r\n", marker, "f(\r\n\ta,\r\n\t<B data-mcp-a />,\r\n);\r\n");
  ExpectRestored("Or <a^>go</a> {x}\n", marker, "Or{' '}\n<a data-mcp-a>\n  go\n</a>{' '}\n{x}\n");
  ExpectRestored("<a^ id=x>go</a>\n", marker, "<a data-mcp-a=\"\" id=x\n  >go</a\n>\n");
}

TEST(Undo, KeepsAPersonsEditsInAndAroundTheLine) {
  const std::string original = "<p>\n  <B^ a b>Go</B>\n</p>";
  const auto undone = [&](const std::string& now) { return Undone(original, " data-mcp-a", now); };
  EXPECT_EQ(undone("<p><i>\n    <B data-mcp-a a b>\n      Go on\n    </B>\n</i></p>"),
            "<p><i>\n    <B a b>Go on</B>\n</i></p>");
  EXPECT_EQ(undone("<B\n  data-mcp-a\n  a\n>\n  Stop\n</B>\n"), "<B a>Stop</B>\n");
  EXPECT_EQ(undone("<B\n  c\n  a\n  b\n  data-mcp-a\n>Go</B>\n").find("data-mcp"),
            std::string::npos);
}

TEST(Undo, ALayoutInWhichAPersonHasWrittenLinesIsTheirs) {
  for (const std::string line : {"  a // why\n", "  a\n  // why\n", "  a\n  c\n"}) {
    EXPECT_EQ(Undone("<B^ a b>Go</B>", " data-mcp-a", "<B\n  data-mcp-a\n" + line + "  b\n>Go</B>"),
              "<B\n" + line + "  b\n>Go</B>");
  }
}

TEST(Undo, AMarkerIsFoundByNameInEverySyntaxButNotInASelector) {
  for (const std::string attribute :
       {"data-mcp-a={f({x}).id}", ":data-mcp-a=\"row.id\"", "[attr.data-mcp-a]='row.id'"}) {
    ExpectRestored("<b^ c>", " data-mcp-a={item.id}", "<b " + attribute + " c>");
  }
  const std::string nested = R"( data-mcp-a="{{ a|b:"c" }}")";
  ExpectRestored("<b^ c>", nested, "<b" + nested + " c>");
  ExpectRestored("<b^ data-mcp-ab> [data-mcp-a] {}", " data-mcp-a",
                 "<b data-mcp-a data-mcp-ab> [data-mcp-a] {}");
}

TEST(Undo, ASharedLineIsJoinedWhenItsLastMarkerGoes) {
  const Json first = RecordAt("<B^ x>Go</B>\n", " data-mcp-a");
  const std::string broken = "<B data-mcp-a x>\n  Go\n</B>\n";
  const Json second = {{"text", " data-mcp-b"}, {"line", LineBeforeEdits(broken, {first}, 2)}};
  const std::string both = "<B\n  data-mcp-b\n  data-mcp-a\n  x\n>\n  Go\n</B>\n";
  const std::string one = TakeOut(both, {first}, {second});
  EXPECT_EQ(one, "<B\n  data-mcp-b\n  x\n>\n  Go\n</B>\n");
  EXPECT_EQ(TakeOut(one, {second}, {}), "<B x>Go</B>\n");
}

TEST(Undo, WhatIsNoAttributeTakesOnlyItsOwnSpaceAlong) {
  ExpectRestored("plugins: [^ a ]", "'w', ", "plugins: ['w',  a ]");
  ExpectRestored("<p>\n  ^{{ a }}\n", "<template data-mcp-a></template>",
                 "<p>\n  <template data-mcp-a></template>{{ a }}\n");
}

TEST(Undo, ACommentForPrettierGoesOnlyIfItIsOurs) {
  const std::string now = "<p>\n\t<!-- prettier-ignore -->\n\t<b data-mcp-a c>\n";
  Json edit = RecordAt("\t<b^ c>\n", " data-mcp-a");
  EXPECT_EQ(TakeOut(now, {edit}, {}), ReplaceAll(now, " data-mcp-a", ""));
  edit["above"] = "<!-- prettier-ignore -->";
  EXPECT_EQ(TakeOut(now, {edit}, {}), "<p>\n\t<b c>\n");
}

TEST(Undo, OfEqualAttributesOnlyTheRecordedOneGoes) {
  ExpectRestored("<form a toolautosubmit>\n<form^ b>\n", " toolautosubmit",
                 "<form a toolautosubmit>\n<form toolautosubmit b>\n");
}

TEST(Undo, AnImportGoesWhereverAndHoweverItIsWrittenNow) {
  EXPECT_EQ(
      Undone("import a from 'a'^\n", "\nimport './w'", "import \"./w\";\r\nimport a from 'a'\r\n"),
      "import a from 'a'\r\n");
  ExpectRestored("\xEF\xBB\xBF^run()", "import './w';\n", "\xEF\xBB\xBFimport './w';\nrun()");
}

TEST(Undo, TextAppendedAfterOursDoesNotJoinTheLineBeforeIt) {
  ExpectRestored("# A^", "\n\n## Note\n", "# A\n\n## Note\n");
  EXPECT_EQ(Undone("# A^", "\n\n## Note\n", "# A\n\n## Note\nMore\n"), "# A\nMore\n");
  EXPECT_EQ(Undone("# A\n^", "\n## Note\n", "# A\n\n## Note\nMore\n"), "# A\nMore\n");
}

TEST(Undo, AFileThatWeCreatedGoesUnlessSomeoneHasAddedToIt) {
  const Json edit = {{"text", "import './w';\n"}, {"created", true}};
  EXPECT_EQ(WithoutEdits("import './w';\n", {edit}, {}), std::nullopt);
  EXPECT_EQ(WithoutEdits("import './w';\nmine();\n", {edit}, {}), "mine();\n");
}

}  // namespace
}  // namespace toolsweep
