#include "tests/bridge/bridged_site.h"

#include <httplib.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "support/error.h"
#include "support/text.h"
#include "tests/testing/free_port.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

/// Only a test that fails waits this long.
constexpr Millis kBridgePatience{60000};

constexpr const char* kWatchPolicy = R"(
  globalThis.violations = [];
  addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));
)";

Command EdgeCommand(const std::string& program, const fs::path& out) {
  if (program == "workerd") {
    return {.arguments = {SourceFolder() / "tests/bridge/node_modules/.bin/workerd", "serve",
                          out / "cloudflare/workerd.capnp"}};
  }
  const fs::path nginx =
      FindOnPath("nginx").value_or(SourceFolder() / "build/nginx/usr/sbin/nginx");
  Command command{.arguments = {nginx, "-p", out / "nginx", "-c", "nginx.conf"}};
  // Its workers would run as nobody, who cannot enter a temporary folder.
  if (geteuid() == 0) command.arguments.insert(command.arguments.end(), {"-g", "user root;"});
  return command;
}

Browser& BrowserForBridge() {
  static Browser browser(/*headed=*/false);
  return browser;
}

std::vector<Url> ParseOrigins(const std::vector<std::string>& origins) {
  std::vector<Url> urls;
  urls.reserve(origins.size());
  for (const std::string& origin : origins) urls.push_back(Url::Parse(origin).value());
  return urls;
}

}  // namespace

OriginServer::OriginServer() {
  Pipe output;
  process_.emplace(
      Command{.arguments = {"node", SourceFolder() / "tests/bridge/origin/server.js", folder()},
              .descriptors = {{1, output.write.get()}}});
  output.write.Close();
  std::array<char, 16> port{};
  if (read(output.read.get(), port.data(), port.size() - 1) <= 0)
    throw Error("the origin did not start. Run scripts/setup-bridge-tests");
  url_ = fmt::format("http://127.0.0.1:{}", Trim(port.data()));
}

void OriginServer::Serve(const std::string& name, std::string_view body,
                         const Json& options) const {
  files_.Write(name, body);
  if (!options.is_null()) files_.Write(name + ".options", CompactJson(options));
}

BridgeEdge::BridgeEdge(const std::string& program, const std::string& origin,
                       std::vector<std::string> options, const fs::path& repository)
    : repository_(repository.empty() ? out() : repository), arguments_(std::move(options)) {
  const std::string port = std::to_string(FreeLoopbackPort());
  url_ = "http://127.0.0.1:" + port;
  arguments_.insert(arguments_.begin(),
                    {"bridge", "--json", "--out", out(), "--origin", origin, "--address", port});
  written_ = Write();

  process_.emplace(EdgeCommand(program, out()));
  httplib::Client client(url_);
  while (!client.Get("/.webmcp/bridge.js")) {
    if (process_->Wait(Millis(20))) throw Error("{} did not start", program);
  }
}

Json BridgeEdge::Write() const {
  const CommandResult result = Toolsweep(repository_, arguments_);
  if (!result.ok()) throw Error("toolsweep bridge failed: {}", result.err);
  return ParseJson(result.out, "its output");
}

BridgeVisitor::BridgeVisitor(const std::vector<std::string>& origins)
    : home_(origins.front()), page_(BrowserForBridge(), ParseOrigins(origins), kWatchPolicy) {}

std::vector<std::string> BridgeVisitor::AwaitTools(const std::vector<std::string>& expected) {
  std::vector<std::string> names;
  const auto are_expected = [&] {
    names.clear();
    for (const auto& tool : page_.tools()) names.push_back(tool.first);
    return names == expected;
  };
  page_.WaitUntil(are_expected, kBridgePatience);
  return names;
}

Json BridgeVisitor::Call(const std::string& tool, const Json& input) {
  const ToolReply reply = page_.InvokeTool(tool, input, kBridgePatience);
  EXPECT_TRUE(reply.completed) << tool << ": " << reply.error;
  return reply.output;
}

Json BridgeVisitor::Run(const std::string& expression) {
  const Json result =
      page_.Call("Runtime.evaluate",
                 {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  EXPECT_FALSE(result.contains("exceptionDetails")) << expression << PrettyJson(result);
  return Member(Member(result, "result"), "value");
}

bool BridgeVisitor::Await(const std::string& expression) {
  const auto deadline = std::chrono::steady_clock::now() + kBridgePatience;
  while (Run(expression) != true) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(Millis(20));
  }
  return true;
}

Json BridgeVisitor::Violations() { return page_.Evaluate("violations"); }

}  // namespace toolsweep
