#include "coordinator/detect/stacks.h"

namespace toolsweep {

const std::vector<DevServer>& DevServers() {
  static const std::vector<DevServer> kServers = {
      {"next", {"build", "lint", "start", "export", "telemetry", "typegen"}, {}, 3000},
      {"vite", {"build", "preview", "optimize"}, {}, 5173, "vite.config.", "server"},
      {"react-router", {}, {"dev"}, 5173, "vite.config.", "server"},
      {"remix", {}, {"vite:dev"}, 5173, "vite.config.", "server"},
      {"remix", {}, {"dev"}, 3000},
      {"vinxi", {}, {"dev"}, 3000},
      {"react-scripts", {}, {"start"}, 3000, ".env"},
      {"react-app-rewired", {}, {"start"}, 3000, ".env"},
      {"craco", {}, {"start"}, 3000, "craco.config.", "devServer"},
      {"webpack", {}, {"serve", "server", "s"}, 8080, "webpack.", "devServer"},
      {"webpack-dev-server", {}, {}, 8080, "webpack.", "devServer"},
      {"rspack", {}, {"serve", "dev"}, 8080, "rspack.config.", "devServer"},
      {"rsbuild", {"build", "preview", "inspect"}, {}, 3000, "rsbuild.config.", "server"},
      {"parcel", {"build", "watch"}, {}, 1234},
      {"gatsby", {}, {"develop"}, 8000},
      {"astro", {}, {"dev"}, 4321, "astro.config.", "server"},
      {"nuxt", {"build", "generate", "prepare"}, {}, 3000, "nuxt.config.", "devServer"},
      {"quasar", {}, {"dev"}, 9000, "quasar.conf", "devServer"},
      {"nuxi", {}, {"dev"}, 3000, "nuxt.config.", "devServer"},
      {"vue-cli-service", {}, {"serve"}, 8080, "vue.config.", "devServer"},
      {"ng", {}, {"serve", "s", "dev"}, 4200, "angular.json", "serve"},
      {"ember", {}, {"serve", "server", "s"}, 4200},
      {"nx", {}, {"serve"}, 4200},
      {"http-server", {}, {}, 8080},
      {"live-server", {}, {}, 8080},
      {"lite-server", {}, {}, 3000},
      {"browser-sync", {}, {}, 3000},
      {"serve", {}, {}, 3000},
      {"http.server", {}, {}, 8000},
  };
  return kServers;
}

const std::vector<Stack>& Stacks() {
  static const Words kMain = {"src/main.@",        "src/index.@", "src/client.@",
                              "app/main.@",        "app/index.@", "client/index.@",
                              "client/src/main.@", "src/app.@",   "src/bootstrap.@",
                              "index.@",           "main.@"};
  // Vue is also often the front end of a Laravel or Rails app.
  static const Words kVueMain = [] {
    Words entries = kMain;
    entries.insert(
        entries.end(),
        {"resources/js/app.@", "resources/assets/js/app.@", "resources/scripts/main.@",
         "app/javascript/entrypoints/application.@", "app/frontend/entrypoints/application.@"});
    return entries;
  }();
  static const std::vector<Stack> kStacks = {
      {.id = "next-app",
       .needs = {{"next"}},
       .pages = {"app/**page.@", "src/app/**page.@", "app/**page.mdx", "src/app/**page.mdx"},
       .entries = {"app/layout.@", "src/app/layout.@", "app/**/layout.@", "src/app/**/layout.@"},
       .start = "next dev"},
      {.id = "next-pages",
       .needs = {{"next"}},
       .pages = {"pages/**.tsx", "src/pages/**.tsx", "pages/**.jsx", "src/pages/**.jsx",
                 "pages/index.js", "src/pages/index.js", "pages/_app.js", "src/pages/_app.js"},
       .entries = {"pages/_app.@", "src/pages/_app.@"},
       .start = "next dev"},
      {.id = "react-router",
       .needs = {{"@react-router/dev"}},
       .pages = {"app/root.@", "src/root.@", "src/app/root.@"},
       .entries = {"app/root.@", "src/root.@", "src/app/root.@"},
       .start = "react-router dev"},
      {.id = "remix",
       .needs = {{"@remix-run/react"}},
       .pages = {"app/root.@", "src/root.@"},
       .entries = {"app/root.@", "src/root.@"}},
      {.id = "tanstack-start",
       .needs = {{"@tanstack/react-start", "@tanstack/start"}},
       .pages = {"src/routes/__root.@", "app/routes/__root.@"},
       .entries = {"src/routes/__root.@", "app/routes/__root.@"}},
      {.id = "gatsby",
       .needs = {{"gatsby"}},
       .pages = {"src/pages/**.@"},
       .entries = {"gatsby-browser.@"},
       .start = "gatsby develop"},
      {.id = "astro",
       .needs = {{"astro"}},
       .pages = {"src/pages/**.astro"},
       .entries = {"src/layouts/Layout.astro", "src/layouts/BaseLayout.astro",
                   "src/layouts/Base.astro", "src/layouts/**.astro", "src/pages/index.astro",
                   "src/pages/**.astro"},
       .start = "astro dev"},
      {.id = "nuxt",
       .needs = {{"nuxt"}},
       .pages = {"app.vue", "app/app.vue", "pages/**.vue", "app/pages/**.vue", "src/pages/**.vue"},
       .entries = {"app.vue", "app/app.vue", "src/app.vue", "nuxt.config.@"},
       .start = "nuxt dev"},
      {.id = "quasar",
       .needs = {{"@quasar/app-vite", "@quasar/app-webpack", "@quasar/app"}},
       .pages = {"src/App.vue"},
       .entries = {"src/router/index.@"},
       .start = "quasar dev"},
      {.id = "sveltekit",
       .needs = {{"@sveltejs/kit"}},
       .pages = {"src/routes/**.svelte"},
       .entries = {"src/routes/+layout.svelte"},
       .start = "vite dev"},
      {.id = "angular",
       .needs = {{"@angular/core"}},
       .pages = {"src/**.component.ts", "src/app/app.config.ts", "src/app/app.ts"},
       .entries = {"src/main.ts", "src/main.browser.ts", "src/**/main.ts"},
       .start = "ng serve"},
      {.id = "ember",
       .needs = {{"ember-source"}},
       .pages = {"app/router.@"},
       .entries = {"app/app.@"},
       .start = "ember serve",
       .unread = "Ember templates"},
      {.id = "vue",
       .needs = {{"vue"}},
       .pages = {"**.vue"},
       .entries = kVueMain,
       .html_hosted = true},
      {.id = "svelte",
       .needs = {{"svelte"}},
       .pages = {"**.svelte"},
       .entries = kMain,
       .html_hosted = true},
      {.id = "react-vite",
       .needs = {{"react-dom", "react"}, {"vite", "rolldown-vite"}},
       .pages = {"vite.config.@", "index.html"},
       .entries = kMain,
       .html_hosted = true,
       .start = "vite"},
      {.id = "react", .needs = {{"react-dom"}}, .entries = kMain, .html_hosted = true},
      {.id = "preact", .needs = {{"preact"}}, .entries = kMain, .html_hosted = true},
      {.id = "solid", .needs = {{"solid-js"}}, .entries = kMain, .html_hosted = true},
      {.id = "lit",
       .needs = {{"lit", "lit-element"}},
       .entries = kMain,
       .html_hosted = true,
       .unread = "Lit templates"},
  };
  return kStacks;
}

const Stack& StaticSiteStack() {
  static const Stack kStack{.id = "static-html"};
  return kStack;
}

const Words& HostPages() {
  static const Words kPages = {"index.html",        "public/index.html", "src/index.html",
                               "client/index.html", "app/index.html",    "static/index.html",
                               "www/index.html",    "site/index.html",   "web/index.html"};
  return kPages;
}

}  // namespace toolsweep
