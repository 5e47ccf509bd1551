#include <fmt/format.h>
#include <cstdlib>

#include "support/text.h"
#include "tests/worker/verify/notes_app.h"

namespace toolsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The tool's button is on "/", for the session "admin" only.
class Roles : public NotesApp {
 protected:
  Roles() {
    setenv("NOTES_TEST_PASSWORD", "open-sesame", 1);
    tool_ = ToolEntry(R"({"mutating": false, "drive": {"control": "#b", "commit": "click"}})");
    site_.ServePage(
        "/login",
        R"(<a href="/nowhere">Sign in</a><form method=post><label>User <input name=user></label>
      <input name=password type=password><button>Sign in</button></form>)");
    site_.On("POST /login", [](const SiteRequest& request) {
      if (!request.body.ends_with("=open-sesame"))
        return HtmlResponse("<input type=password><p role=alert>Refused " + request.body);
      SiteResponse response = RedirectTo("/welcome");
      response.headers["Set-Cookie"] = std::string(Split(request.body, '&')[0]) + "; HttpOnly";
      return response;
    });
    site_.ServePage("/welcome", "Welcome");
    site_.On("GET /", [this](const SiteRequest& request) {
      if (request.cookie.empty() || std::exchange(expired_, false)) return RedirectTo("/login");
      return HtmlResponse(ToolPage(request.cookie == "user=admin"));
    });
    for (const std::string role : {"admin", "member"}) {
      app_["authFixtures"][role]["login"]["steps"] =
          ParseJson(ReplaceAll(R"([{"goto": "/login"}, {"fill": "User", "value": "ROLE"},
            {"fill": "[type=password]", "env": "NOTES_TEST_PASSWORD"}, {"click": "Sign in"}])",
                               "ROLE", role),
                    "the steps");
    }
    role_ = "admin";
  }

  std::string ToolPage(bool with_button) const {
    const std::string button =
        R"html(<button id=b onclick="this.after('Report')">Show</button>)html";
    return "<h1>Home</h1>" + (with_button ? button : "") + ExposeScript({tool_});
  }

  std::string StorageState() const {
    return fmt::format(
        R"({{"cookies": [{{"name": "user", "value": "admin", "domain": "127.0.0.1", "path": "/",
          "expires": -1}}],
      "origins": [{{"origin": "{}", "localStorage": [{{"name": "seen", "value": "yes"}}]}}]}})",
        site_.origin());
  }

  Json& Login() { return app_["authFixtures"]["admin"]["login"]; }
  std::string BlockerOfJob() { return StringAt(RunJob(), "blocker"); }

  bool expired_ = false;
};

TEST_F(Roles, EachRoleSignsInOnceInAContextOfItsOwn) {
  EXPECT_THAT(Verify(), EndsAs("passed"));
  role_ = "member";
  EXPECT_THAT(Verify("forbidden"), EndsAs("absent"));
  role_ = nullptr;
  EXPECT_THAT(Verify("optional"), EndsAs("absent"));
  role_ = "admin";
  EXPECT_THAT(Verify("optional"), EndsAs("passed"));
  EXPECT_EQ(site_.Received("POST /login").size(), 2);
}

TEST_F(Roles, AnAdminToolShownToAMemberFails) {
  site_.ServePage("/", ToolPage(true));
  role_ = "member";
  EXPECT_THAT(Verify("forbidden"), FailsAs("role-leak", "role member"));
}

TEST_F(Roles, ABrokenPageDoesNotCountAsKeepingTheToolBack) {
  role_ = "member";
  site_.Answer("GET /", HtmlResponse("Oops", 500));
  EXPECT_THAT(Verify("forbidden"), EndsAs("blocked"));
  site_.ServePage("/", "<script>render()</script>");
  EXPECT_THAT(Verify("forbidden"), EndsAs("blocked"));
  site_.Answer("GET /", HtmlResponse("Admins only", 403));
  EXPECT_THAT(Verify("forbidden"), EndsAs("absent"));
}

TEST_F(Roles, AnExpiredLoginIsRenewed) {
  Login()["steps"].push_back({{"waitFor", "Welcome"}});
  EXPECT_THAT(Verify(), EndsAs("passed"));
  expired_ = true;
  EXPECT_THAT(Verify(), EndsAs("passed"));
  EXPECT_EQ(site_.Received("POST /login").size(), 2);
}

TEST_F(Roles, ASecondBrowserAdoptsTheSessionWithItsStorage) {
  site_.ServePage("/welcome", "Welcome<script>localStorage.a = sessionStorage.b = 1</script>");
  site_.On("GET /", [this](const SiteRequest& request) {
    return HtmlResponse(ToolPage(request.cookie == "user=admin") +
                        "<script>b.hidden = !localStorage.a || !sessionStorage.b</script>");
  });
  const Json job = Verifier(*this).Run({{"task", "login"}, {"app", app_}, {"role", role_}});
  EXPECT_FALSE(job.contains("blocker")) << job;
  EXPECT_THAT(Verify(), EndsAs("passed"));
  EXPECT_EQ(site_.Received("POST /login").size(), 1);
}

TEST_F(Roles, AnExpiryIsSeenWithoutARedirect) {
  std::vector<SiteResponse> signs = {
      HtmlResponse("<div><input name=u><input type=password><button>Log in</button></div>"),
      HtmlResponse("No", 401), HtmlResponse("Home<script>fetch('/api/me')</script>"),
      HtmlResponse("Home <a href=/login>Sign in</a>")};
  site_.Answer("GET /api/me", {.status = 401});
  std::size_t shown = 0;
  site_.On("GET /", [&](const SiteRequest&) {
    return std::exchange(expired_, false) ? signs[shown++] : HtmlResponse(ToolPage(true));
  });
  EXPECT_THAT(Verify(), EndsAs("passed"));
  for (std::size_t logins = 2; logins < 2 + signs.size(); ++logins) {
    expired_ = true;
    EXPECT_THAT(Verify(), EndsAs("passed"));
    EXPECT_EQ(site_.Received("POST /login").size(), logins);
  }
}

TEST_F(Roles, APasswordFieldOrA401ThatIsAlwaysThereCostsNoFurtherLogin) {
  site_.Answer("GET /api/audit", {.status = 401});
  site_.ServePage("/", ToolPage(true) + R"(<form><input name=email><input type=password>
      <button>Update settings</button></form><script>fetch('/api/audit')</script>)");
  EXPECT_THAT(Verify(), EndsAs("passed"));
  EXPECT_THAT(Verify(), EndsAs("passed"));
  EXPECT_EQ(site_.Received("POST /login").size(), 1);
}

TEST_F(Roles, ALoginThatExpiresDuringACheckIsNotHeldAgainstTheTool) {
  int reports = 0;
  site_.On("GET /api/report", [&](const SiteRequest&) {
    expired_ = ++reports == 1;
    return SiteResponse{.body = "{}", .status = expired_ ? 401 : 200};
  });
  site_.On("GET /", [this](const SiteRequest&) {
    if (std::exchange(expired_, false)) return RedirectTo("/login");
    return HtmlResponse(ReplaceAll(ToolPage(true), "this.after('Report')",
                                   "fetch('/api/report').then(r => r.ok && b.after('Report'))"));
  });
  EXPECT_THAT(Verify(), EndsAs("passed"));
  EXPECT_EQ(site_.Received("POST /login").size(), 2);
}

TEST_F(Roles, AFormThatAsksInTwoStepsNeedsNoMoreSteps) {
  site_.ServePage("/login", R"(<form method=post><label>User <input name=user></label>
      <input name=password type=password hidden><button>Next</button></form><script>
      document.forms[0].onsubmit = ({target}) => !target.password.hidden || (target.password.hidden = false);
      </script>)");
  Login()["steps"].back() = {{"submit", "[type=password]"}};
  EXPECT_THAT(Verify(), EndsAs("passed"));
}

TEST_F(Roles, ALoginThatIsLostOnReloadDoesNotCountAsLackingTheTool) {
  site_.Answer("GET /", RedirectTo("/login"));
  site_.On("GET /welcome", [this](const SiteRequest&) {
    return std::exchange(expired_, true) ? RedirectTo("/login") : HtmlResponse("Welcome");
  });
  EXPECT_THAT(StringAt(RunJob("forbidden"), "blocker"), HasSubstr("does not outlive a reload"));
}

TEST_F(Roles, AFailedLoginIsABlockerThatKeepsTheSecret) {
  setenv("NOTES_TEST_PASSWORD", "wrong-one", 1);
  const Json job = RunJob();
  EXPECT_THAT(StringAt(job, "blocker"),
              AllOf(HasSubstr("login of role admin failed"), HasSubstr("Refused")));
  EXPECT_THAT(CompactJson(job), Not(HasSubstr("wrong-one")));
  EXPECT_THAT(job["results"][0], EndsAs("blocked"));

  unsetenv("NOTES_TEST_PASSWORD");
  EXPECT_THAT(BlockerOfJob(), HasSubstr("NOTES_TEST_PASSWORD is not set"));
  role_ = "auditor";
  EXPECT_THAT(BlockerOfJob(), HasSubstr("app.authFixtures.auditor.login"));
}

TEST_F(Roles, AStorageStateComesFromAFileOrACommand) {
  site_.On("GET /", [this](const SiteRequest& request) {
    return HtmlResponse(ToolPage(request.cookie == "user=admin") +
                        "<script>b.hidden = !localStorage.seen</script>");
  });
  PublishFile(folder_.path() / "state.json", StorageState());
  for (const char* login :
       {R"({"storageState": "state.json"})", R"({"command": "cat state.json"})",
        R"({"command": "echo done; cp state.json $TOOLSWEEP_STORAGE_STATE"})"}) {
    Login() = ParseJson(login, "the login");
    EXPECT_THAT(Verify(), EndsAs("passed")) << login;
  }
}

TEST_F(Roles, AStorageStateMayHoldADatabase) {
  site_.ServePage("/", ToolPage(true) + R"(<script>b.hidden = true;
      indexedDB.open("auth").onsuccess = ({target}) => {
        const read = target.result.transaction("users").objectStore("users").get("me");
        read.onsuccess = () => (b.hidden = read.result.role !== "admin");
      };</script>)");
  PublishFile(folder_.path() / "state.json", ReplaceAll(R"({"origins": [{"origin": "ORIGIN",
      "indexedDB": [{"name": "auth", "version": 1, "stores": [{"name": "users", "keyPath": "id",
        "indexes": [], "records": [{"value": {"id": "me", "role": "admin"}}]}]}]}]})",
                                                        "ORIGIN", site_.origin()));
  Login() = {{"storageState", "state.json"}};
  EXPECT_THAT(Verify(), EndsAs("passed"));
}

TEST_F(Roles, AStaleOrDamagedStorageStateIsABlocker) {
  Login() = {{"command", R"(echo '{"cookies": []}')"}};
  EXPECT_THAT(StringAt(RunJob("forbidden"), "blocker"), HasSubstr("does not sign role admin in"));
  Login() = {{"command", "echo token-123"}};
  EXPECT_THAT(BlockerOfJob(), AllOf(HasSubstr("is not JSON"), Not(HasSubstr("token-123"))));
}

TEST_F(Roles, APageForARouteIsFoundByLinksOrNamedByHand) {
  role_ = nullptr;
  tool_["route"] = "/notes/:id";
  site_.ServePage("/notes/7", ToolPage(true));
  EXPECT_THAT(StringAt(Verify()["failure"], "detail"), HasSubstr("app.routeParams"));

  site_.ServePage("/notes", R"(<a href="/notes/new">New</a> <a href="notes/7?tab=1">Seven</a>)");
  EXPECT_EQ(Verify()["url"], "/notes/7");
  site_.ServePage("/notes/8", ToolPage(true));
  app_["routeParams"] = {{"id", 8}};
  EXPECT_EQ(Verify()["url"], "/notes/8");
}

TEST_F(Roles, AToolThatItsRouteLacksIsSoughtOnItsOtherRoutes) {
  role_ = nullptr;
  tool_["route"] = "/empty";
  tool_["otherRoutes"] = {"/notes"};
  site_.ServePage("/empty", "Nothing here");
  site_.ServePage("/notes", "Nor here");
  EXPECT_EQ(Verify("optional")["url"], "/empty");
  site_.ServePage("/notes", ToolPage(true));
  EXPECT_EQ(Verify("optional")["url"], "/notes");
}

TEST_F(Roles, AnAppWithoutAnAddressIsABlocker) {
  app_["baseUrl"] = nullptr;
  EXPECT_THAT(BlockerOfJob(), HasSubstr("app.baseUrl"));
}

}  // namespace
}  // namespace toolsweep
