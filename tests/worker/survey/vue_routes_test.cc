#include <gtest/gtest.h>

#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

const std::string kVuePage = R"(<template><button @click="save">It's saved</button></template>)";

SurveyedApp VueRouterApp(const std::string& router) {
  return SurveyedApp({{"package.json", R"({"dependencies": {"vue": "*", "vue-router": "*"}})"},
                      {"src/main.js", "import router from './router';"},
                      {"src/router.js", router},
                      {"src/views/Home.vue", "<template><note-card /></template>"},
                      {"src/views/Users/index.vue", kVuePage},
                      {"src/components/NoteCard.vue", kVuePage}},
                     {{"entry", "src/main.js"}});
}

TEST(VueRoutes, ChildrenInheritPathsAndMeta) {
  const SurveyedApp app = VueRouterApp(R"(
import { createRouter, createWebHistory } from "vue-router";
import Home from "@/views/Home";
const routes = [
  { path: "/", component: Home },
  { path: "/team", meta: { requiresAuth: true }, children: [
    { path: ":id(\\d+)/users", meta: { roles: ["Owner"] }, component: () => import("./views/Users") },
  ] },
];
export default createRouter({ history: createWebHistory("/app/"), routes });)");
  EXPECT_THAT(app.RoutesOf("src/components/NoteCard.vue"), ElementsAre("/app"));
  EXPECT_THAT(app.RoutesOf("src/views/Users/index.vue"),
              ElementsAre("/app/team/:id/users role:owner"));
}

TEST(VueRoutes, TheOldRouterUsesHashesUnlessToldOtherwise) {
  const auto routes_with = [](const std::string& mode) {
    return VueRouterApp(
               "import Router from 'vue-router'; export default new Router({" + mode +
               "routes: [{ path: '/users', component: () => import('./views/Users') }] });")
        .Routes();
  };
  EXPECT_THAT(routes_with(""), ElementsAre("/#/users"));
  EXPECT_THAT(routes_with("mode: 'history', "), ElementsAre("/users"));
}

TEST(NuxtRoutes, FilesArePagesAndMiddlewareGuardsThem) {
  const SurveyedApp app(
      {{"package.json", Needs("nuxt")},
       {"nuxt.config.ts", "export default {};"},
       {"app/layouts/default.vue", kVuePage},
       {"app/pages/index.vue", "<script setup>import Card from '~/ui/Card.vue';</script>"},
       {"app/ui/Card.vue", kVuePage},
       {"app/pages/notes/[id].vue",
        "<script setup>definePageMeta({ middleware: ['auth'] });</script>" + kVuePage},
       {"app/pages/teams/_team/index.vue",
        "<script>export default { middleware: 'admin' };</script>" + kVuePage},
       {"app/pages/notes/-draft.vue", kVuePage}},
      {{"entry", "nuxt.config.ts"}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/", "/notes/:id", "/teams/:team"));
  EXPECT_THAT(app.RoutesOf("app/ui/Card.vue"), ElementsAre("/"));
  EXPECT_THAT(app.RoutesOf("app/layouts/default.vue"), ElementsAre("/"));
  EXPECT_THAT(app.RoutesOf("app/pages/notes/[id].vue"), ElementsAre("/notes/:id session"));
  EXPECT_THAT(app.RoutesOf("app/pages/teams/_team/index.vue"),
              ElementsAre("/teams/:team role:admin"));
}

}  // namespace
}  // namespace toolsweep
