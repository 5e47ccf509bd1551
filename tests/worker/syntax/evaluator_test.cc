#include "worker/syntax/evaluator.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>

#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

/// What the last expression of main.tsx stands for: its texts or paths, with "?" for unknown.
std::string ValueOf(const std::string& main, FileMap files = {}) {
  files["main.tsx"] = main;
  const TempRepo repo(files);
  const FileIndex index = repo.Index();
  Project project(index);
  Evaluator evaluator(project);
  std::string described;
  ForEachOption(evaluator.Evaluate(project.Load("main.tsx").root().last()),
                [&](const Value& value) {
                  if (!described.empty()) described += " | ";
                  if (value.Is(Value::Kind::kExternal)) {
                    described += fmt::format("{}#{}", value.package, value.path);
                  } else {
                    described += value.IsChain() ? "?" : value.text;
                  }
                });
  return described;
}

TEST(Evaluator, FollowsConstantsThroughCallsAndTemplates) {
  EXPECT_EQ(
      ValueOf("import { paths } from './paths'; paths.user.href(7)",
              {{"paths.ts",
                "enum Top { App = '/app' }\n"
                "export const paths = { user: { href: (id) => `${Top.App}/u/` + id } } as const"}}),
      "/app/u/7");
  EXPECT_EQ(ValueOf("`/users/${String(user.id)}`"), "/users/:id");
}

TEST(Evaluator, FollowsBarrelsRenamesNamespacesAndCycles) {
  const FileMap files = {
      {"index.ts", "export * from './loop'; export * from './deep'; export * as all from './a'"},
      {"loop.ts", "export * from './index'"},
      {"deep.ts", "export * from './a'; export { default as other } from './a'"},
      {"a.ts", "export const name = 'a'; const hidden = 'h'; export default 'd'"}};
  EXPECT_EQ(ValueOf("import { name as n } from './index'; n", files), "a");
  EXPECT_EQ(ValueOf("import { other } from './index'; other", files), "d");
  EXPECT_EQ(ValueOf("import * as ns from './index'; ns.all.name", files), "a");
  EXPECT_EQ(ValueOf("import { hidden } from './index'; hidden", files), "?");
}

TEST(Evaluator, ReadsJsonAndCommonJs) {
  EXPECT_EQ(ValueOf("import en from './en.json'; en.a['b c']",
                    {{"en.json", R"({"a":{"b c":"\u00e9"}})"}}),
            "\xC3\xA9");
  EXPECT_EQ(ValueOf("require('./c').x", {{"c.js", "module.exports = { x: 'y' }"}}), "y");
}

TEST(Evaluator, PackagesAndGlobalsBecomeChains) {
  EXPECT_EQ(ValueOf("import http from 'axios'; http.create({}).post"), "axios#create().post");
  EXPECT_EQ(ValueOf("import * as R from 'react'; const [, set] = R.useState(); set"),
            "react#useState().1");
  EXPECT_EQ(ValueOf("window.localStorage.clear"), "#localStorage.clear");
}

TEST(Evaluator, ArgumentsDecideBranchesButMutableStateDoesNot) {
  const std::string verb =
      "function verb({ kind }, fallback = 'GET') {"
      "  switch (kind) { case 'add': return 'POST'; case 'drop': return 'DELETE' }"
      "  return fallback }\n";
  EXPECT_EQ(ValueOf(verb + "verb({ kind: 'drop' })"), "DELETE");
  EXPECT_EQ(ValueOf(verb + "verb(input)"), "POST | DELETE | GET");
  EXPECT_EQ(ValueOf("const f = (x) => { if (x === 1) return 'a'; return 'b' }; f(1)"), "a");
  EXPECT_EQ(ValueOf("const state = { dirty: false }; function touch() { state.dirty = true }\n"
                    "const f = (s) => s.dirty ? 'save' : 'skip'; f(state)"),
            "save | skip");
}

TEST(Evaluator, LaterSpreadsWinAndUnknownOnesAddDoubt) {
  EXPECT_EQ(ValueOf("const b = { m: 'PUT' }; ({ m: 'GET', ...b }).m"), "PUT");
  EXPECT_EQ(ValueOf("({ ...extra, m: 'GET' }).m"), "GET");
  EXPECT_EQ(ValueOf("({ m: 'GET', ...extra }).m"), "GET | #extra.m");
  EXPECT_EQ(ValueOf("const { a, ...rest } = { a: 'a', b: 'b' }; rest.a ?? rest.b"), "b");
}

TEST(Evaluator, InstancesSeeConstructorsFieldsAndBaseClasses) {
  EXPECT_EQ(
      ValueOf("class Base { constructor(url) { this.url = url } get root() { return this.url } }\n"
              "class Api extends Base { path = () => this.root + this.name;\n"
              "  constructor(private name: string) { super('/api/') } }\n"
              "new Api('users').path()"),
      "/api/users");
  EXPECT_EQ(ValueOf("function Store(n) { this.n = n }\n"
                    "Store.prototype.name = function () { return this.n }; new Store('s').name()"),
            "s");
}

TEST(Evaluator, RunawayCodeEndsAsUnknown) {
  EXPECT_EQ(ValueOf("const a = b, b = a; a"), "?");
  EXPECT_EQ(ValueOf("const f = (x) => f(x); f(1)"), "?");
  std::string doubling = "const f0 = (x) => x;\n";
  for (int level = 1; level <= 60; ++level) {
    doubling += fmt::format("const f{0} = (x) => f{1}(f{1}(x));\n", level, level - 1);
  }
  EXPECT_EQ(ValueOf(doubling + "f60('a')"), "?");
}

}  // namespace
}  // namespace toolsweep
