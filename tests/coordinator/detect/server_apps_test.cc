#include <gmock/gmock.h>

#include "coordinator/detect/detect.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

/// "stack root entry startCommand" for each app.
std::vector<std::string> ServerAppsIn(const FileMap& files) {
  const TempRepo repo(files);
  std::vector<std::string> lines;
  for (const Json& app : DetectApps(repo.Index()).apps) {
    lines.push_back(StringAt(app, "stack") + " " + StringAt(app, "root") + " " +
                    StringAt(app, "entry") + " " + StringAt(app, "startCommand"));
  }
  return lines;
}

TEST(ServerApps, EachStackHasItsLayoutAndItsCommand) {
  EXPECT_THAT(
      ServerAppsIn(
          {{"a/manage.py", "import django"},
           {"a/shop/templates/base.html", "<body></body>"},
           {"a/shop/templates/admin/base.html", "<body></body>"},
           {"a/shop/templates/index.html", "{% if a %}<form>{% endif %}"},
           {"b/config/routes.rb", ""},
           {"b/bin/rails", ""},
           {"b/app/views/layouts/application.html.erb", "<%= button_to 'Out', out_path %>"},
           {"c/go.mod", "module c"},
           {"c/cmd/web/main.go", "addr := \":4000\""},
           {"c/ui/base.tmpl", "<form></form>"}}),
      testing::ElementsAre(
          "django a a/shop/templates/base.html python3 manage.py runserver 127.0.0.1:8000",
          "rails b b/app/views/layouts/application.html.erb bin/rails server --binding 127.0.0.1",
          "go c c/ui/base.tmpl go run ./cmd/web"));
}

TEST(ServerApps, AnApiThatOnlyRendersEmailsIsNoApp) {
  EXPECT_THAT(ServerAppsIn({{"manage.py", "import django"},
                            {"api/templates/emails/invite.html", "<form>"},
                            {"api/templates/status.html", "<p>{{ state }}</p>"}}),
              testing::IsEmpty());
}

}  // namespace
}  // namespace toolsweep
