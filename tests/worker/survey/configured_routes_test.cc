#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

/// An app whose entry is `code`, with the pages A, B and C at hand.
SurveyedApp WithRouter(const std::string& imports, const std::string& code, FileMap files = {}) {
  files.merge(FileMap{{"a.tsx", kPage}, {"b.tsx", kPage}, {"c.tsx", kPage}});
  files["main.tsx"] = "import {" + imports + "} from 'react-router-dom';" +
                      "import A from './a'; import B from './b'; import C from './c';\n" + code;
  return SurveyedApp(files);
}

TEST(ConfiguredRoutes, ObjectsWithLayoutsConstantsAndLazyPages) {
  const SurveyedApp app =
      WithRouter("createBrowserRouter", R"(
      import { more } from './more';
      createBrowserRouter([
        { path: '/app', element: <RequireAuth><A /></RequireAuth>, children: [
          { index: true, element: <Navigate to="x" /> },
          { path: 'x/:id/:tab?', Component: B },
          // { path: 'old', element: <C /> },
          ...more,
        ] },
      ], { basename: '/desk/' });)",
                 {{"more.ts",
                   "import { paths } from './paths';"
                   "export const more = [{ path: paths.d, lazy: () => import('./d').then(f) }];"},
                  {"paths.ts", "export const paths = { d: `deals` } as const;"},
                  {"d.tsx", kPage}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/desk/app/x/:id", "/desk/app/deals"));
  EXPECT_THAT(app.RoutesOf("a.tsx"), ElementsAre("/desk/app/deals session"));
  EXPECT_THAT(app.RoutesOf("b.tsx"), ElementsAre("/desk/app/x/:id session"));
  EXPECT_THAT(app.RoutesOf("d.tsx"), ElementsAre("/desk/app/deals session"));
  EXPECT_THAT(app.Problems(), IsEmpty());
}

TEST(ConfiguredRoutes, ElementsInAHashRouter) {
  const SurveyedApp app = WithRouter("HashRouter, Routes, Route", R"(
      const App = () => <HashRouter><Routes>
        <Route path="/" element={<A />} />
        <Route element={<Guard allowedRoles={[Role.OWNER, 'editor']} />}>
          <Route path="edit" element={<B />} />
        </Route>
        {isLoggedIn && <Route path="me" element={<C />} />}
      </Routes></HashRouter>;)");
  EXPECT_THAT(app.RoutesOf("a.tsx"), ElementsAre("/#/"));
  EXPECT_THAT(app.RoutesOf("b.tsx"), ElementsAre("/#/edit role:owner role:editor"));
  EXPECT_THAT(app.RoutesOf("c.tsx"), ElementsAre("/#/me session"));
}

TEST(ConfiguredRoutes, ATableRenderedByARecursiveFunction) {
  const SurveyedApp app = WithRouter("Routes, Route", R"(
      const table = [{ url: '/a', Page: A, below: [{ url: 'b', Page: B }] },
                     { url: '/c', Page: lazy(() => import('./c')) }];
      const draw = (rows) => rows?.map(({ url, Page, below }) =>
        <Route path={url} element={<Page />}>{draw(below)}</Route>);
      const App = () => <Routes>{draw(table)}</Routes>;)");
  EXPECT_THAT(app.Routes(), ElementsAre("/a", "/a/b", "/c"));
  EXPECT_THAT(app.RoutesOf("b.tsx"), ElementsAre("/a/b"));
  EXPECT_THAT(app.RoutesOf("c.tsx"), ElementsAre("/c"));
  EXPECT_THAT(app.Problems(), IsEmpty());
}

TEST(ConfiguredRoutes, AListInAPageIsBelowThatPage) {
  const SurveyedApp app =
      WithRouter("useRoutes", R"(
      import { Settings } from './lazy';
      useRoutes([{ path: '/', element: <A /> },
                 { path: '/settings/*', element: <Protected><Settings /></Protected> }]);)",
                 {{"lazy.ts",
                   "export const Settings = lazy(() => import('./settings'));"
                   "export const Other = lazy(() => import('./other'));"},
                  {"settings.tsx",
                   "import { Routes, Route } from 'react-router'; import D from './d';"
                   "export default () => <Routes><Route path='/d' element={<D />} /></Routes>;"},
                  {"d.tsx", kPage},
                  {"other.tsx", kPage}});
  EXPECT_THAT(app.RoutesOf("d.tsx"), ElementsAre("/settings/d session"));
  EXPECT_THAT(app.RoutesOf("other.tsx"), ElementsAre("/"));
}

TEST(ConfiguredRoutes, ANestedRouterBelongsToTheNearestRoute) {
  const SurveyedApp app = WithRouter("Routes, Route", R"(
      import Tabs from './tabs'; import AdminRoutes from './admin';
      const App = () => <Routes>
        <Route path="/far/*" element={<A />} />
        <Route path="/near/*" element={<Tabs />} />
        <RequireAdmin><AdminRoutes /></RequireAdmin>
      </Routes>;)",
                                     {{"a.tsx", "import { titles } from './tabs';"},
                                      {"tabs.tsx",
                                       "import { Route } from 'wouter'; import B from './b';"
                                       "export default () => <Route path='b' component={B} />;"},
                                      {"admin.tsx",
                                       "import { Route } from 'wouter'; import C from './c';"
                                       "export default () => <Route path='/c' component={C} />;"}});
  EXPECT_EQ(app.RoutesOf("b.tsx").at(0), "/near/b");
  EXPECT_EQ(app.RoutesOf("c.tsx").at(0), "/c role:admin");
}

TEST(ConfiguredRoutes, VersionFive) {
  const SurveyedApp app = WithRouter("Switch, Route", R"(
      const Shop = ({ match }) => <Route path={`${match.path}/cart`} render={() => <C />} />;
      const App = () => <Switch>
        <Route exact path="/"><A /></Route>
        <PrivateRoute path={['/b', '/bee']} component={B} />
        <Route path="/shop" component={Shop} />
      </Switch>;)");
  EXPECT_THAT(app.RoutesOf("a.tsx"), ElementsAre("/"));
  EXPECT_THAT(app.RoutesOf("b.tsx"), ElementsAre("/b session"));
  EXPECT_THAT(app.RoutesOf("c.tsx"), testing::Contains("/shop/cart"));
}

TEST(ConfiguredRoutes, TheHelpersOfRoutesTs) {
  const SurveyedApp app({{"package.json", Needs("@react-router/dev")},
                         {"app/root.tsx", ""},
                         {"app/routes.ts", R"(
      import { index, layout, prefix, route as r } from '@react-router/dev/routes';
      const team = prefix('team', [r(':id', './b.tsx', { id: 'x' }), r('ping', 'ping.ts')]);
      export default merge([index('a.tsx')], [layout('frame.tsx', [...team])]) satisfies Config;)"},
                         {"app/a.tsx", kPage},
                         {"app/b.tsx", kPage},
                         {"app/ping.ts", "export const loader = f;"},
                         {"app/frame.tsx", "const l = async () => await requireUser(request);"}},
                        {{"entry", "app/root.tsx"}});
  EXPECT_THAT(app.Routes(), ElementsAre("/", "/team/:id"));
  EXPECT_THAT(app.RoutesOf("app/b.tsx"), ElementsAre("/team/:id session"));
}

TEST(ConfiguredRoutes, TanStackInCode) {
  const SurveyedApp app({{"a.tsx", kPage}, {"main.tsx", R"(
      import { createRoute, createRootRoute } from '@tanstack/react-router';
      import A from './a';
      const root = createRootRoute();
      const post = createRoute({ getParentRoute: () => posts, path: '/$id', component: A });
      const posts = createRoute({ getParentRoute: () => root, path: 'posts' });)"}});
  EXPECT_THAT(app.RoutesOf("a.tsx"), ElementsAre("/posts/:id"));
}

TEST(ConfiguredRoutes, AComponentOfOurOwnCalledRouteIsNone) {
  const SurveyedApp app({{"a.tsx", kPage},
                         {"main.tsx",
                          "import { Route } from './map'; import A from './a';"
                          "<Route path='/north' element={<A />} />"}});
  EXPECT_THAT(app.Routes(), ElementsAre("/"));
}

TEST(ConfiguredRoutes, ALoginPageWithoutAKnownGuardImpliesSessions) {
  const auto routes_of_b = [](const std::string& first) {
    return WithRouter("useRoutes", "useRoutes([{ path: '" + first +
                                       "', element: <A /> }, { path: '/b', element: <B /> }]);")
        .RoutesOf("b.tsx");
  };
  EXPECT_THAT(routes_of_b("/login"), ElementsAre("/b session"));
  EXPECT_THAT(routes_of_b("/about"), ElementsAre("/b"));
}

TEST(ConfiguredRoutes, WhatCannotBeReadIsReported) {
  EXPECT_THAT(
      WithRouter("useRoutes", "useRoutes(" + std::string(2000, '[') + std::string(2000, ']') + ")")
          .Problems(),
      ElementsAre(testing::HasSubstr("nested")));
  EXPECT_THAT(
      WithRouter("useRoutes", "useRoutes([{ path: fetchPath(), element: <A /> }]);").Problems(),
      ElementsAre("the route path on line 2 is not a constant"));
  EXPECT_THAT(WithRouter("useRoutes", "const x = [y, y], y = [x, x]; useRoutes(x);").Problems(),
              ElementsAre(testing::HasSubstr("nested too deeply")));
}

}  // namespace
}  // namespace toolsweep
