#include "worker/syntax/lowering.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/worker/syntax/lone_file.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

/// A builder on a text whose islands are `{{value}}`, `{#open}`, `{:branch}`, `{/close}`,
/// `{!other}`.
class Template {
 public:
  explicit Template(std::string text) : text_(std::move(text)), builder_(tree_, text_) {}

  TreeBuilder& builder() { return builder_; }
  const std::string& problem() const { return tree_.problem; }

  std::string Outline(TagCase tag_case = TagCase::kComponents) {
    std::vector<Island> islands;
    for (auto at = text_.find('{'); at != std::string::npos; at = text_.find('{', at)) {
      const auto role = static_cast<Island::Role>(std::string_view("{!#:/").find(text_[at + 1]));
      const std::size_t size = text_.find('}', at) - at + (role == Island::Role::kValue ? 2 : 1);
      islands.push_back({builder_.SpanOf(std::string_view(text_).substr(at, size)), role});
      at += size;
    }
    return Outline(ParseMarkup(builder_, builder_.whole(), islands, tag_case));
  }

  /// The nodes appended so far, in a form that can be compared with those of a script.
  std::string Shape() {
    builder_.Finish();
    return ShapeOf(Node(&tree_, 0));
  }

  static std::string ShapeOf(Node node) {
    std::string shape = fmt::format("({}{}", static_cast<int>(node.kind()), node.text());
    for (Node child : node.children()) shape += ShapeOf(child);
    return shape + ")";
  }

 private:
  std::string Outline(const std::vector<MarkupNode>& nodes) {
    std::string outline;
    for (const MarkupNode& node : nodes) {
      if (node.kind != MarkupNode::Kind::kBlock) outline += builder_.Slice(node.head);
      for (const MarkupAttribute& attribute : node.attributes) {
        outline += fmt::format(" {}={}", builder_.Slice(attribute.name),
                               attribute.value ? builder_.Slice(*attribute.value) : "none");
      }
      outline += node.children.empty() ? ";" : "[" + Outline(node.children) + "]";
    }
    return outline;
  }

  std::string text_;
  Tree tree_;
  TreeBuilder builder_;
};

std::string ShapeOfScript(const char* script) {
  return Template::ShapeOf(LoneFile("a.tsx", script).root());
}

TEST(MarkupTree, IslandsBecomeNodesAndBlocksNest) {
  Template page("<ul>{#each}<li>a {{b < c}}</li>{!x}{:else}none{/each}</ul>{/stray}");
  EXPECT_EQ(page.Outline(), "ul[[{#each}[li[a ;{{b < c}};]{!x};]{:else}[none;]]]{/stray};");
  EXPECT_EQ(page.problem(), "");
}

TEST(MarkupTree, IslandsInATagStayInItsAttributes) {
  Template page(
      R"(<input a="x {{"y"}}" b={{c > d}} {{rest}} {#if}checked{/if} @e.f='g > h' i="">)");
  EXPECT_EQ(page.Outline(),
            R"(input a=x {{"y"}} b={{c > d}} {{rest}}=none checked=none @e.f=g > h i=;)");
  EXPECT_EQ(page.problem(), "");
}

TEST(MarkupTree, ComponentsMayBeNamedLikeVoidElements) {
  EXPECT_EQ(Template("<Link><Ui.Icon/>go</Link>").Outline(), "Link[Ui.Icon;go;]");
  EXPECT_EQ(Template("<P><INPUT>go</P>").Outline(TagCase::kIgnored), "P[INPUT;go;]");
}

TEST(MarkupTree, BareSignsCommentsAndScriptsAreRead) {
  Template page(
      "\xEF\xBB\xBF<!DOCTYPE html><script>if (a<b) c('>')</script><!-- <i> --><b>1 < 2 > 0 &</b>");
  EXPECT_EQ(page.Outline(), "script[if (a<b) c('>');]b[1 < 2 > 0 &;]");
  EXPECT_EQ(page.problem(), "");
}

TEST(MarkupTree, AFragmentMayLeaveTagsOpenOrCloseOthers) {
  Template page("</nav><main><div><br><!-- a -->b{{c}}<p>d");
  EXPECT_EQ(page.Outline(), "main[div[br;b;{{c}};p[d;]]]");
  EXPECT_EQ(page.problem(), "");
}

TEST(MarkupTree, DeepNestingIsRefused) {
  for (const char* level : {"<div>", "{#if}"}) {
    std::string text;
    for (int depth = 0; depth < 2000; ++depth) text += level;
    EXPECT_THROW(Template(text).Outline(), Unparsable) << level;
  }
}

TEST(Lowering, AnExpressionIsOneNodeEvenIfBroken) {
  Template object("{a: b}");
  AppendExpression(object.builder(), object.builder().whole());
  EXPECT_EQ(object.Shape(), ShapeOfScript("({a: b})"));
  for (const char* broken : {"a +", "a) + (b", ""}) {
    Template text(broken);
    AppendExpression(text.builder(), text.builder().whole());
    EXPECT_EQ(text.Shape(), "(2(1))") << broken;
    EXPECT_NE(text.problem(), "") << broken;
  }
}

TEST(Lowering, ALoopHasTheShapeOfMap) {
  Template text("{id}, at|save(id, at, all.some(x => x), x)");
  TreeBuilder& builder = text.builder();
  AppendLoop(
      builder, {}, [&] { AppendPath(builder, {}, {"rows"}); },
      [&] {
        AppendParameters(builder, {0, 8});
      },
      [&] {
        AppendExpression(builder, {9, builder.whole().end});
      });
  EXPECT_EQ(text.Shape(),
            ShapeOfScript("rows.map(({id}, at) => save(id, at, all.some(x => x), x))"));
}

TEST(Lowering, AHandlerSpellsOutItsModifiers) {
  Template text("add()");
  TreeBuilder& builder = text.builder();
  AppendHandler(builder, {}, {.prevents_default = true, .key = "Enter"},
                [&] { AppendScript(builder, builder.whole(), Grammar::kTypeScript); });
  EXPECT_EQ(text.Shape(), ShapeOfScript("($event) => { if ($event.key === 'Enter') { "
                                        "$event.preventDefault(); add() } }"));
}

TEST(Lowering, NamesAreSpeltAsInJsx) {
  EXPECT_EQ(EventAttributeName("keydown"), "onKeyDown");
  EXPECT_EQ(EventAttributeName("update:model-value"), "onUpdateModelValue");
  EXPECT_EQ(ComponentNameOfFile("a/user-card/index.vue"), "UserCard");
  EXPECT_EQ(ComponentNameOfFile("pages/404.vue"), "Page404");
}

}  // namespace
}  // namespace toolsweep
