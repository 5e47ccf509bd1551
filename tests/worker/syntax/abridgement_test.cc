#include "worker/syntax/abridgement.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <memory>

#include "worker/syntax/parser.h"

namespace toolsweep {
namespace {

/// Each node's type, and its place as `origin` gives it.
std::string Shape(const std::string& script,
                  const std::function<std::uint32_t(std::uint32_t)>& origin) {
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), LanguageOf(Grammar::kTsx));
  const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
      ts_parser_parse_string(parser.get(), nullptr, script.data(), script.size()), ts_tree_delete);
  EXPECT_FALSE(ts_node_has_error(ts_tree_root_node(tree.get()))) << script;
  std::string shape;
  const std::function<void(TSNode)> add = [&](TSNode node) {
    shape += fmt::format("{} {}-{}\n", ts_node_type(node), origin(ts_node_start_byte(node)),
                         origin(ts_node_end_byte(node)));
    for (std::uint32_t at = 0; at < ts_node_child_count(node); ++at) add(ts_node_child(node, at));
  };
  add(ts_tree_root_node(tree.get()));
  return shape;
}

TEST(Abridgement, DropsIndentationAndTheTailsOfNames) {
  const Abridgement abridged("if (isOpen)\n\t  return Dialog2;");
  EXPECT_EQ(abridged.text, "if (i)\nreturn D;");
  EXPECT_EQ(abridged.origins.at(abridged.text.find(')')), 10U);
  EXPECT_EQ(abridged.origins.back(), 30U);
  EXPECT_THAT(Abridgement("").origins, testing::ElementsAre(0));
}

TEST(Abridgement, KeepsTheTypeAndPlaceOfEveryNode) {
  for (const std::string script : {
           "const inBox = 0xFF + 1e3 + 10n + .5E2 + 1.e3, in$Box = ifSo\n  instanceofIt",
           "a = `rowId${rowId}\n    endOf\\u00E9\\u{1F600}\\xAB`; b = 'oneTwo\\\n   threeFour'",
           "a = /[A-Za-z]{2}\\pLu/gi.test(fooBar) / widthOf / 2",
           "class Éclair extends Base { #myKey = naïveBayes; @Input() rowKey?: Row<KeyOf> }",
           "<Ui.Row aria-rowIx=\"rowOne\"\n  xml:langOf={x}>\n  Go On&#xA0;&Eacute;\n  </Ui.Row>",
           "<p>\r\n    One\r\n\r\n    {two}  \r\n  </p> // notThis\r\n  /*\n   * norThat */",
       }) {
    const Abridgement abridged(script);
    EXPECT_LT(abridged.text.size(), script.size());
    EXPECT_EQ(Shape(abridged.text, [&](std::uint32_t at) { return abridged.origins.at(at); }),
              Shape(script, std::identity()));
  }
}

}  // namespace
}  // namespace toolsweep
