#include <gtest/gtest.h>

#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

const std::string kSveltePage = "<button on:click={save}>Save</button>";

SurveyedApp KitApp(FileMap files) {
  files["package.json"] = Needs("@sveltejs/kit");
  files.emplace("src/routes/+layout.svelte", "<slot />");
  return SurveyedApp(files, {{"entry", "src/routes/+layout.svelte"}});
}

TEST(SvelteKitRoutes, GroupsAndOptionalParametersLeaveThePath) {
  const SurveyedApp app =
      KitApp({{"svelte.config.js", "export default {kit: {paths: {base: dev ? '' : '/app'}}}"},
              {"src/routes/(shop)/[[lang]]/team-[id=number]/+page@.svelte", kSveltePage},
              {"src/routes/files/[...path]/+page.svelte", kSveltePage},
              {"src/routes/files/Row.svelte", kSveltePage},
              {"src/routes/api/+server.js", "export function GET() {}"}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/app/team-:id", "/app/files"));
}

TEST(SvelteKitRoutes, ComponentsAreReachedThroughAliasesAndBarrels) {
  const SurveyedApp app =
      KitApp({{"svelte.config.js", "export default {kit: {alias: {'$ui/*': './src/(ui)/*'}}}"},
              {"src/routes/a/+page.svelte",
               "<script>import {Note} from '$lib'; import Tag from "
               "'$ui/Tag.svelte';</script><Note/><Tag/>"},
              {"src/routes/b/+page.svelte", "<p>It's empty</p>"},
              {"src/lib/index.js", "export {default as Note} from './Note.svelte';"},
              {"src/lib/Note.svelte", kSveltePage},
              {"src/(ui)/Tag.svelte", kSveltePage}});
  EXPECT_THAT(app.RoutesOf("src/lib/Note.svelte"), ElementsAre("/a"));
  EXPECT_THAT(app.RoutesOf("src/(ui)/Tag.svelte"), ElementsAre("/a"));
}

TEST(SvelteKitRoutes, LoadsAndHooksGuardPagesButActionsDoNot) {
  const SurveyedApp app =
      KitApp({{"src/routes/(app)/+layout.server.ts",
               "export function load({locals}) { if (!locals.user) redirect(302, '/login'); }"},
              {"src/routes/(app)/notes/+page.svelte", kSveltePage},
              {"src/routes/(app)/admin/+page.js",
               "export function load({data}) { if (data.user.role !== 'admin') error(403); }"},
              {"src/routes/(app)/admin/+page.svelte", kSveltePage},
              {"src/routes/blog/+page.server.js",
               "export const actions = {like({locals}) { if (!locals.user) error(401); }};"},
              {"src/routes/blog/+page.svelte", kSveltePage},
              {"src/hooks.server.js", R"(export function handle({event}) {
          if (event.url.pathname.startsWith("/desk") && !event.locals.user) redirect(303, "/login");
        })"},
              {"src/routes/desk/+page.svelte", kSveltePage}});
  EXPECT_THAT(app.RoutesOf("src/routes/(app)/notes/+page.svelte"), ElementsAre("/notes session"));
  EXPECT_THAT(app.RoutesOf("src/routes/(app)/admin/+page.svelte"),
              ElementsAre("/admin role:admin"));
  EXPECT_THAT(app.RoutesOf("src/routes/blog/+page.svelte"), ElementsAre("/blog"));
  EXPECT_THAT(app.RoutesOf("src/routes/desk/+page.svelte"), ElementsAre("/desk session"));
}

TEST(SvelteRoutes, TableOfTheSpaRouterGivesHashRoutes) {
  const SurveyedApp app(
      {{"package.json", Needs("svelte-spa-router")},
       {"main.js", R"(import Notes from "./Notes.svelte"; import {ping} from "./ping";
                            const checks = {"/health": ping};
                            export default {"/": Notes, "/tags/:id": wrap({
                              asyncComponent: () => import("./Tag.svelte"),
                              conditions: [() => auth.isValid]})};)"},
       {"ping.js", "export const ping = 1;"},
       {"Notes.svelte", kSveltePage},
       {"Tag.svelte", kSveltePage}},
      {{"entry", "main.js"}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/#/", "/#/tags/:id"));
  EXPECT_THAT(app.RoutesOf("Tag.svelte"), ElementsAre("/#/tags/:id session"));
}

TEST(SvelteRoutes, RouteElementsAreRead) {
  const SurveyedApp app({{"main.js", "import App from './App.svelte';"},
                         {"App.svelte", R"(<script>import {Router, Route} from "svelte-routing";
                            import Tag from "./Tag.svelte";</script>
                            <Router><Route path="/tags"><Tag /></Route></Router>)"},
                         {"Tag.svelte", kSveltePage}},
                        {{"entry", "main.js"}});
  EXPECT_THAT(app.RoutesOf("Tag.svelte"), ElementsAre("/tags"));
}

TEST(AstroRoutes, PagesReachTheirIslandsAndMayTurnStrangersAway) {
  const SurveyedApp app({{"package.json", Needs("astro")},
                         {"src/pages/index.astro", "<h1>Home</h1>"},
                         {"src/pages/_draft.astro", "<h1>Draft</h1>"},
                         {"src/pages/notes/[id].astro", R"(---
import Like from "../../Like.svelte";
if (!Astro.locals.user) return Astro.redirect("/login");
---
<Like client:load />)"},
                         {"src/Like.svelte", kSveltePage}},
                        Json::object());
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/", "/notes/:id"));
  EXPECT_THAT(app.RoutesOf("src/Like.svelte"), ElementsAre("/notes/:id session"));
}

}  // namespace
}  // namespace toolsweep
