// Logins, the crawl and the generated spec, on tests/end_to_end/projects_site.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shards/manifest.h"
#include "shards/state_dir.h"
#include "support/base64.h"
#include "support/text.h"
#include "tests/testing/free_port.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ProjectsSite : public testing::Test {
 protected:
  ProjectsSite() {
    fs::copy(SourceFolder() / "tests/end_to_end/projects_site", repo_.root());
    repo_.Write(".gitignore", "node_modules\n");
    repo_.CommitAll();
    fs::create_directory(repo_.root() / "node_modules");
    fs::create_directory_symlink(SourceFolder() / "node_modules/@playwright",
                                 repo_.root() / "node_modules/@playwright");
    Sweep({"inventory"});

    Json state = State();
    state["app"].update({{"baseUrl", "http://127.0.0.1:" + environment_["PORT"]},
                         {"startCommand", "node server.mjs"}});
    // Only what a person knows. The steps come from the app's own form.
    state["app"]["authFixtures"] = Json::parse(R"({
        "admin": {"account": "admin", "env": ["SITE_ADMIN_PASSWORD"]},
        "member": {"account": "member", "env": ["SITE_MEMBER_PASSWORD"]}})");
    for (Json& tool : state["tools"]) {
      if (IdOf(tool) == "add_note") tool["route"] = "/projects/:id";
    }
    repo_.Write(kManifestPath, PrettyJson(state));
  }

  CommandResult RunHere(Command command) {
    repo_.Write(".git/requests", "");
    command.environment.insert(environment_.begin(), environment_.end());
    CommandResult result = RunCommand(command, std::chrono::minutes(10));
    printed_ += result.out + result.err;
    return result;
  }

  void Sweep(std::vector<std::string> arguments, int status = 0) {
    const CommandResult result = RunHere(ToolsweepCommand(repo_.root(), std::move(arguments)));
    EXPECT_EQ(result.status, status) << result.err << result.out;
  }

  /// What Playwright prints for the tests that match `pattern`.
  std::string RunSpec(const std::string& pattern, int status) {
    const CommandResult result =
        RunHere({.arguments = {"node", "node_modules/@playwright/test/cli.js", "test", "-c",
                               ".webmcpify", "--output", ".webmcpify/playwright", "--reporter",
                               "list", "--retries", "2", "--grep", pattern},
                 .folder = repo_.root()});
    EXPECT_EQ(result.status, status) << result.err << result.out;
    return result.out;
  }

  Json State() const { return Json::parse(repo_.Read(kManifestPath)); }

  Json Entry(const char* list, const char* key, const std::string& value) const {
    const Json state = State();
    for (const Json& entry : state[list]) {
      if (StringAt(entry, key) == value) return entry;
    }
    ADD_FAILURE() << list << " has no " << value;
    return {};
  }
  Json Tool(const std::string& id) const { return Entry("tools", "id", id); }

  /// Those of the last command that start so.
  std::vector<std::string> Requests(std::string_view start) const {
    const std::string log = repo_.Read(".git/requests");
    std::vector<std::string> lines;
    for (const std::string_view line : Split(log, '\n')) {
      if (line.starts_with(start)) lines.emplace_back(line);
    }
    return lines;
  }

  void ExpectNoSecretAnywhere() const {
    std::string all = printed_;
    for (const auto& file : fs::recursive_directory_iterator(repo_.root() / ".webmcpify")) {
      if (file.is_regular_file()) all += ReadFile(file.path());
    }
    // Every encoding leaves the letters and digits of the passwords as they are.
    std::vector<std::string> secrets = {"Zq81", "Kx47", EncodeBase64("Zq81 &")};
    const std::string tokens = repo_.Read(".git/tokens");
    for (const std::string_view token : Split(tokens, '\n'))
      secrets.emplace_back(token.substr(0, 18));
    EXPECT_GT(secrets.size(), 3);
    for (const std::string& secret : secrets) EXPECT_FALSE(Contains(all, secret)) << secret;
  }

  TempRepo repo_;
  std::map<std::string, std::string> environment_ = {{"PORT", std::to_string(FreeLoopbackPort())},
                                                     {"SITE_ADMIN_PASSWORD", "Zq81 &\"é"},
                                                     {"SITE_MEMBER_PASSWORD", "Kx47/+%\\"}};
  std::string printed_;
};

TEST_F(ProjectsSite, TheCrawlWritesNothingAndVerificationAndTheSpecUseWhatItLearnt) {
  Sweep({"run", "--crawl", "--workers", "2"}, 3);
  EXPECT_THAT(Requests("POST"), ElementsAre("POST /login.html", "POST /login.html"));
  // Only the visitor, who was shown no link that says what it does.
  EXPECT_EQ(Requests("GET /bye").size(), 1);
  EXPECT_THAT(Requests("GET /projects"), ElementsAre());
  EXPECT_EQ(Tool("create_project")["auth"], Json::array({"role:admin"}));
  EXPECT_EQ(Tool("add_note")["seen"]["recipe"][0]["run"], "create_project");
  EXPECT_EQ(Entry("routeCoverage", "route", "/")["missed"],
            Json::parse(R"([{"element": "button \"export\"", "roles": ["admin"]}])"));

  const Json crawled = State();
  Sweep({"inventory"});
  EXPECT_EQ(State()["tools"], crawled["tools"]);
  EXPECT_EQ(State()["routeCoverage"], crawled["routeCoverage"]);

  for (const char* id : {"create_project", "add_note"}) Sweep({"approve", id, "--note", "fine"});
  Sweep({"reject", "--rest"});
  Sweep({"policy", "no-commit", "--disposable-data"});
  Sweep({"run", "--workers", "2"});
  EXPECT_EQ(Requests("POST /login").size(), 2);
  EXPECT_EQ(Tool("create_project")["verifiedAgainst"]["absentFor"], Json::array({"member"}));
  EXPECT_EQ(Tool("add_note")["status"], "verified") << PrettyJson(Tool("add_note"));
  EXPECT_EQ(Requests("DELETE").size(),
            Requests("POST /api/projects").size() - Requests("POST /api/projects/").size());

  EXPECT_THAT(RunSpec(".", 0), HasSubstr("3 passed"));
  ExpectNoSecretAnywhere();
}

TEST_F(ProjectsSite, AFailureLeavesNoSecretAndTheSpecSeesItToo) {
  Json state = State();
  for (Json& tool : state["tools"]) {
    if (IdOf(tool) != "create_project") continue;
    tool["auth"] = Json::array({"role:admin"});
    tool["description"] = "Ends `a` ${string} */ </script> \\";
  }
  repo_.Write(kManifestPath, PrettyJson(state));
  Sweep({"approve", "create_project", "--note", "fine"});
  Sweep({"reject", "--rest"});
  Sweep({"policy", "no-commit"});
  Sweep({"run"});
  EXPECT_THAT(RunSpec("works", 0), HasSubstr("1 skipped"));
  EXPECT_THAT(Requests("POST /api/projects"), ElementsAre());

  Sweep({"policy", "no-commit", "--disposable-data"});
  Sweep({"retry", "create_project"});
  Sweep({"run"});
  repo_.Write(".git/fault", "forgets");
  EXPECT_THAT(RunSpec("works", 1), HasSubstr("the change is there after a reload"));
  EXPECT_EQ(Requests("POST /api/projects").size(), 1) << "it was retried";
  repo_.Write(".git/fault", "repeats");
  EXPECT_THAT(RunSpec("works", 1), HasSubstr("the writes that were repeated"));
  repo_.Write(".git/fault", "leaks");
  EXPECT_THAT(RunSpec("absent", 1), HasSubstr("must not have it"));

  repo_.Write(".webmcpify/webmcp.spec.ts", "// Mine\n" + repo_.Read(".webmcpify/webmcp.spec.ts"));
  Sweep({"verify"}, 1);
  EXPECT_THAT(repo_.Read(".webmcpify/webmcp.spec.ts"), testing::StartsWith("// Mine"));
  const Json evidence = Tool("create_project")["failure"]["evidence"];
  EXPECT_THAT(repo_.Read(StringAt(evidence, "console")), HasSubstr("$SITE_MEMBER_PASSWORD"));
  EXPECT_THAT(repo_.Shell("cat .webmcpify/logs/*"), HasSubstr("[session]"));
  ExpectNoSecretAnywhere();
}

}  // namespace
}  // namespace toolsweep
