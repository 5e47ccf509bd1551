// What is inserted into a server's templates, and into a native form of any front end.
#include <gmock/gmock.h>

#include "shards/tool.h"
#include "support/text.h"
#include "tests/testing/temp_repo.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/form_attributes.h"
#include "worker/plan/plan.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The files once the actions of the template `page` have been planned and inserted.
FileMap WithPageIntegrated(FileMap files, const Json& app, const std::string& page) {
  const TempRepo repo(files);
  const FileIndex index = repo.Index();
  Project project(index);
  Json wanted = Json::array();
  for (Discovery& found : DiscoverIn(project, app, {{"path", page}})) {
    Json& tool = found.tool;
    if (Member(tool, "drive").contains("read")) continue;
    tool["analysed"]["drive"] = Fingerprint(tool, "drive");
    for (const std::string_view key : kContractKeys) tool["analysed"][key] = Fingerprint(tool, key);
    wanted.push_back({{"app", "app"}, {"tool", tool}});
  }
  const Json plan = PlanEdits(
      project, {{"apps", {{"app", app}}}, {"tools", wanted}, {"runtimes", Json::object()}});
  for (const Json& tool : plan["tools"]) EXPECT_EQ(StringAt(tool, "refusal"), "");
  for (const auto& [path, file] : plan["files"].items()) {
    const Json& insertions = file["insertions"];
    for (auto insertion = insertions.rbegin(); insertion != insertions.rend(); ++insertion) {
      files[path].insert((*insertion)[0].get<std::size_t>(), (*insertion)[1].get<std::string>());
    }
  }
  return files;
}

/// Also expects that a second run finds the same tools and has nothing to add.
FileMap IntegratedOnce(const FileMap& files, const Json& app, const std::string& page) {
  FileMap integrated = WithPageIntegrated(files, app, page);
  EXPECT_EQ(WithPageIntegrated(integrated, app, page), integrated);
  return integrated;
}

TEST(ServerPages, DjangoLoadsTheRuntimeFromTheLayoutAndKeysRowsByWhatTheyShow) {
  FileMap files = IntegratedOnce(
      {{"manage.py", "django"},
       {"shop/templates/base.html", "<body>\n  {% block main %}{% endblock %}\n</body>"},
       {"shop/templates/list.html",
        R"({% extends "base.html" %}{% block main %}{% for item in items %}
<button hx-post="/pin/{{ item.pk }}">Pin</button>{% endfor %}{% endblock %})"}},
      {{"stack", "django"}, {"entry", "shop/templates/base.html"}}, "shop/templates/list.html");
  EXPECT_THAT(files["shop/templates/base.html"],
              HasSubstr("\n  {% load static %}<script type=\"module\" src=\"{% static "
                        "'webmcp/index.js' %}\"></script>\n</body>"));
  EXPECT_THAT(files["shop/templates/list.html"],
              testing::ContainsRegex(R"(<button data-mcp-[a-z0-9-]+="\{\{ item.pk \}\}" hx-post)"));
}

TEST(ServerPages, ARailsHelperTakesItsMarkerAsAnOptionOrBeforeItself) {
  FileMap files =
      IntegratedOnce({{"config/routes.rb", ""},
                      {"app/views/layouts/application.html.erb", "<body></body>"},
                      {"app/views/posts/show.html.erb", R"(<%= button_to("Pin", "/pin") %>
<%= form_with model: @post do |f| %><%= f.text_field :title %><%= f.submit "Save" %><% end %>
<%= form_with url: "/notes", html: { class: "a" } do |f| %><%= f.submit "Add note" %><% end %>)"}},
                     {{"stack", "rails"}, {"entry", "app/views/layouts/application.html.erb"}},
                     "app/views/posts/show.html.erb");
  const std::string& page = files["app/views/posts/show.html.erb"];
  EXPECT_THAT(
      page, testing::ContainsRegex(R"re(button_to\("Pin", "/pin", "data-mcp-[a-z0-9-]+": ""\))re"));
  EXPECT_THAT(page,
              testing::ContainsRegex(R"(model: @post, html: \{ "data-mcp-[a-z0-9-]+": "" \} do)"));
  EXPECT_THAT(page, testing::ContainsRegex(
                        "<template hidden data-mcp-[a-z0-9-]+></template><%= form_with url"));
  EXPECT_THAT(files["app/views/layouts/application.html.erb"],
              HasSubstr(R"(src="/webmcp/index.js")"));
}

TEST(ServerPages, GoServesTheRuntimeWhereItServesItsStyleSheet) {
  FileMap files = IntegratedOnce(
      {{"go.mod", ""},
       {"ui/static/css/main.css", ""},
       {"ui/base.tmpl",
        R"(<link href="/static/css/main.css"><body><button hx-post="/pin">Pin</button></body>)"}},
      {{"stack", "go"}, {"entry", "ui/base.tmpl"}}, "ui/base.tmpl");
  EXPECT_THAT(files["ui/base.tmpl"], HasSubstr(R"(src="/static/webmcp/index.js")"));
}

TEST(FormAttributes, OnlyAPureReadSubmitsByItselfAndNeitherNeedsTheRuntime) {
  const std::string page =
      IntegratedOnce({{"index.html", R"(<form action="/find"><input type="search" name="q"></form>
<form method="post"><input name="text"><button>Add note</button></form>)"}},
                     {{"entry", "index.html"}}, "index.html")["index.html"];
  const std::vector<std::string_view> forms = Split(page, '\n');
  ASSERT_EQ(forms.size(), 2);
  EXPECT_THAT(forms[0], HasSubstr(R"( toolautosubmit="" action)"));
  EXPECT_THAT(forms[1], HasSubstr(R"( toolname="add_note" tooldescription=")"));
  EXPECT_THAT(forms[1], Not(HasSubstr("toolautosubmit")));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
}

TEST(FormAttributes, ADescriptionStaysTextInEveryLanguage) {
  EXPECT_EQ(AttributeText("\"a\" {{ b }} <%= c %> @if &\né"),
            "&quot;a&quot; &#123;&#123; b &#125;&#125; &#60;&#37;= c &#37;&#62; &#64;if &#38; é");
}

}  // namespace
}  // namespace toolsweep
