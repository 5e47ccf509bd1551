#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

constexpr const char* kServerForm = "<form method=\"post\"></form>";

TEST(ServerRoutes, DjangoFollowsIncludesViewsAndTheirGuards) {
  const SurveyedApp app({{"manage.py", "django"},
                         {"site/urls.py", R"(from shop import views as shop
inner = [re_path(r"^(?P<slug>[\w-]+)/edit/$", shop.Edit.as_view())]
urlpatterns = [path("items/", include(inner))]
urlpatterns += [path("", shop.home)]  # path("old/", shop.home)
)"},
                         {"shop/views.py", R"(def home(request):
    return page(request)
def page(request):
    return render(request, "home.html")
class Edit(LoginRequiredMixin, UpdateView):
    model = Item
)"},
                         {"shop/templates/base.html", "<body></body>"},
                         {"shop/templates/home.html", "{% include 'search.html' %}"},
                         {"shop/templates/search.html", kServerForm},
                         {"shop/templates/emails/hello.html", kServerForm},
                         {"shop/static/library.js", "document.createElement('a')"},
                         {"shop/templates/shop/item_form.html", kServerForm}},
                        {{"entry", "shop/templates/base.html"}});
  EXPECT_THAT(app.RoutesOf("shop/templates/search.html"), ElementsAre("/"));
  EXPECT_THAT(app.RoutesOf("shop/templates/shop/item_form.html"),
              ElementsAre("/items/:slug/edit/ session"));
  EXPECT_THAT(app.Files(), ElementsAre("shop/templates/home.html", "shop/templates/search.html",
                                       "shop/templates/shop/item_form.html"));
}

TEST(ServerRoutes, RailsNestsResourcesAndAppliesFilters) {
  const SurveyedApp app({{"config/routes.rb", R"(Rails.application.routes.draw do
  root "posts#index"
  namespace :admin do
    resources :posts, only: [:edit]
  end
end)"},
                         {"app/controllers/admin/posts_controller.rb",
                          "class Admin::PostsController\n  before_action :require_admin\nend"},
                         {"app/views/layouts/application.html.erb", "<body></body>"},
                         {"app/views/posts/index.html.erb", kServerForm},
                         {"app/views/admin/posts/new.html.erb", kServerForm},
                         {"app/views/admin/posts/edit.html.erb", kServerForm}},
                        {{"entry", "app/views/layouts/application.html.erb"}});
  EXPECT_THAT(app.RoutesOf("app/views/posts/index.html.erb"), ElementsAre("/"));
  EXPECT_THAT(app.RoutesOf("app/views/admin/posts/edit.html.erb"),
              ElementsAre("/admin/posts/:id/edit role:admin"));
  EXPECT_THAT(app.RoutesOf("app/views/admin/posts/new.html.erb"), IsEmpty());
}

TEST(ServerRoutes, LaravelAppliesGroupsAndFindsControllers) {
  const SurveyedApp app({{"routes/web.php", R"(<?php
Route::view('/about/{part?}', 'about');
Route::group(['prefix' => 'my', 'middleware' => 'auth'], function () {
    Route::get('/posts/{post}', [PostController::class, 'show'])
        ->name('posts.show');
});)"},
                         {"app/Http/PostController.php",
                          "class PostController\n{\n    public function show()\n    {\n        "
                          "return view('posts.show');\n    }\n}"},
                         {"resources/views/about.blade.php", kServerForm},
                         {"resources/views/posts/show.blade.php", kServerForm}},
                        {{"entry", "resources/views/about.blade.php"}});
  EXPECT_THAT(app.Routes(), UnorderedElementsAre("/about", "/my/posts/:post"));
  EXPECT_THAT(app.RoutesOf("resources/views/posts/show.blade.php"),
              ElementsAre("/my/posts/:post session"));
}

TEST(ServerRoutes, AGoRouterPassesOnItsPrefixAndMiddleware) {
  const SurveyedApp app({{"go.mod", "module shop"},
                         {"main.go", R"(func routes() {
	r.Route("/account", func(r chi.Router) {
		r.Use(requireAuth)
		r.Get("/{id:[0-9]+}", app.show)
		r.Post("/save", app.show)
	})
}
func (app *App) show(w http.ResponseWriter) {
	app.render(w, "account.tmpl")
})"},
                         {"ui/base.tmpl", "<body></body>"},
                         {"ui/account.tmpl", kServerForm}},
                        {{"entry", "ui/base.tmpl"}});
  EXPECT_THAT(app.RoutesOf("ui/account.tmpl"), ElementsAre("/account/:id session"));
}

}  // namespace
}  // namespace toolsweep
