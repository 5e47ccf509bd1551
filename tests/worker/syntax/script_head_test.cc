#include "worker/syntax/script_head.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

const std::vector<std::string> kHeadStatements = {
    R"("use client")",
    R"(import "./a.css")",
    R"(import A from 'a')",
    R"(import type A from "é\u0041")",
    R"(import * as all from "a")",
    R"(import A, * as all from "a")",
    R"(import {} from "a")",
    "import A, {\n  b as c, // why\n  type D,\n  type E as F,\n  default as G,\n} from \"a\"",
    R"(import type {A} from "a")",
    R"(export * from "a")",
    R"(export * as all from "a")",
    R"(export {default, default as A, b as c} from "a")",
    R"(export type {A} from "a")",
    "export {a, b as default}",
    "type A = B",
    "type A<T = {a: 1}> = (value: T) => Promise<`${T};`>",
    "export type A =\n  | \"}\"\n  | {a: string /* } */}",
    "type A<T> = T extends string\n  ? 1\n  : 2",
};

const std::vector<std::string> kInterfaces = {
    "interface A {\n  save(): void; // it's {\n}",
    "export interface A<T extends () => {}> extends B<{a: T}>, C {}",
};

/// Each looks like the start or the rest of one of those.
const std::vector<std::string> kOtherStatements = {
    "save()",
    "[1].forEach(save)",
    "(save)()",
    "{ save() }",
    "`${save()}`",
    "type = 1",
    "type\nA = save()",
    "type(A)",
    "type < save()",
    R"("use it".length)",
    R"(import("a").then(save))",
    "import.meta.hot.accept()",
    R"(import A = require("a"))",
    R"(import A from "a" with {type: "json"})",
    R"(import {"a-b" as c} from "a")",
    "export default A",
    "export const type = /[{]/",
    "export function Save() { return <p onClick={save}>it's</p> }",
    "@Component() class A {}",
    "type A = B\nextends C ? 1 : 2",
    "import {a,\u00A0b} from 'a'",
    "// a\rsave()",
    "// a\u2028save()",
    "type A = `${`;`}`",
};

std::string Nodes(const std::string& script, bool with_head_reader) {
  Tree tree;
  TreeBuilder builder(tree, script);
  AppendScript(builder, builder.whole(), Grammar::kTsx,
               with_head_reader ? std::string_view() : script);
  builder.Finish();
  std::string lines = tree.problem;
  for (const NodeData& node : tree.nodes) {
    lines += fmt::format("{} {} {}-{} {}\n", static_cast<int>(node.kind), node.after, node.begin,
                         node.end, node.text);
  }
  return lines;
}

std::string RestAfterHead(const std::string& script) {
  Tree tree;
  TreeBuilder builder(tree, script);
  return std::string(builder.Slice(AppendHead(builder, builder.whole())));
}

TEST(ScriptHead, TakesEachOfItsStatementsWithOrWithoutASemicolon) {
  for (const std::string& statement : kHeadStatements) {
    EXPECT_EQ(RestAfterHead("\xEF\xBB\xBF/* a */ " + statement + "; save()"), " save()");
    EXPECT_EQ(RestAfterHead(statement + "\r\nconst a = 1"), "\r\nconst a = 1");
  }
  for (const std::string& statement : kInterfaces)
    EXPECT_EQ(RestAfterHead(statement + " save()"), " save()");
}

TEST(ScriptHead, LeavesBrokenStatementsToTheParser) {
  for (const char* script :
       {"import {a from 'a';", "import {a: b} from 'a';", "export *;",
        "type A = {a: 1\nexport const b = <p>it's</p>;", "type A = 1 const b;", "type A = B);",
        "interface A\nsave();\n{}", "import a from", "type A =\nsave();", "type A = B save();",
        "type A =\nbutton.onclick = () => {};", "type A = B<C;", "interface A\nfunction save() {}",
        "interface A\nif (a) {}"}) {
    EXPECT_EQ(RestAfterHead(script), script);
  }
}

TEST(ScriptHead, GivesTheNodesThatTheParserWould) {
  const std::vector<std::string> ends = {";",       ";\n",          "\n", "\r\n",
                                         " // a\n", "\n\n/* a */ ", "\n;"};
  std::mt19937 random(1);
  const auto any = [&](const std::vector<std::string>& list) {
    return list[random() % list.size()];
  };
  int compared = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string script;
    for (int count = 0; count < 3; ++count) {
      const auto kind = random() % 8;
      script += any(kind < 2 ? kOtherStatements : kind == 2 ? kInterfaces : kHeadStatements);
      script += any(ends);
    }
    const std::string expected = Nodes(script, /*with_head_reader=*/false);
    if (expected.starts_with("parsed only in part")) continue;
    ASSERT_EQ(Nodes(script, /*with_head_reader=*/true), expected) << script;
    ++compared;
  }
  EXPECT_GT(compared, 2000);
}

}  // namespace
}  // namespace toolsweep
