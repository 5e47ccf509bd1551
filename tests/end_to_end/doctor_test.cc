#include <gmock/gmock.h>

#include <ctime>

#include "shards/state_dir.h"
#include "support/base64.h"
#include "support/text.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"
#include "tests/testing/test_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kPlainPage =
    "<!doctype html><html><head></head><body><p>Hello</p></body></html>";

/// In the layout of a real one, with a signature of zeros.
std::string UnsignedToken(const std::string& origin, const std::string& feature, int days_left) {
  const std::time_t expiry = std::time(nullptr) + std::time_t{days_left} * 24 * 60 * 60;
  const std::string payload =
      CompactJson({{"origin", origin}, {"feature", feature}, {"expiry", expiry}});
  return EncodeBase64(fmt::format("\2{}{}{}", std::string(64 + 3, '\0'),
                                  static_cast<char>(payload.size()), payload));
}

class DoctoredApps : public testing::Test {
 protected:
  DoctoredApps() { repo_.CommitAll(); }

  void AddApp(const std::string& id, Json app) {
    app["id"] = id;
    manifest_.document()["apps"][id] = std::move(app);
    arguments_.insert(arguments_.end(), {"--app", id});
    repo_.Write(kManifestPath, PrettyJson(manifest_.document()));
  }

  void AddPage(const std::string& id, const SiteResponse& page) {
    site_.Answer("GET /" + id, page);
    AddApp(id, {{"baseUrl", fmt::format("{}/{}", site_.origin(), id)}});
  }

  static SiteResponse PageWith(const char* header, const std::string& value) {
    SiteResponse page = HtmlResponse(kPlainPage);
    page.headers[header] = value;
    return page;
  }

  void Examine(int expected_status, std::map<std::string, std::string> environment = {}) {
    Command command = ToolsweepCommand(repo_.root(), arguments_);
    command.environment = std::move(environment);
    result_ = RunCommand(command, std::chrono::minutes(5));
    EXPECT_EQ(result_.status, expected_status) << result_.out << result_.err;
    probes_ = Json::parse(result_.out)["probes"];
    for (const Json& probe : probes_) {
      EXPECT_EQ(probe["status"] == "ok", probe["remedy"].is_null()) << probe;
    }
  }

  /// "status: finding remedy", a line for each such probe.
  std::string Said(const std::string& app, const std::string& name) const {
    std::string lines;
    for (const Json& probe : probes_) {
      if (StringAt(probe, "app") != app || probe["probe"] != name) continue;
      lines += fmt::format("{}: {} {}\n", StringAt(probe, "status"), StringAt(probe, "finding"),
                           StringAt(probe, "remedy"));
    }
    return lines;
  }

  TempRepo repo_{FileMap{{"index.html", kPlainPage}}};
  TestSite site_;
  Manifest manifest_;
  std::vector<std::string> arguments_ = {"doctor", "--json"};
  CommandResult result_;
  Json probes_;
};

TEST_F(DoctoredApps, PassesAHealthySiteBeforeAnyRunAndLeavesNothing) {
  Examine(0);
  std::vector<std::string> said;
  for (const Json& probe : probes_)
    said.push_back(fmt::format("{} {}", StringAt(probe, "probe"), StringAt(probe, "status")));
  EXPECT_THAT(said,
              testing::ElementsAre("manifest ok", "git ok", "browser ok", "webmcp ok", "apps ok",
                                   "login ok", "start ok", "page ok", "secure-context ok",
                                   "permissions-policy ok", "origin-trial warning"));
  EXPECT_FALSE(repo_.Has(kStateFolder));
}

TEST_F(DoctoredApps, AsksTheBrowserWhatEachPageMayDo) {
  AddPage("denied", PageWith("Permissions-Policy", "camera=(), tools=()"));
  AddPage("allowed", PageWith("Permissions-Policy", "camera=(), tools=(self)"));
  AddPage("shared", PageWith("Origin-Agent-Cluster", "?0"));
  AddPage("strict", PageWith("Content-Security-Policy", "default-src 'none'"));
  AddPage("broken", HtmlResponse("<h1>Oops</h1>", 500));
  site_.Answer("GET /api/jobs", {.status = 502});
  AddPage("halved", HtmlResponse("<script>fetch('/api/jobs')</script>"));
  AddPage("styled", HtmlResponse("<link rel=stylesheet href='http://fonts.invalid/a.css'>"));
  AddPage("remote", HtmlResponse("<script>fetch('http://api.invalid/jobs')</script>"));
  repo_.Write("package.json", R"({"scripts": {"lint": "eslint", "dev:api": "node api.js"}})");
  // The same server, by an address that the browser does not take for this machine's own.
  AddApp("insecure",
         {{"baseUrl", ReplaceAll(site_.origin(), "127.0.0.1", "0.0.0.0") + "/allowed"}});
  Examine(1);
  EXPECT_THAT(Said("denied", "permissions-policy"),
              testing::ContainsRegex(R"(^failed.*tools=\(\).*tools=\(self\))"));
  EXPECT_THAT(Said("allowed", "permissions-policy"), testing::StartsWith("ok"));
  EXPECT_THAT(Said("strict", "permissions-policy"), testing::StartsWith("ok"));
  EXPECT_THAT(Said("shared", "permissions-policy"),
              testing::ContainsRegex("^failed.*Origin-Agent-Cluster"));
  EXPECT_THAT(Said("broken", "page"), HasSubstr("failed: /broken answers with HTTP 500"));
  EXPECT_THAT(Said("halved", "page"),
              testing::ContainsRegex("^failed.*GET /api/jobs .HTTP 502.*npm run dev:api"));
  EXPECT_THAT(Said("styled", "page"), testing::StartsWith("ok"));
  EXPECT_THAT(Said("remote", "page"),
              testing::ContainsRegex("^warning.*api.invalid.*backendOrigins"));
  EXPECT_THAT(Said("insecure", "secure-context"), testing::ContainsRegex("^failed.*HTTPS"));
}

TEST_F(DoctoredApps, ReadsOriginTrialTokensFromHeadersAndTags) {
  const std::string good = UnsignedToken(site_.origin(), "WebMCP", 90);
  const std::string expired = UnsignedToken(site_.origin(), "WebMCP", -1);
  AddPage("header", PageWith("Origin-Trial", expired + ", " + good));
  AddPage("tag", HtmlResponse(fmt::format("<meta http-equiv='Origin-Trial' content='{}'>", good)));
  AddPage("expired", PageWith("Origin-Trial", expired));
  AddPage("cut", PageWith("Origin-Trial", good.substr(0, 120)));
  AddPage("foreign",
          PageWith("Origin-Trial", UnsignedToken("https://app.example:443", "WebMCP", 90)));
  AddPage("other", PageWith("Origin-Trial", UnsignedToken(site_.origin(), "AnotherTrial", 90)));
  Examine(1);
  for (const auto& [app, pattern] : {std::pair{"header", "^ok.*lasts until"},
                                     {"tag", "^ok.*lasts until"},
                                     {"expired", "^failed.*expired on"},
                                     {"cut", "^failed.*cannot be read"},
                                     {"foreign", "^warning.*app.example does not cover"},
                                     {"other", "^warning.*no token for WebMCP"}}) {
    EXPECT_THAT(Said(app, "origin-trial"), testing::ContainsRegex(pattern)) << app;
  }
}

TEST_F(DoctoredApps, NamesWhatTheMachineAndTheLoginsLackButNoSecret) {
  const Json login = {{"command", "true"}};
  // The site's own port is taken, and nothing on it speaks TLS.
  AddApp("shop", {{"baseUrl", ReplaceAll(site_.origin(), "http:", "https:")},
                  {"startCommand", "echo no database for $SHOP_ADMIN; exit 7"},
                  {"authFixtures",
                   {{"admin", {{"env", {"SHOP_ADMIN"}}, {"login", login}}},
                    {"member", {{"env", {"SHOP_MEMBER"}}, {"login", login}}},
                    {"guest", {{"login", {{"storageState", "gone.json"}}}}}}}});
  repo_.Shell("rm -rf .git");
  Examine(1, {{"SHOP_ADMIN", "correct-horse"}, {"TOOLSWEEP_BROWSER", "/no/such/browser"}});
  EXPECT_THAT(Said("", "git"), HasSubstr("git init"));
  EXPECT_THAT(Said("", "browser"), testing::ContainsRegex("^failed.*apt install"));
  EXPECT_THAT(Said("shop", "start"), testing::ContainsRegex("^failed.*no database.*startCommand"));
  EXPECT_THAT(
      Said("shop", "login"),
      testing::AllOf(HasSubstr("ok: The role admin"),
                     HasSubstr("failed: The role member cannot sign in without SHOP_MEMBER"),
                     HasSubstr("failed: The session of guest is not in gone.json")));
  EXPECT_THAT(result_.out + result_.err, Not(HasSubstr("correct-horse")));
}

TEST_F(DoctoredApps, TellsABrowserWithoutWebMcpAndADamagedManifest) {
  repo_.Write("old-browser",
              "#!/bin/sh\nexec chromium-headless-shell \"$@\" --enable-features= "
              "--disable-blink-features=WebMCP\n");
  repo_.Shell("chmod +x old-browser");
  repo_.Write(kManifestPath, "{\n  \"webmcpify\": ");
  Examine(1, {{"TOOLSWEEP_BROWSER", repo_.root() / "old-browser"}});
  EXPECT_THAT(Said("", "manifest"), HasSubstr("manifest.json:2"));
  EXPECT_THAT(Said("", "browser"), testing::StartsWith("ok"));
  EXPECT_THAT(Said("", "webmcp"), testing::StartsWith("failed"));
}

}  // namespace
}  // namespace toolsweep
