#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

std::string AngularPage(const std::string& name, const std::string& markup = "<button></button>") {
  return "import { Component } from '@angular/core';\n@Component({selector: 'app-" + name +
         "', template: '" + markup + "'}) export class " + name + " {}";
}

SurveyedApp AngularRouted(const std::string& main, FileMap files) {
  files["package.json"] = R"({"dependencies": {"@angular/core": "19", "@angular/router": "19"}})";
  files["main.ts"] = main;
  return SurveyedApp(files, {{"entry", "main.ts"}});
}

TEST(AngularRoutes, StandalonePagesWithGuardsAndLazyChildren) {
  const SurveyedApp app = AngularRouted(
      R"(import { A } from './a';
      provideRouter([{path: '', redirectTo: 'a'}, {path: 'a', component: A, canActivate: [guestGuard]},
        {path: 'team', canActivate: [authGuard], loadChildren: () => import('./team')},
        {path: unknown(), component: A}], withHashLocation());)",
      {{"a.ts", AngularPage("A")},
       {"b.ts", AngularPage("B")},
       {"team.ts",
        R"(export default [{path: ':id', canMatch: [roleGuard], data: {roles: ['ROLE_OWNER']},
                      loadComponent: () => import('./b').then(({B}) => B)}];)"}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/#/a", "/#/team/:id"));
  EXPECT_THAT(app.RoutesOf("a.ts"), ElementsAre("/#/a"));
  EXPECT_THAT(app.RoutesOf("b.ts"), ElementsAre("/#/team/:id role:owner"));
  EXPECT_THAT(app.Problems(), ElementsAre("the route path on line 4 is not a constant"));
}

TEST(AngularRoutes, ALazyModulesPageReachesTheTemplatesOfItsTags) {
  const SurveyedApp app = AngularRouted(
      R"(import { A } from './a'; RouterModule.forRoot([{path: '', component: A},
        {path: 'shop', loadChildren: () => import('./shop').then((m) => m.ShopModule)}]);)",
      {{"a.ts", AngularPage("A")},
       {"shop.ts",
        "import { ShopRoutingModule } from './routing'; @NgModule({}) export class ShopModule {}"},
       {"routing.ts", R"(import { B } from './b';
          @NgModule({imports: [RouterModule.forChild([{path: 'cart', component: B}])]})
          export class ShopRoutingModule {})"},
       {"b.ts", AngularPage("B", "<app-row />")},
       {"row.ts",
        "import { Component } from '@angular/core';\n"
        "@Component({selector: 'app-row', templateUrl: 'row.html'}) export class Row {}"},
       {"row.html", "<button></button>"},
       {"stray.html", "<button></button>"}});
  EXPECT_THAT(app.RoutesOf("row.html"), ElementsAre("/shop/cart"));
  EXPECT_THAT(app.Files(), UnorderedElementsAre("a.ts", "row.html"));
}

}  // namespace
}  // namespace toolsweep
