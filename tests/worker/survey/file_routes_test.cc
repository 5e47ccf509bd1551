#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

FileMap PagesOf(const std::string& dependency, const std::vector<std::string>& paths,
                const std::string& code = kPage) {
  FileMap files = {{"package.json", Needs(dependency)}};
  for (const std::string& path : paths) files[path] = code;
  return files;
}

TEST(FileRoutes, NextAppRouter) {
  const SurveyedApp app(PagesOf(
      "next", {"app/page.tsx", "app/(protected)/layout.tsx", "app/(protected)/orders/[id]/page.tsx",
               "app/(protected)/orders/page.tsx", "app/docs/[...slug]/page.tsx",
               "app/wiki/[[...slug]]/page.tsx", "app/_drafts/page.tsx", "app/docs/toolbar.tsx",
               "app/@modal/(.)photo/page.tsx"}));
  EXPECT_THAT(app.Routes(),
              UnorderedElementsAre("/", "/orders", "/orders/:id", "/docs/*", "/wiki"));
  EXPECT_THAT(app.RoutesOf("app/(protected)/layout.tsx"), ElementsAre("/orders session"));
  EXPECT_THAT(app.RoutesOf("app/docs/toolbar.tsx"), IsEmpty());
}

TEST(FileRoutes, NextPagesWithABasePathAndMiddleware) {
  FileMap files = PagesOf("next", {"pages/index.js", "pages/team/[id].js", "pages/teams.js",
                                   "pages/_app.js", "pages/api/save.js", "pages/teams.test.js"});
  files["next.config.js"] = "// basePath: '/old'\nexports = { basePath: process.env.B || '/shop' }";
  files["middleware.js"] = R"(export { default } from "next-auth/middleware";
                              export const config = { matcher: ["/team/:path*"] };)";
  const SurveyedApp app(files, {{"entry", "pages/_app.js"}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/shop", "/shop/team/:id", "/shop/teams"));
  EXPECT_THAT(app.RoutesOf("pages/_app.js"), ElementsAre("/shop"));
  EXPECT_THAT(app.RoutesOf("pages/team/[id].js"), ElementsAre("/shop/team/:id session"));
  EXPECT_THAT(app.RoutesOf("pages/teams.js"), ElementsAre("/shop/teams"));
}

TEST(FileRoutes, APagesFolderMeansNothingWithoutItsFramework) {
  EXPECT_THAT(SurveyedApp(PagesOf("react", {"src/pages/about.tsx"})).Routes(), ElementsAre("/"));
}

TEST(FileRoutes, FlatRoutes) {
  FileMap files = PagesOf(
      "@remix-run/react",
      {"app/routes/_index.tsx", "app/routes/($lang).notes.$id_.edit.tsx", "app/routes/a[.]b.tsx",
       "app/routes/shop/route.tsx", "app/routes/shop/cart.tsx", "app/routes/_in+/_layout.tsx",
       "app/routes/_in+/t.$team+/site.config.tsx", "app/routes/_in+/t.$team+/_index.tsx"});
  files["app/routes/_in+/_layout.tsx"] += "function loader() { if (!user) throw redirect('/'); }";
  files["app/routes/health.ts"] = "export const loader = () => 'ok';";
  const SurveyedApp app(files);
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/", "/notes/:id/edit", "/a.b", "/shop",
                                                 "/t/:team", "/t/:team/site/config"));
  EXPECT_THAT(app.RoutesOf("app/routes/_in+/t.$team+/site.config.tsx"),
              ElementsAre("/t/:team/site/config session"));
  EXPECT_THAT(app.RoutesOf("app/routes/shop/route.tsx"), ElementsAre("/shop"));
}

TEST(FileRoutes, TanStack) {
  const SurveyedApp app(PagesOf("@tanstack/react-router",
                                {"src/routes/__root.tsx", "src/routes/index.tsx",
                                 "src/routes/(misc)/about.lazy.tsx", "src/routes/_authed/route.tsx",
                                 "src/routes/_authed/posts/$id.tsx", "src/routes/-parts/a.tsx"},
                                "export const Route = make(() => <a onClick={go} />);"));
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/", "/about", "/posts/:id"));
  EXPECT_THAT(app.RoutesOf("src/routes/_authed/route.tsx"), ElementsAre("/posts/:id session"));
}

TEST(FileRoutes, HtmlPagesAndTheirScripts) {
  const std::string page = "<body><button>Go</button>";
  const std::string script = "document.createElement('a').addEventListener('click', go);";
  const SurveyedApp app(
      {{"www/index.html", page + R"(<a href="stories/">All</a><!-- <script src="a.js"> -->)"},
       {"www/stories/index.html", page + "<SCRIPT defer src='/a.js?v=2'></SCRIPT>"},
       {"www/tests/index.html", page},
       {"www/row.html", "<li><button>Remove</button></li>"},
       {"www/a.js", script}},
      {{"root", "www"}, {"entry", "www/index.html"}});
  EXPECT_THAT(app.Routes(), ElementsAre("/", "/stories/"));
  EXPECT_THAT(app.Files(), ElementsAre("www/a.js", "www/index.html", "www/stories/index.html"));
  EXPECT_THAT(app.RoutesOf("www/a.js"), ElementsAre("/stories/"));
}

}  // namespace
}  // namespace toolsweep
