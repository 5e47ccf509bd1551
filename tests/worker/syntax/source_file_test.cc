#include "worker/syntax/source_file.h"

#include "tests/worker/syntax/lone_file.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> TextsOf(const SourceFile& file, Syntax kind) {
  std::vector<std::string> texts;
  for (Node node : file.root().subtree()) {
    if (node.Is(kind)) texts.emplace_back(node.text());
  }
  return texts;
}

Node LastOf(const SourceFile& file, Syntax kind) {
  Node found;
  for (Node node : file.root().subtree()) {
    if (node.Is(kind)) found = node;
  }
  return found;
}

TEST(SourceFile, TypesCastsAndCommentsLeaveNoTrace) {
  const SourceFile file = LoneFile("a.ts", R"(
    interface Row { save(): void }
    // skipped()
    const total: number = (await (<Row>first as Row)!) + second!;)");
  EXPECT_THAT(TextsOf(file, Syntax::kIdentifier), ElementsAre("total", "first", "second"));
  EXPECT_THAT(TextsOf(file, Syntax::kBinary), ElementsAre("+"));
  EXPECT_EQ(file.problem(), "");
}

TEST(SourceFile, MarkupAndHtmlGiveTheSameElementFacts) {
  const std::string markup = "<button type=\"a&amp;b\" disabled>Save &amp;\n  close</button>";
  for (const char* path : {"a.jsx", "a.html"}) {
    const SourceFile file = LoneFile(path, markup);
    const Node element = LastOf(file, Syntax::kElement);
    EXPECT_EQ(element.text(), "button") << path;
    EXPECT_EQ(element.first().end(), 7U) << path;
    EXPECT_EQ(element.Find(Syntax::kAttribute, "type").first().text(), "a&b") << path;
    EXPECT_TRUE(element.Find(Syntax::kAttribute, "disabled")) << path;
    EXPECT_THAT(TextsOf(file, Syntax::kText), ElementsAre("Save & close")) << path;
  }
}

TEST(SourceFile, EscapesMeanWhatTheyDoInTheLanguage) {
  const std::pair<std::string, const char*> strings[] = {
      {R"(caf\u00e9 \xE9 \u{e9})", "café é é"},
      {R"(\ud83d\uDE00\u{1F600})", "😀😀"},
      {R"(\ud83d\u0041\ude00)", "\uFFFDA\uFFFD"},
      {R"(\b\f\n\r\t\v\"\\n\/\é)", "\b\f\n\r\t\v\"\\n/é"},
      {"one \\\ntwo \\\r\nthree\\u0000", "one two three"}};
  for (const auto& [spelling, text] : strings) {
    EXPECT_THAT(TextsOf(LoneFile("a.js", "f(\"" + spelling + "\")"), Syntax::kString),
                ElementsAre(text));
  }
}

TEST(SourceFile, TagEndsAfterTypeArguments) {
  const SourceFile file = LoneFile("a.tsx", "<Ui.Table<Row> rows={rows} />");
  EXPECT_EQ(LastOf(file, Syntax::kTag).source(), "Ui.Table<Row>");
}

TEST(SourceFile, ScriptsAndHandlersOfAPageAreParsedInPlace) {
  const SourceFile file = LoneFile("a.html",
                                   "<P ONCLICK='go(1)'>x</P>\n<script>\nfunction go() {}</script>"
                                   "<script type=\"text/template\"><% nonsense( %></script>");
  EXPECT_EQ(file.problem(), "");
  const Node call = LastOf(file, Syntax::kCall);
  EXPECT_EQ(call.Enclosing(Syntax::kAttribute).text(), "onclick");
  EXPECT_EQ(file.Lookup("go", call)->node.line(), 3);
}

TEST(SourceFile, KnownGrammarGapsAreRepaired) {
  for (const char* text :
       {"const a = <p title=\"Q&A & more\">Fish & chips && peas</p>;",
        "const Box = styled.div<{ on: () => void }>`color: red`;",
        "const real = await load<typeof import(\"x\")>();", "export type * from './types';"}) {
    EXPECT_EQ(LoneFile("a.tsx", text).problem(), "") << text;
  }
  EXPECT_EQ(LoneFile("a.html", "<title>Fish & chips</title>").problem(), "");
  const SourceFile file = LoneFile("a.tsx", "ok && <p>Fish & chips</p>");
  EXPECT_THAT(TextsOf(file, Syntax::kText), ElementsAre("Fish & chips"));
  EXPECT_THAT(TextsOf(file, Syntax::kBinary), ElementsAre("&&"));
  EXPECT_THAT(TextsOf(LoneFile("a.tsx", "a || b && <p>Q & A</p>"), Syntax::kBinary),
              ElementsAre("||", "&&"));
}

TEST(SourceFile, ASyntaxErrorIsReportedAndTheRestKept) {
  const SourceFile file = LoneFile("a.js", "function kept() {}\nconst = = ;\n");
  EXPECT_THAT(file.problem(), HasSubstr("line 2"));
  EXPECT_NE(file.Lookup("kept", file.root()), nullptr);
}

TEST(SourceFile, BinaryAndDeeplyNestedFilesAreRefusedByName) {
  EXPECT_THAT(LoneFile("a.js", std::string("a\0b", 3)).problem(), HasSubstr("not a UTF-8"));
  const SourceFile deep = LoneFile("a.js", std::string(50'000, '[') + std::string(50'000, ']'));
  EXPECT_THAT(deep.problem(), HasSubstr("nested more than"));
  EXPECT_FALSE(deep.root().first());
}

TEST(SourceFile, ByteOrderMarkAndCrlfKeepOffsetsAndLines) {
  const SourceFile file =
      LoneFile("a.jsx", "\xEF\xBB\xBF// \xC3\xA9\r\n<b>caf\xC3\xA9\r\n noir</b>");
  EXPECT_EQ(file.problem(), "");
  EXPECT_EQ(LastOf(file, Syntax::kTag).source(), "b");
  EXPECT_EQ(LastOf(file, Syntax::kElement).line(), 2);
  EXPECT_THAT(TextsOf(file, Syntax::kText), ElementsAre("caf\xC3\xA9 noir"));
}

TEST(SourceFile, APlainPageHasNoRoutesForABoundAttributeToName) {
  const SourceFile file =
      LoneFile("a.html", R"html(<x-card :src="image_url" :href="route('home')"></x-card>)html");
  EXPECT_EQ(file.problem(), "");
  EXPECT_EQ(LastOf(file, Syntax::kElement).text(), "x-card");
}

TEST(SourceFile, CarriageReturnsAloneEndLinesAndComments) {
  const SourceFile file = LoneFile(
      "A.svelte", "<script>\r// Saves.\rfunction save() {}\r</script>\r<b onclick={save}>Go</b>");
  EXPECT_EQ(file.problem(), "");
  EXPECT_THAT(TextsOf(file, Syntax::kFunction), ElementsAre("A", "save"));
  EXPECT_EQ(LastOf(file, Syntax::kText).line(), 5);
}

TEST(SourceFile, TheInnermostScopeWins) {
  const SourceFile file =
      LoneFile("a.js", "const x = 1;\nfunction f({ x }) {\n { let x; }\n use(x); }");
  const Node use = LastOf(file, Syntax::kIdentifier);
  EXPECT_EQ(file.Lookup("x", use)->node.line(), 2);
  EXPECT_EQ(file.Lookup("x", file.root())->node.line(), 1);
  EXPECT_EQ(file.Lookup("use", use), nullptr);
}

}  // namespace
}  // namespace toolsweep
