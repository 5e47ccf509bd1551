// The templates of Rails, Laravel and Go.
#include "tests/worker/inventory/server_pages.h"

namespace toolsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

FileMap RailsProject(const FileMap& files) {
  return WithFiles(
      {{"config/routes.rb", R"(Rails.application.routes.draw do
  resources :posts do
    post :pin, on: :member
    resources :comments, only: %i[create destroy]
  end
  get "find", to: "posts#index", as: :search
end)"},
       {"config/locales/en.yml", "en:\n  posts:\n    form:\n      send: Publish story\n"}},
      files);
}

TEST(Rails, AFormBuilderReachesIntoPartials) {
  const TinyApp app(
      RailsProject({{"app/views/posts/_form.html.erb", R"(<%= form_with model: post do |f| %>
  <%= f.label :title, "Headline" %><%= f.text_field :title, required: true, maxlength: 30 %>
  <%= render "extras", builder: f %>
  <%= f.submit t(".send") %>
<% end %>)"},
                    {"app/views/posts/_extras.html.erb",
                     R"(<%= builder.select :state, [["Open", "open"], ["Shut", "shut"]] %>
<%= builder.hidden_field :token %><%# builder.text_field :old %>)"},
                    {"app/views/posts/new.html.erb", R"(<%= render "form", post: @post %>)"}}));
  ASSERT_THAT(PageToolsOf(app), ElementsAre("_form.html.erb:1 POST (title state)"));
  const Json& properties = app.tool()["inputSchema"]["properties"];
  EXPECT_EQ(app.tool()["id"], "publish_story");
  EXPECT_EQ(properties["title"]["maxLength"], 30);
  EXPECT_THAT(StringAt(properties["title"], "description"), HasSubstr("Headline"));
  EXPECT_EQ(properties["state"]["enum"], Json::array({"open", "shut"}));
}

TEST(Rails, ButtonsAndLinksWithAMethodAreRequestsAndOtherLinksAreNot) {
  const TinyApp app(RailsProject({{"app/views/posts/index.html.erb", R"(<% @posts.each do |post| %>
<%= link_to "Edit", edit_post_path(post) %>
<%= button_to "Pin", pin_post_path(post) %>
<%= link_to "Bin", post, data: { turbo_method: :delete } %>
<%= link_to post_comment_path(post, 1), method: :delete do %>x<% end %>
<% end %>
<%= form_tag search_path, method: :get do %><%= search_field_tag :q %><% end %>)"}}));
  EXPECT_THAT(PageToolsOf(app),
              ElementsAre("index.html.erb:3 POST /posts/:id/pin (key)",
                          "index.html.erb:4 DELETE /posts/:id destructive (key)",
                          "index.html.erb:5 DELETE /posts/:post_id/comments/:id destructive (key)",
                          "index.html.erb:7 GET /find (q)"));
}

TEST(Rails, AStimulusActionRunsItsControllersMethod) {
  const TinyApp app(RailsProject(
      {{"app/javascript/controllers/star_controller.js", R"(
export default class extends Controller {
  add() { fetch("/stars", {method: "POST"}); }
  explain() { console.log("A star"); }
})"},
       {"app/views/posts/show.html.erb", R"(<button data-action="star#add">Star</button>
<button data-action="click->star#explain">Why</button>)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("show.html.erb:1 POST /stars"));
}

FileMap LaravelProject(const FileMap& files) {
  return WithFiles({{"artisan", ""}, {"routes/web.php", R"(<?php
Route::middleware('auth')->prefix('admin')->name('admin.')->group(function () {
    Route::resource('posts', PostController::class)->only(['update', 'destroy']);
});)"}},
                   files);
}

TEST(Blade, ComponentsPassOnTheirAttributesAndSlots) {
  const TinyApp app(LaravelProject(
      {{"resources/views/components/text-input.blade.php", R"(@props(['disabled' => false])
<input @disabled($disabled) {{ $attributes->merge(['type' => 'text']) }}>)"},
       {"resources/views/components/form.blade.php",
        R"(<form method="POST" {{ $attributes }}>@csrf {{ $slot }}</form>)"},
       {"resources/views/edit.blade.php",
        R"html(<x-form :action="route('admin.posts.update', $post)">
@method('PUT') <x-text-input name="title" required /> {{-- <input name="old"> --}} mail@example.test
@if ($post->draft) <x-text-input name="note" /> @endif <button>Save</button>
</x-form>
<x-form action="{{ route('admin.posts.destroy', $post) }}">@method('DELETE')<button>Yes</button></x-form>)html"}}));
  EXPECT_THAT(PageToolsOf(app),
              ElementsAre("edit.blade.php:1 PUT /admin/posts/:post (title note)",
                          "edit.blade.php:5 DELETE /admin/posts/:post destructive"));
}

TEST(Blade, LivewireActionsAreWritesUnlessTheyShowOrSelect) {
  const TinyApp app(
      LaravelProject({{"resources/views/livewire/posts.blade.php", R"html(<form wire:submit="save">
<input wire:model="form.title"><button>Save</button></form>
<button wire:click="deletePost({{ $post->id }})">Yes</button>
<input wire:model.live="search">
<button wire:click="openModal">New</button><button @click="$dispatch('open-modal')">Help</button>)html"}}));
  EXPECT_THAT(PageToolsOf(app),
              ElementsAre("posts.blade.php:1 POST (title)", "posts.blade.php:3 POST destructive",
                          "posts.blade.php:4 GET (search)"));
}

FileMap GoProject(const FileMap& files) {
  return WithFiles({{"go.mod", "module notes"}, {"main.go", R"(package main
func routes() {
	mux.HandleFunc("GET /feeds/{id}", showFeed)
	mux.HandleFunc("POST /feeds/{id}/refresh", refreshFeed)
}
func showFeed(w http.ResponseWriter) {
	render(w, "feeds.html")
})"}},
                   files);
}

TEST(GoTemplates, ADefinitionSeesTheRowsAndArgumentsOfItsCaller) {
  const TinyApp app(GoProject(
      {{"templates/parts.html", R"({{define "field"}}<input name="{{.name}}">{{end}}
{{define "row"}}<button data-url="{{printf "/feeds/%d/refresh" .ID}}">Refresh</button>
<button data-url="/feeds/{{.ID}}">Show</button>{{end}})"},
       {"templates/feeds.html", R"({{define "content"}}{{/* <form method="post"></form> */}}
<form method="post" action="/feeds">{{template "field" dict "name" "address"}}<button>Add</button></form>
{{- range .Feeds}}{{template "row" .}}{{else}}None{{end}}{{end}})"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("feeds.html:2 POST /feeds (address)",
                                            "parts.html:2 POST /feeds/:id/refresh (key)"));
}

TEST(GoTemplates, AButtonThatSaysItWritesIsAWriteEvenIfItsScriptIsNotFound) {
  const TinyApp app(
      GoProject({{"templates/feeds.html", R"(<button data-id="{{.ID}}">Mark as read</button>
<button data-toggle="modal" data-target="#ask">Delete</button><button id="more">Details</button>)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("feeds.html:1 unknown"));
  EXPECT_EQ(app.tool()["mutating"], "server");
}

TEST(Rails, ALabelIsReadPastItsIcon) {
  const TinyApp app(RailsProject(
      {{"app/views/posts/show.html.erb",
        R"(<%= link_to icon("x") + " Erase drafts".html_safe, posts_path, method: :post %>
<%= link_to icon("pin") + " Pin", pin_post_path(@post), method: :post %>)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("show.html.erb:1 POST /posts destructive",
                                            "show.html.erb:2 POST /posts/:id/pin"));
}

TEST(Rails, AQuestionIsAnsweredWithYes) {
  const TinyApp app(RailsProject({{"app/views/posts/show.html.erb",
                                   R"(<%= form_with url: pin_post_path(@post) do |f| %>
<%= f.button "No", "data-dismiss" => "modal" %><%= f.submit "Yes" %><% end %>)"}}));
  EXPECT_THAT(StringAt(app.tool(), "description"), HasSubstr("\"Yes\""));
}

}  // namespace
}  // namespace toolsweep
