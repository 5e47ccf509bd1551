#include <httplib.h>

#include "support/text.h"
#include "tests/bridge/bridged_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;
using ToolNames = std::vector<std::string>;

const ToolNames kReadOnlyTools = {"fail", "wait", "who_am_i"};

/// A shop with an MCP server behind its login, under a policy with nonces.
class McpShop {
 public:
  explicit McpShop(const std::string& program, std::vector<std::string> options = {})
      : edge_(program, origin_.url(), WithOnlyThisPack(std::move(options))) {
    origin_.Serve("index.html", "<h1>Shop</h1>",
                  {{"headers", {{"content-security-policy", kNoncePolicy}}}});
  }

  BridgeVisitor& visitor() { return visitor_; }
  const BridgeEdge& edge() const { return edge_; }

  void Enter() {
    visitor_.Open("/mcp/test/sign-in");
    visitor_.Open("/");
  }

  /// Gives the server's log.
  std::string Steer(const std::string& action, const Json& body = {}) {
    return httplib::Client(origin_.url())
        .Post("/mcp/test/" + action, CompactJson(body), "application/json")
        ->body;
  }

  /// Until the log has the line so many times.
  bool AwaitLog(const std::string& line, int times = 1) {
    return visitor_.Await(fmt::format(
        "fetch('/mcp/test/log').then(async (log) => (await log.text()).split('{}').length > {})",
        line, times));
  }

  std::string TextOf(const std::string& tool, const std::string& text) {
    last_ = visitor_.Call(tool, {{"text", text}});
    return last_["content"][0]["text"];
  }
  bool WasError() const { return IsTrue(last_, "isError"); }

 private:
  static std::vector<std::string> WithOnlyThisPack(std::vector<std::string> options) {
    options.insert(options.end(), {"--packs", "mcp-server-client"});
    return options;
  }

  OriginServer origin_;
  BridgeEdge edge_;
  BridgeVisitor visitor_{{edge_.url()}};
  Json last_;
};

class McpPack : public BehindEachEdge {};

TEST_P(McpPack, ProxiesTheReadOnlyToolsWithTheVisitorsLogin) {
  McpShop shop(GetParam());
  BridgeVisitor& visitor = shop.visitor();
  visitor.Open("/");
  ASSERT_TRUE(shop.AwaitLog("turned away"));
  EXPECT_TRUE(visitor.page().tools().empty());

  // As a single-page app signs in.
  visitor.Run("fetch('/mcp/test/sign-in').then(() => history.pushState(null, '', '/account'))");
  ASSERT_EQ(visitor.AwaitTools(kReadOnlyTools), kReadOnlyTools);
  const Json& tool = visitor.page().tools().at("who_am_i");
  EXPECT_EQ(tool["description"], "The who_am_i tool.");
  EXPECT_EQ(tool["inputSchema"]["properties"]["text"]["type"], "string");
  EXPECT_TRUE(IsTrue(tool["annotations"], "readOnly"));
  EXPECT_FALSE(IsTrue(tool["annotations"], "untrustedContent"));
  EXPECT_TRUE(IsTrue(visitor.page().tools().at("fail")["annotations"], "untrustedContent"));

  EXPECT_EQ(shop.TextOf("who_am_i", "héllo"), "who_am_i héllo user=ada");
  EXPECT_FALSE(shop.WasError());
  EXPECT_EQ(shop.TextOf("fail", "softly"), "fail softly user=ada");
  EXPECT_TRUE(shop.WasError());
  EXPECT_THAT(shop.TextOf("fail", "throw"), HasSubstr("the shelf is jammed"));
  EXPECT_TRUE(shop.WasError());

  const std::string call = visitor.page().StartTool("wait", Json::object());
  ASSERT_TRUE(shop.AwaitLog("call wait"));
  visitor.page().Call("WebMCP.cancelInvocation", {{"invocationId", call}});
  EXPECT_TRUE(shop.AwaitLog("cancelled"));

  ASSERT_TRUE(shop.AwaitLog("GET with version"));
  shop.Steer("set-tools",
             {{"who_am_i", {{"readOnlyHint", false}}}, {"orders/list", {{"readOnlyHint", true}}}});
  EXPECT_EQ(visitor.AwaitTools({"orders_list"}), ToolNames{"orders_list"});
  EXPECT_EQ(shop.TextOf("orders_list", "all"), "orders/list all user=ada");

  EXPECT_EQ(visitor.Violations(), Json::array());
  visitor.Open("/mcp/test/log");
  EXPECT_TRUE(shop.AwaitLog("DELETE with version"));
  EXPECT_THAT(shop.Steer("log"), Not(HasSubstr("without version")));
}

INSTANTIATE_TEST_SUITE_P(Edge, McpPack, BehindEachEdge::Edges(), BehindEachEdge::Name);

TEST(McpPackOptions, AToolThatWritesIsExposedByNameAndRunsOnceWhenItsSessionHasExpired) {
  McpShop shop("nginx", {"--mcp-url", "/mcp/json", "--mcp-tool", "add_to_cart,delete_account"});
  BridgeVisitor& visitor = shop.visitor();
  shop.Enter();
  const ToolNames tools = {"add_to_cart", "delete_account", "fail", "wait", "who_am_i"};
  ASSERT_EQ(visitor.AwaitTools(tools), tools);
  const auto has_hint = [&](const char* tool, const char* hint) {
    return IsTrue(visitor.page().tools().at(tool)["annotations"], hint);
  };
  EXPECT_FALSE(has_hint("add_to_cart", "readOnly"));
  EXPECT_FALSE(has_hint("add_to_cart", "consequential"));
  EXPECT_TRUE(has_hint("delete_account", "consequential"));

  shop.Steer("forget-sessions");
  EXPECT_EQ(shop.TextOf("add_to_cart", "tea"), "add_to_cart tea user=ada");
  const std::string log = shop.Steer("log");
  EXPECT_EQ(log.find("call add_to_cart"), log.rfind("call add_to_cart"));

  visitor.Run("fetch('/mcp/test/sign-out')");
  EXPECT_THAT(shop.TextOf("who_am_i", ""), HasSubstr("not signed in"));
  EXPECT_EQ(visitor.AwaitTools({}), ToolNames());
}

TEST(McpPackOptions, AServerOfTheRevisionWithoutInitializeIsServedToo) {
  McpShop shop("nginx", {"--mcp-url", "/mcp/modern"});
  shop.Enter();
  ASSERT_EQ(shop.visitor().AwaitTools(kReadOnlyTools), kReadOnlyTools);
  EXPECT_EQ(shop.TextOf("who_am_i", "now"), "who_am_i now user=ada");
}

TEST(McpPackOptions, AHiddenTabGivesUpItsStreamAndCatchesUpWhenShown) {
  McpShop shop("nginx");
  BridgeVisitor& visitor = shop.visitor();
  shop.Enter();
  ASSERT_EQ(visitor.AwaitTools(kReadOnlyTools), kReadOnlyTools);
  ASSERT_TRUE(shop.AwaitLog("GET with version"));
  const auto set_hidden = [&](bool hidden) {
    visitor.Run(
        fmt::format("Object.defineProperty(document, 'hidden', {{value: {}, configurable: true}});"
                    "document.dispatchEvent(new Event('visibilitychange'))",
                    hidden));
  };
  set_hidden(true);
  ASSERT_TRUE(shop.AwaitLog("stream closed"));
  shop.Steer("set-tools", {{"news", {{"readOnlyHint", true}}}});
  set_hidden(false);
  EXPECT_EQ(visitor.AwaitTools({"news"}), ToolNames{"news"});
}

TEST(McpPackOptions, AnotherOriginIsNeverAskedAndFailingPacksLeaveTheOthers) {
  const OriginServer origin;
  const OriginServer other;
  const BridgeEdge edge("nginx", origin.url());
  const auto page_with = [&](const std::string& mcp_url) {
    return fmt::format(
        "<script>warnings = []; console.warn = (text) => warnings.push(text)</script>"
        R"(<script type="module" src="/.webmcp/bridge.js" )"
        R"(data-packs="missing,../bridge,mcp-server-client,c2pa" data-mcp-url="{}"></script>)",
        mcp_url);
  };
  origin.Serve("direct.html", page_with(other.url() + "/mcp"));
  origin.Serve("redirected.html", page_with("/moved"));
  origin.Serve("moved", "", {{"status", 307}, {"headers", {{"location", other.url() + "/mcp"}}}});

  BridgeVisitor visitor({edge.url(), other.url()});
  const ToolNames tools = {"inspect_image_c2pa", "scan_images_c2pa"};
  for (const char* path : {"/direct.html", "/redirected.html"}) {
    visitor.Open(path);
    EXPECT_TRUE(visitor.Await("window.warnings?.length === 3")) << visitor.Run("warnings");
    EXPECT_EQ(visitor.AwaitTools(tools), tools);
  }
  EXPECT_EQ(httplib::Client(other.url()).Get("/mcp/test/log")->body, "");
}

}  // namespace
}  // namespace toolsweep
