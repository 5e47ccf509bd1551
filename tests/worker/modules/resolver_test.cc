#include "worker/modules/resolver.h"

#include <gtest/gtest.h>

#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

class Imports {
 public:
  Imports(std::initializer_list<std::pair<const std::string, std::string>> files) : repo_(files) {}

  /// The file, or "package" or "missing".
  std::string operator()(std::string_view from, std::string_view specifier) {
    const Resolution& resolution = resolver_.Resolve(from, specifier);
    if (resolution.kind == Resolution::Kind::kFile) return resolution.target;
    return resolution.kind == Resolution::Kind::kPackage ? "package" : "missing";
  }

 private:
  TempRepo repo_;
  FileIndex files_ = repo_.Index();
  Resolver resolver_{files_};
};

TEST(Resolver, ProbesExtensionsAndIndexFiles) {
  Imports resolve{{"src/a.tsx", ""},       {"src/list.ts", ""},      {"src/list/index.js", ""},
                  {"src/api.get.ts", ""},  {"src/ui/index.jsx", ""}, {"src/logo.svg", ""},
                  {"src/words.json", "{}"}};
  EXPECT_EQ(resolve("src/main.ts", "./a"), "src/a.tsx");
  EXPECT_EQ(resolve("src/main.ts", "./a.js"), "src/a.tsx");
  EXPECT_EQ(resolve("src/main.ts", "./api.get"), "src/api.get.ts");
  EXPECT_EQ(resolve("src/main.ts", "./ui"), "src/ui/index.jsx");
  EXPECT_EQ(resolve("src/main.ts", "./list"), "src/list.ts");
  EXPECT_EQ(resolve("src/list/row.js", "."), "src/list/index.js");
  EXPECT_EQ(resolve("src/ui/x.js", "../logo.svg?react"), "src/logo.svg");
  EXPECT_EQ(resolve("src/main.ts", "./words"), "src/words.json");
  EXPECT_EQ(resolve("src/main.ts", "./b"), "missing");
  EXPECT_EQ(resolve("src/main.ts", "../../src/a"), "missing");
  EXPECT_EQ(resolve("src/main.ts", "react"), "package");
}

TEST(Resolver, ABareAliasIsAFolderOnlyToSvelteKit) {
  const std::string config = R"(export default {kit: {alias: {"@": "src"}}})";
  Imports kit{{"svelte.config.js", config}, {"src/x.ts", ""}};
  EXPECT_EQ(kit("src/m.ts", "@/x"), "src/x.ts");
  Imports vite{{"vite.config.js", config}, {"src/x.ts", ""}};
  EXPECT_EQ(vite("src/m.ts", "@/x"), "missing");
}

TEST(Resolver, TheSameAliasMeansAnotherFolderInEachPackage) {
  const std::string config = R"({"compilerOptions": {"paths": {"@/*": ["./src/*"]}}})";
  Imports resolve{{"a/tsconfig.json", config},
                  {"b/jsconfig.json", config},
                  {"a/src/x.ts", ""},
                  {"b/src/x.js", ""}};
  EXPECT_EQ(resolve("a/src/deep/m.ts", "@/x"), "a/src/x.ts");
  EXPECT_EQ(resolve("b/src/m.js", "@/x"), "b/src/x.js");
  EXPECT_EQ(resolve("c/m.js", "@/x"), "missing");
}

TEST(Resolver, TheMostSpecificPatternWinsAndTargetsAreTriedInOrder) {
  Imports resolve{{"tsconfig.json", R"({"compilerOptions": {"baseUrl": "src", "paths": {
                     "@/*": ["core/*"], "@/pro/*": ["paid/*", "free/*"]}}})"},
                  {"src/core/pro/x.ts", ""},
                  {"src/free/x.ts", ""},
                  {"src/hooks/use.ts", ""}};
  EXPECT_EQ(resolve("src/m.ts", "@/pro/x"), "src/free/x.ts");
  EXPECT_EQ(resolve("src/m.ts", "hooks/use"), "src/hooks/use.ts");
  EXPECT_EQ(resolve("src/m.ts", "zod"), "package");
}

TEST(Resolver, ReadsConfigurationWithBomCommentsAndTrailingCommas) {
  Imports resolve{{"tsconfig.json",
                   "\xEF\xBB\xBF{\r\n // it's ours\r\n \"compilerOptions\": {\"paths\": {"
                   "\"~/*\": [\"./é/*\",], /* end */ },},\r\n}"},
                  {"é/x.ts", ""}};
  EXPECT_EQ(resolve("m.ts", "~/x"), "é/x.ts");
}

TEST(Resolver, InheritedPathsAreRelativeToTheFileThatStatesThem) {
  Imports resolve{
      {"tsconfig.base.json", R"({"compilerOptions": {"paths": {"@org/ui": ["libs/ui/i.ts"]}}})"},
      {"apps/a/tsconfig.json", R"({"extends": ["./absent", "../../tsconfig.base"]})"},
      {"libs/ui/i.ts", ""}};
  EXPECT_EQ(resolve("apps/a/m.ts", "@org/ui"), "libs/ui/i.ts");
}

TEST(Resolver, ExtendsReachesIntoAWorkspacePackage) {
  Imports resolve{
      {"package.json", R"({"workspaces": ["*"]})"},
      {"config/package.json", R"({"name": "@org/config"})"},
      {"config/web.json", R"({"compilerOptions": {"paths": {"~/*": ["${configDir}/app/*"]}}})"},
      {"web/package.json", "{}"},
      {"web/tsconfig.json", R"({"extends": "@org/config/web.json"})"},
      {"web/app/x.ts", ""}};
  EXPECT_EQ(resolve("web/app/m.ts", "~/x"), "web/app/x.ts");
}

TEST(Resolver, ReferencesLendTheirPathsOnlyWithinThePackage) {
  Imports resolve{
      {"tsconfig.json", R"({"references": [{"path": "./tsconfig.app.json"}, {"path": "lib"}]})"},
      {"tsconfig.app.json", R"({"compilerOptions": {"paths": {"@/*": ["./src/*"]}}})"},
      {"lib/package.json", "{}"},
      {"lib/tsconfig.json", R"({"compilerOptions": {"paths": {"~/*": ["./*"]}}})"},
      {"lib/y.ts", ""},
      {"src/x.ts", ""}};
  EXPECT_EQ(resolve("src/m.ts", "@/x"), "src/x.ts");
  EXPECT_EQ(resolve("src/m.ts", "~/y"), "missing");
}

TEST(Resolver, SurvivesCyclicAndDamagedConfiguration) {
  Imports resolve{{"a/tsconfig.json", R"({"extends": "./other.json", "references": 3})"},
                  {"a/other.json", R"({"extends": "./tsconfig.json",
                                       "compilerOptions": {"baseUrl": ".", "paths": {"y": 1}}})"},
                  {"a/x.ts", ""},
                  {"b/tsconfig.json", std::string(100000, '[')},
                  {"b/package.json", "\"text\""}};
  EXPECT_EQ(resolve("a/m.ts", "x"), "a/x.ts");
  EXPECT_EQ(resolve("b/m.ts", "x"), "package");
}

TEST(Resolver, MapsUnbuiltWorkspacePackagesToTheirSource) {
  Imports resolve{{"pnpm-workspace.yaml", "packages:\n  - 'packages/*' # ours\n  - app\n"},
                  {"app/package.json", "{}"},
                  {"packages/ui/package.json", R"({"name": "@org/ui", "exports": {
          ".": {"types": "./dist/index.d.ts", "import": "./dist/esm/index.mjs"},
          "./forms/*": "./dist/fields/*.js", "./menu": "./src/widgets/menu.tsx"}})"},
                  {"packages/ui/src/index.ts", ""},
                  {"packages/ui/src/fields/text.tsx", ""},
                  {"packages/ui/src/widgets/menu.tsx", ""},
                  {"packages/sdk/package.json", R"({"name": "sdk", "main": "compiled/client.js"})"},
                  {"packages/sdk/tsconfig.json",
                   R"({"compilerOptions": {"outDir": "compiled", "rootDir": "code"}})"},
                  {"packages/sdk/code/client.ts", ""},
                  {"packages/lib/package.json", R"({"name": "lib", "main": "dist/lib.umd.js"})"},
                  {"packages/lib/src/index.ts", ""},
                  {"packages/lib/utils/date.ts", ""}};
  EXPECT_EQ(resolve("app/m.ts", "@org/ui"), "packages/ui/src/index.ts");
  EXPECT_EQ(resolve("app/m.ts", "@org/ui/forms/text"), "packages/ui/src/fields/text.tsx");
  EXPECT_EQ(resolve("app/m.ts", "@org/ui/menu"), "packages/ui/src/widgets/menu.tsx");
  EXPECT_EQ(resolve("app/m.ts", "@org/ui/absent"), "missing");
  EXPECT_EQ(resolve("app/m.ts", "sdk"), "packages/sdk/code/client.ts");
  EXPECT_EQ(resolve("app/m.ts", "lib"), "packages/lib/src/index.ts");
  EXPECT_EQ(resolve("app/m.ts", "lib/utils/date"), "packages/lib/utils/date.ts");
}

TEST(Resolver, APackageOutsideTheWorkspaceShadowsNothing) {
  Imports resolve{{"package.json", R"({"workspaces": {"packages": ["apps/**", "!apps/old"]}})"},
                  {"apps/web/package.json", R"({"dependencies": {"kit": "file:../../kit"}})"},
                  {"apps/old/package.json", R"({"name": "old"})"},
                  {"apps/old/index.js", ""},
                  {"examples/react/package.json", R"({"name": "react"})"},
                  {"examples/react/index.js", ""},
                  {"kit/package.json", "{}"},
                  {"kit/index.js", ""}};
  EXPECT_EQ(resolve("apps/web/m.js", "react"), "package");
  EXPECT_EQ(resolve("apps/web/m.js", "old"), "package");
  EXPECT_EQ(resolve("apps/web/m.js", "kit"), "kit/index.js");
}

TEST(Resolver, FollowsPackageImports) {
  Imports resolve{{"package.json", R"({"imports": {"#app/*": "./app/*",
                      "#db": {"node": "./db/node.js", "default": "./db/web.js"}}})"},
                  {"app/x.tsx", ""},
                  {"db/node.js", ""},
                  {"db/web.js", ""}};
  EXPECT_EQ(resolve("m.ts", "#app/x.tsx"), "app/x.tsx");
  EXPECT_EQ(resolve("m.ts", "#db"), "db/web.js");
  EXPECT_EQ(resolve("m.ts", "#other"), "missing");
}

TEST(Resolver, ReadsLiteralBundlerAliases) {
  Imports resolve{{"a/package.json", "{}"},
                  {"a/vite.config.js", R"(export default { resolve: { alias: {
                      '@': fileURLToPath(new URL('./src', import.meta.url)),
                      // old: path.resolve(__dirname, 'src'),
                      ui: path.resolve(__dirname, 'src', 'ui'), react: 'preact' } } })"},
                  {"a/src/ui/x.js", ""},
                  {"b/package.json", "{}"},
                  {"b/vite.config.js", "({alias: [{find: '~', replacement: '/src'}]})"},
                  {"b/src/y.js", ""}};
  EXPECT_EQ(resolve("a/src/m.js", "@/ui/x"), "a/src/ui/x.js");
  EXPECT_EQ(resolve("a/src/m.js", "ui/x"), "a/src/ui/x.js");
  EXPECT_EQ(resolve("a/src/m.js", "old/ui/x"), "package");
  EXPECT_EQ(resolve("a/src/m.js", "react"), "package");
  EXPECT_EQ(resolve("b/src/m.js", "~/y"), "b/src/y.js");
}

}  // namespace
}  // namespace toolsweep
