#include "coordinator/detect/detect.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kHostPage =
    R"(<div id="root"></div><script type="module" src="/src/boot.tsx">)";

std::string PackageJson(const std::vector<std::string>& dependencies, const Json& scripts = {},
                        Json rest = Json::object()) {
  for (const std::string& name : dependencies) rest["dependencies"][name] = "*";
  rest["scripts"] = scripts;
  return rest.dump();
}

FileMap ViteApp(const std::string& folder, const std::string& dev = "vite") {
  return {{folder + "package.json", PackageJson({"react-dom", "vite"}, {{"dev", dev}})},
          {folder + "index.html", kHostPage},
          {folder + "src/boot.tsx", ""}};
}

/// The first map wins where both have a file.
FileMap operator+(FileMap files, FileMap more) {
  files.merge(more);
  return files;
}

/// On a machine that has every package manager but bun.
Detection DetectIn(const FileIndex& files, const std::vector<Json>& recorded = {}) {
  const TempDir programs;
  for (const char* name : {"npm", "pnpm", "yarn"})
    fs::create_symlink("/bin/sh", programs.path() / name);
  setenv("PATH", programs.path().c_str(), 1);
  return DetectApps(files, recorded);
}

Detection Detect(const FileMap& files, const std::vector<Json>& recorded = {}) {
  return DetectIn(TempRepo(files).Index(), recorded);
}

std::vector<std::string> OfEachApp(const Detection& detection, std::string_view key) {
  std::vector<std::string> values;
  for (const Json& app : detection.apps) values.push_back(StringAt(app, key, "null"));
  return values;
}

std::string OfOnlyApp(const FileMap& files, std::string_view key) {
  const std::vector<std::string> values = OfEachApp(Detect(files), key);
  return values.size() == 1 ? values[0] : fmt::format("{} apps", values.size());
}

TEST(Detect, DescribesAnAppOfAWorkspace) {
  const Detection detection = Detect(
      FileMap{{"package.json", "{}"},
              {"pnpm-workspace.yaml", "packages: ['apps/*']"},
              {"turbo.json", "{}"},
              {"apps/web/package.json",
               PackageJson({"react-dom", "vite", "@clerk/react"},
                           {{"dev", "vite"}, {"build", "vite build"}, {"check-types", "tsc"}})},
              {"apps/web/src/SignIn.tsx", ""},
              {"apps/web/src/author.tsx", ""},
              {"node_modules/react-dom/index.js", ""}} +
      ViteApp("apps/web/"));
  EXPECT_THAT(detection.apps, ElementsAre(Json::parse(R"({
      "id": "web", "root": "apps/web", "stack": "react-vite", "typescript": true,
      "entry": "apps/web/src/boot.tsx", "baseUrl": "http://localhost:5173",
      "startCommand": "pnpm run dev", "buildCommand": "pnpm run build",
      "typecheckCommand": "pnpm run check-types", "testCommand": null, "packageManager": "pnpm",
      "workspace": {"root": ".", "tool": "turborepo"},
      "authModel": {"signs": ["dependency @clerk/react", "apps/web/src/SignIn.tsx"]},
      "authFixtures": {}})")));
  EXPECT_THAT(detection.blockers, IsEmpty());
}

TEST(Detect, KnowsEachStackByDependencyAndFiles) {
  struct Case {
    std::string stack;
    std::string dependency;
    std::string entry;
    std::string other_file;
  };
  for (const Case& app : std::vector<Case>{
           {"next-app", "next", "src/app/layout.tsx", "src/app/(shop)/page.tsx"},
           {"next-pages", "next", "pages/_app.js", "pages/index.js"},
           {"react-router", "@react-router/dev", "app/root.tsx", "app/routes.ts"},
           {"remix", "@remix-run/react", "app/root.jsx", "app/routes/_index.jsx"},
           {"tanstack-start", "@tanstack/react-start", "src/routes/__root.tsx", "src/router.tsx"},
           {"react", "react-dom", "src/index.js", "public/index.html"},
           {"sveltekit", "@sveltejs/kit", "src/routes/+layout.svelte", "src/routes/+page.svelte"},
           {"nuxt", "nuxt", "app.vue", "pages/index.vue"},
           {"angular", "@angular/core", "src/main.ts", "src/app/app.component.ts"}}) {
    const FileMap files = {{app.entry, ""}, {app.other_file, ""}};
    const FileMap package = {{"package.json", PackageJson({app.dependency})}};
    EXPECT_EQ(OfOnlyApp(files + package, "stack"), app.stack);
    EXPECT_EQ(OfOnlyApp(files + package, "entry"), app.entry);
    EXPECT_THAT(Detect(files).apps, IsEmpty()) << app.stack;
    EXPECT_THAT(Detect(package).apps, IsEmpty()) << app.stack;
  }
}

TEST(Detect, AnAppWhosePageComesFromAServerIsKnownByMounting) {
  const FileMap package = {{"package.json", PackageJson({"react-dom"})}};
  EXPECT_EQ(
      OfOnlyApp(package + FileMap{{"src/index.tsx", "createRoot(el).render(<A />)"}}, "stack"),
      "react");
  EXPECT_THAT(Detect(package + FileMap{{"src/index.tsx", "// createRoot(el)"}}).apps, IsEmpty());
}

TEST(Detect, LibrariesBackEndsAndLeftoversAreNoApps) {
  const Detection detection = Detect(
      FileMap{{"ui/package.json",
               PackageJson({"react-dom", "vite"}, {{"dev", "vite"}},
                           {{"exports", "./a.js"}, {"peerDependencies", {{"react", "*"}}}})},
              {"kit/package.json", PackageJson({"react-dom", "vite"}, {}, {{"module", "a.js"}})},
              {"kit/vite.config.ts", "export default { build: { lib: { entry: 'a' } } }"},
              {"api/package.json", PackageJson({"next"})},
              {"api/app/health/route.ts", ""},
              {"mail/templates/index.html", "<p>Hello</p>"},
              {"mail/welcome.html", "<p>Hello</p>"},
              {"coverage/index.html", "<p>93%</p>"},
              {"reference/index.html", R"(<meta name="generator" content="Doxygen">)"}} +
      ViteApp("ui/") + ViteApp("kit/") + ViteApp("tests/fixtures/app/"));
  EXPECT_THAT(detection.apps, IsEmpty());
  EXPECT_THAT(detection.blockers, IsEmpty());
}

TEST(Detect, TheMainAppIsTheLargestThatIsNoSideShow) {
  const Detection detection =
      Detect(ViteApp("apps/admin/") + ViteApp("apps/docs/") + ViteApp("apps/vendor/") +
             ViteApp("tools/admin/") +
             FileMap{{"apps/docs/a.tsx", ""}, {"apps/docs/b.tsx", ""}, {"apps/vendor/a.tsx", ""}});
  EXPECT_THAT(OfEachApp(detection, "id"), ElementsAre("vendor", "admin", "docs", "tools-admin"));
}

TEST(Detect, FindsThePort) {
  const auto url = [](const std::string& dev, const FileMap& more = {}) {
    return OfOnlyApp(more + ViteApp("", dev), "baseUrl");
  };
  const auto config = [](const char* text) { return FileMap{{"vite.config.ts", text}}; };
  EXPECT_EQ(url("tsc -p 2020 && vite --port=4000"), "http://localhost:4000");
  EXPECT_EQ(url("cross-env PORT=4001 next dev"), "http://localhost:4001");
  EXPECT_EQ(url("vite", config("({ preview: { port: 9000 }, server: { port: 4002 } })")),
            "http://localhost:4002");
  EXPECT_EQ(url("vite", config("({ server: { /* port: 9000 */ } })")), "http://localhost:5173");
  EXPECT_EQ(url("vite", config("const port = +(env.X ?? '4003');\n({ server: { port } })")),
            "http://localhost:4003");
  EXPECT_EQ(url("vite", config("({ server: { port: Number(vars.UI_PORT || 9000) } })") +
                            FileMap{{".env.development", "A=1\r\nUI_PORT=4004\r\n"}}),
            "http://localhost:4004");
  EXPECT_EQ(url("tsx main.ts", {{"main.ts", "import './mocks/api'; await import('./http.ts')"},
                                {"mocks/api.ts", "server.listen()"},
                                {"http.ts", "a = process.env.PORT || 4005; app.listen(free(a))"}}),
            "http://localhost:4005");
}

TEST(Detect, FollowsScriptsThatCallScripts) {
  const Json scripts = {{"dev", "concurrently \"npm:api\" \"npm run ui\""},
                        {"api", "node api.js"},
                        {"ui", "npm run dev; vite --port 4006"}};
  EXPECT_EQ(OfOnlyApp(FileMap{{"package.json", PackageJson({"react-dom", "vite"}, scripts)},
                              {"api.js", "app.listen(9000)"}} +
                          ViteApp(""),
                      "baseUrl"),
            "http://localhost:4006");
}

TEST(Detect, FallsBackToInstalledPrograms) {
  const FileMap files = FileMap{{"package.json", PackageJson({"react-dom", "vite", "typescript"})},
                                {"tsconfig.json", "{}"}} +
                        ViteApp("");
  EXPECT_EQ(OfOnlyApp(files, "startCommand"), "npx --no-install vite");
  EXPECT_EQ(OfOnlyApp(files + FileMap{{"yarn.lock", ""}}, "typecheckCommand"),
            "yarn run tsc --noEmit");
  EXPECT_EQ(
      OfOnlyApp(FileMap{{"tsconfig.json", R"({"files": []})"}, {"tsconfig.app.json", "{}"}} + files,
                "typecheckCommand"),
      "npx --no-install tsc --noEmit -p tsconfig.app.json");
}

TEST(Detect, VueIsCheckedOnlyByItsOwnChecker) {
  const FileMap files = {
      {"tsconfig.json", "{}"}, {"index.html", "<p>"}, {"src/main.ts", ""}, {"src/App.vue", ""}};
  EXPECT_EQ(
      OfOnlyApp(files + FileMap{{"package.json", PackageJson({"vue", "typescript", "vue-tsc"})}},
                "typecheckCommand"),
      "npx --no-install vue-tsc --noEmit");
  EXPECT_EQ(OfOnlyApp(files + FileMap{{"package.json", PackageJson({"vue", "typescript"})}},
                      "typecheckCommand"),
            "null");
}

TEST(Detect, ReadsNxProjectsAndKeepsTheirNamesText) {
  const Detection detection =
      Detect({{"nx.json", "{}"},
              {"package.json", PackageJson({"react-dom", "next"})},
              {"apps/shop/project.json", R"({"name": "shop; ls", "projectType": "application",
                                      "targets": {"serve": {"options": {"port": 4300}}}})"},
              {"apps/shop/src/index.html", "<p>"},
              {"apps/shop/src/main.tsx", ""},
              {"libs/ui/project.json", R"({"projectType": "library"})"},
              {"libs/ui/app/page.tsx", ""}});
  EXPECT_THAT(OfEachApp(detection, "stack"), ElementsAre("react"));
  EXPECT_THAT(OfEachApp(detection, "startCommand"),
              ElementsAre("npx --no-install nx serve 'shop; ls'"));
  EXPECT_THAT(OfEachApp(detection, "baseUrl"), ElementsAre("http://localhost:4300"));
}

TEST(Detect, AStaticSiteNeedsNoCommandAndOwnsItsFolders) {
  const Detection detection =
      Detect({{"site/index.html", "<h1>Hi</h1>"}, {"site/blog/index.html", "<h1>Blog</h1>"}});
  EXPECT_THAT(OfEachApp(detection, "entry"), ElementsAre("site/index.html"));
  EXPECT_THAT(OfEachApp(detection, "startCommand"), ElementsAre("null"));
  EXPECT_THAT(OfEachApp(detection, "baseUrl"), ElementsAre("null"));
  EXPECT_THAT(detection.blockers, IsEmpty());
}

TEST(Detect, AStaticSiteKeepsItsOwnServer) {
  const FileMap site = {{"package.json", PackageJson({}, {{"start", "node server"}})},
                        {"public/index.html", "<h1>Hi</h1>"}};
  const FileMap served = site + FileMap{{"server.js", "const port = 4100;\nhttp.listen(port, f)"}};
  EXPECT_EQ(OfOnlyApp(served, "root"), ".");
  EXPECT_EQ(OfOnlyApp(served, "baseUrl"), "http://localhost:4100");
  EXPECT_EQ(OfOnlyApp(site, "root"), "public");
}

TEST(Detect, ASubFolderSeesTheCheckoutAroundIt) {
  const TempRepo repo(ViteApp("apps/web/") + FileMap{{"yarn.lock", ""},
                                                     {".git/HEAD", ""},
                                                     {"node_modules/react-dom/index.js", ""}});
  const Detection detection = DetectIn(FileIndex::Walk(repo.root() / "apps/web"));
  EXPECT_THAT(OfEachApp(detection, "root"), ElementsAre("."));
  EXPECT_THAT(OfEachApp(detection, "startCommand"), ElementsAre("yarn run dev"));
  EXPECT_THAT(detection.blockers, IsEmpty());
}

TEST(Blockers, OneCauseIsNamedOnceForAllItsApps) {
  const FileMap files =
      ViteApp("a/") + ViteApp("b/") +
      FileMap{{"package.json", R"({"workspaces": ["*"]})"}, {"b/.env.example", ""}};
  EXPECT_THAT(Detect(files).blockers,
              ElementsAre("a, b: dependencies are not installed; run `npm install`",
                          HasSubstr("b: b/.env is missing; copy b/.env.example")));
  EXPECT_THAT(
      Detect(files + FileMap{{"b/.env.local", ""}, {"node_modules/react-dom/a", ""}}).blockers,
      IsEmpty());
}

TEST(Blockers, EndWhenAPersonHasSetWhatWasMissing) {
  const FileMap files = ViteApp("") + FileMap{{"bun.lock", ""}, {"node_modules/react-dom/a", ""}};
  EXPECT_THAT(Detect(files).blockers, ElementsAre(HasSubstr("bun is not on PATH")));
  const Json settings = {{"id", "app"}, {"startCommand", "npm start"}, {"buildCommand", nullptr}};
  EXPECT_THAT(Detect(files, {settings}).blockers, IsEmpty());
}

TEST(Blockers, SayWhatCannotBeReadOrStarted) {
  EXPECT_THAT(
      Detect({{"package.json", PackageJson({"lit"})}, {"index.html", "<p>"}, {"src/main.js", ""}})
          .blockers,
      ElementsAre(HasSubstr("cannot read Lit templates"), HasSubstr("no start command")));
  EXPECT_THAT(Detect({{"web/package.json", "{\"name\": "}}).blockers,
              ElementsAre(HasSubstr("web/package.json is not a JSON object")));
  EXPECT_THAT(Detect({{"templates/edit.html", "<form>{% csrf_token %}"}}).blockers,
              ElementsAre(HasSubstr("server-rendered templates such as templates/edit.html")));
  const FileMap member = {
      {"package.json", R"({"dependencies": {"react-dom": "*", "ui": "workspace:*"}})"}};
  EXPECT_THAT(Detect(member + ViteApp("")).blockers,
              testing::Contains(HasSubstr("workspace packages lie outside")));
}

}  // namespace
}  // namespace toolsweep
