#include "tests/end_to_end/example_app.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shards/tool.h"
#include "support/text.h"
#include "tests/testing/free_port.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

constexpr const char* kManifest = ".webmcpify/manifest.json";

}  // namespace

ExampleOutcome TakeExampleToDone(const std::string& app,
                                 const std::function<void(Json& app)>& adjust) {
  const TempRepo copy;
  const std::string port = std::to_string(FreeLoopbackPort());
  const auto expect_status = [&](Command command, int status) {
    command.environment.insert(
        {{"PORT", port}, {"NEXT_TELEMETRY_DISABLED", "1"}, {"NG_CLI_ANALYTICS", "false"}});
    const CommandResult result = RunCommand(command, std::chrono::minutes(10));
    EXPECT_EQ(result.status, status) << Join(command.arguments, " ") << "\n"
                                     << result.out << result.err;
  };
  const auto sweep = [&](std::vector<std::string> arguments, int status = 0) {
    expect_status(ToolsweepCommand(copy.root(), std::move(arguments)), status);
  };

  expect_status({.arguments = {SourceFolder() / "examples/copy-helpdesk", copy.root(), app}}, 0);
  sweep({"run"}, 3);
  Json state = Json::parse(copy.Read(kManifest));
  state["app"]["baseUrl"] = "http://127.0.0.1:" + port;
  state["app"]["resetCommand"] = "npm run reset";
  if (adjust) adjust(state["app"]);
  copy.Write(kManifest, PrettyJson(state));
  for (const Json& tool : state["tools"]) {
    if (!IsGated(tool)) sweep({"approve", IdOf(tool), "--note", "Test data"});
  }
  sweep({"policy", "commit-per-batch", "--commit-state", "--disposable-data"});
  sweep({"run"});

  state = Json::parse(copy.Read(kManifest));
  EXPECT_EQ(state["pipeline"]["phase"], "done");
  EXPECT_EQ(state["pipeline"]["blockers"], Json::array());
  EXPECT_EQ(state["pipeline"]["audit"]["flagged"], Json::array());
  EXPECT_EQ(copy.Shell("git status --porcelain"), "");
  ExampleOutcome outcome;
  for (const Json& tool : state["tools"]) {
    EXPECT_EQ(tool["status"], IsGated(tool) ? "rejected" : "verified") << PrettyJson(tool);
    (IsGated(tool) ? outcome.gated : outcome.verified).push_back(IdOf(tool));
  }
  return outcome;
}

}  // namespace toolsweep
