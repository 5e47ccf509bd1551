// The example, with workers that share neither the coordinator's disk nor its loopback.
#include <fcntl.h>
#include <gmock/gmock.h>

#include "shards/state_dir.h"
#include "shards/tool.h"
#include "support/text.h"
#include "tests/cluster/stunt_cluster.h"
#include "tests/cluster/test_network.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

// Nothing else has a port in the hub's namespace.
constexpr const char* kAppPort = "8000";
constexpr const char* kExamplePassword = "a-password-that-no-disk-may-hold";

class ExampleOnACluster : public testing::Test {
 protected:
  ExampleOnACluster() {
    checkout_.Shell(fmt::format("{} . web site", ShellWord(Example("copy-helpdesk").native())));
    Sweep({"credentials", Scratch("credentials")});
  }

  static fs::path Example(const char* name) { return SourceFolder() / "examples" / name; }
  std::string Scratch(const std::string& name) const { return scratch_.root() / name; }
  Json State() const { return Json::parse(checkout_.Read(kManifestPath)); }

  /// With a cache of its own, so that every job is done afresh.
  Command Coordinator(Words arguments) {
    Command command = network_.OnHub(ToolsweepCommand(checkout_.root(), std::move(arguments)));
    command.environment = {{"PORT", kAppPort},
                           {"XDG_CACHE_HOME", Scratch(fmt::format("cache-{}", ++commands_))}};
    for (const char* role : {"ADMIN", "MEMBER", "VIEWER"}) {
      command.environment[fmt::format("HELPDESK_{}_PASSWORD", role)] = kExamplePassword;
    }
    return command;
  }

  std::string Sweep(Words arguments) {
    const CommandResult result =
        RunCommand(Coordinator(std::move(arguments)), std::chrono::minutes(10));
    EXPECT_EQ(result.status, 0) << result.err << result.out;
    return result.out;
  }

  Words OnCluster(Words arguments, int lease_seconds) const {
    arguments.insert(arguments.end(), {"--workers", "0", "--listen", Address(), "--credentials",
                                       Scratch("credentials"), "--wait-for-workers", "300",
                                       "--lease", std::to_string(lease_seconds)});
    return arguments;
  }
  static std::string Address() { return fmt::format("{}:7700", TestNetwork::kHubAddress); }

  void StartWorker(const std::string& name, bool with_browser) {
    network_.AddMachine(name, {checkout_.root(), Example("helpdesk")});
    const CommandResult listing = RunCommand(
        network_.On(name, {.arguments = {"ls", "-A", checkout_.root()}}), std::chrono::minutes(1));
    EXPECT_TRUE(listing.ok() && listing.out.empty()) << listing.err << listing.out;

    const std::string disk = Scratch("disks/" + name);
    fs::create_directories(disk);
    Command worker =
        network_.On(name, {.arguments = {ToolsweepProgram(), "worker", "--connect", Address(),
                                         "--name", name, "--credentials", Scratch("credentials")}});
    worker.environment = {{"HOME", disk}, {"TMPDIR", disk}, {"XDG_CACHE_HOME", disk}};
    if (!with_browser) worker.environment["TOOLSWEEP_BROWSER"] = "/bin/false";
    workers_.emplace_back(worker);
  }

  /// Cuts all workers off once the coordinator has said `cue`, until it has given one of them up.
  /// Then gives its log.
  std::string SweepThroughPartition(Words arguments, const std::string& cue) {
    const Fd log(open(Scratch("log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    Command command = Coordinator(std::move(arguments));
    command.descriptors = {{1, log.get()}, {2, log.get()}};
    Child coordinator(command);
    const auto await = [&](const std::string& text) {
      AwaitCondition([&] { return Contains(scratch_.Read("log"), text) || coordinator.Wait(); });
    };
    await(cue);
    network_.Partition();
    await("was lost");
    network_.Heal();
    EXPECT_EQ(coordinator.Wait(std::chrono::minutes(10)), 0) << scratch_.Read("log");
    return scratch_.Read("log");
  }

  void DecideAtTheGate() {
    Json state = State();
    for (Json* app : {&state["app"], &state["apps"]["site"]}) {
      app->update({{"baseUrl", fmt::format("http://127.0.0.1:{}", kAppPort)},
                   {"resetCommand", "npm run reset"},
                   {"buildCommand", nullptr},
                   {"typecheckCommand", nullptr}});
    }
    for (const std::string role : {"admin", "member", "viewer"}) {
      std::string variable = fmt::format("HELPDESK_{}_PASSWORD", role);
      std::ranges::transform(variable, variable.begin(), toupper);
      state["app"]["authFixtures"][role] = {{"account", role + "@example.test"},
                                            {"env", Json::array({variable})}};
    }
    checkout_.Write(kManifestPath, PrettyJson(state));
    Sweep({"approve", "--read-only"});
    for (const char* id : {"create_ticket", "update_announcement", "add_suggestion"}) {
      Sweep({"approve", id, "--note", "Test data"});
    }
    Sweep({"reject", "--rest"});
    Sweep({"policy", "no-commit", "--disposable-data"});
  }

  /// The tools, without the day of their verification.
  Json Verdicts() const {
    Json tools = State()["tools"];
    for (Json& tool : tools) {
      if (tool.contains("verifiedAgainst")) tool["verifiedAgainst"].erase("at");
    }
    return tools;
  }

  TempRepo checkout_;
  TempRepo scratch_;
  TestNetwork network_;
  std::list<Child> workers_;
  int commands_ = 0;
};

TEST_F(ExampleOnACluster, GivesTheLocalResultThroughPartitionsThatHeal) {
  Sweep({"inventory"});
  const Json local = State();
  fs::remove_all(checkout_.root() / kStateFolder);
  StartWorker("plain", /*with_browser=*/false);
  SweepThroughPartition(OnCluster({"inventory"}, 3), "joined");
  for (const char* key : {"app", "apps", "areas", "tools", "routeCoverage"}) {
    EXPECT_EQ(Json::diff(local[key], State()[key]), Json::array()) << key;
  }

  DecideAtTheGate();
  const std::string patch = Sweep({"integrate", "--dry-run"});
  EXPECT_THAT(patch, HasSubstr("data-mcp-"));
  EXPECT_EQ(Sweep(OnCluster({"integrate", "--dry-run"}, 30)), patch);
  Sweep(OnCluster({"integrate"}, 30));

  const std::string integrated = checkout_.Read(kManifestPath);
  Sweep({"verify"});
  const Json verified = Verdicts();
  checkout_.Write(kManifestPath, integrated);
  StartWorker("left", /*with_browser=*/true);
  StartWorker("right", /*with_browser=*/true);
  const std::string log = SweepThroughPartition(OnCluster({"verify"}, 10), "left joined");
  EXPECT_THAT(log, HasSubstr("was lost"));
  EXPECT_EQ(Json::diff(verified, Verdicts()), Json::array());

  std::set<Json> roles;
  for (const Json& tool : verified) {
    if (StatusOf(tool) == Status::kRejected) continue;
    EXPECT_EQ(tool["status"], "verified") << tool;
    for (const Json& role : Member(Member(tool, "verifiedAgainst"), "roles")) roles.insert(role);
  }
  EXPECT_THAT(roles, testing::IsSupersetOf({"admin", "member", "viewer"}));

  // The source has reached the workers' disks, and the password has not.
  const auto files_with = [&](const std::string& text) {
    return scratch_.Shell(fmt::format("grep -rlaF -D skip '{}' disks || true", text));
  };
  EXPECT_NE(files_with("createTicket"), "");
  EXPECT_EQ(files_with(kExamplePassword), "");
}

}  // namespace
}  // namespace toolsweep
