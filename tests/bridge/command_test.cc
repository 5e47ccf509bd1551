#include <gmock/gmock.h>

#include "support/json.h"
#include "support/text.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class BridgeCommand : public testing::Test {
 protected:
  CommandResult Bridge(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"bridge", "--out", folder_.root() / "the edge@OUT@"});
    return Toolsweep(folder_.root(), std::move(options));
  }
  static std::string Out(const std::string& name) { return "the edge@OUT@/" + name; }

  TempRepo folder_;
};

TEST_F(BridgeCommand, NeedsNoManifestMakesNoneAndShipsTheLicences) {
  const CommandResult result = Bridge();
  ASSERT_TRUE(result.ok()) << result.err;
  EXPECT_THAT(result.out, HasSubstr("with the packs c2pa, mcp-server-client."));
  EXPECT_FALSE(folder_.Has(".webmcpify"));
  EXPECT_FALSE(folder_.Has(Out(".webmcp/packs/manifest.js")));
  EXPECT_THAT(folder_.Read(Out(".webmcp/c2pa/reader.LICENSES.txt")), HasSubstr("c2pa-wasm"));
  EXPECT_THAT(folder_.Read(Out(".webmcp/packs/mcp-server-client.LICENSES.txt")),
              HasSubstr("@modelcontextprotocol/client"));
  EXPECT_THAT(folder_.Read(Out("nginx/server.conf")),
              HasSubstr(fmt::format("root \"{}/the edge@OUT@\";", folder_.root().string())));
}

TEST_F(BridgeCommand, WritingAgainKeepsEditsAndRemovesThePacksThatAreGone) {
  ASSERT_TRUE(Bridge().ok());
  const fs::path loader = folder_.root() / Out(".webmcp/bridge.js");
  const fs::file_time_type long_ago = fs::last_write_time(loader) - std::chrono::hours(1);
  fs::last_write_time(loader, long_ago);
  const std::string edited = folder_.Read(Out("nginx/nginx.conf")) + "# Mine\n";
  folder_.Write(Out("nginx/nginx.conf"), edited);
  folder_.Write(Out("nginx/http.conf"),
                ReplaceAll(folder_.Read(Out("nginx/http.conf")), "\n", "\r\n"));

  EXPECT_THAT(Bridge({"--packs", " MCP-Server-Client "}).out, Not(HasSubstr("your edits")));
  EXPECT_FALSE(folder_.Has(Out(".webmcp/c2pa/c2pa.wasm")));
  EXPECT_THAT(folder_.Read(Out("nginx/http.conf")), HasSubstr(R"(data-packs="mcp-server-client")"));
  EXPECT_TRUE(fs::last_write_time(loader) == long_ago);

  EXPECT_THAT(Bridge({"--address", "9001"}).out, HasSubstr("nginx/nginx.conf has your edits"));
  EXPECT_EQ(folder_.Read(Out("nginx/nginx.conf")), edited);
  EXPECT_THAT(folder_.Read(Out("nginx/nginx.conf.new")), HasSubstr("listen 127.0.0.1:9001;"));
}

TEST_F(BridgeCommand, OnlyTheCertificatesOfATrustListArePublished) {
  folder_.Write("both.pem",
                "\xEF\xBB\xBF# Ours\r\n-----BEGIN PRIVATE KEY-----\r\nc2VjcmV0\r\n-----END PRIVATE "
                "KEY-----\r\n"
                "-----BEGIN CERTIFICATE-----\r\ncHVi\r\nbGlj\r\n-----END CERTIFICATE-----\r\n");
  ASSERT_TRUE(Bridge({"--trust-list", folder_.root() / "both.pem"}).ok());
  const std::string reader = folder_.Read(Out(".webmcp/c2pa/reader.js"));
  EXPECT_TRUE(Contains(reader, R"(-----BEGIN CERTIFICATE-----\ncHVi\nbGlj\n-----END)"));
  EXPECT_FALSE(Contains(reader, "c2VjcmV0"));
}

TEST_F(BridgeCommand, BadInputIsRefusedBeforeAnythingIsWritten) {
  folder_.Write("notes.txt", "No certificate");
  const std::vector<std::array<std::string, 3>> cases = {
      {"--packs", "c2pa,search", "no pack named \"search\""},
      {"--packs", "manifest", "Run `toolsweep inventory`"},
      {"--mcp-url", "https://other.test/mcp", "the site's own origin"},
      {"--mcp-url", "//other.test/mcp", "the site's own origin"},
      {"--mcp-url", "/mcp\"><script>", "percent-encoded"},
      {"--mcp-url", "/$http_cookie", "percent-encoded"},
      {"--origin", "shop.test", "with no path"},
      {"--origin", "http://localhost:8788", "to itself"},
      {"--address", "80; root /", "takes a port"},
      {"--address", "70000", "takes a port"},
      {"--origin-trial", "a\"b", "base64"},
      {"--trust-list", folder_.root() / "notes.txt", "holds no certificate"},
      {"--trust-list", folder_.root() / "missing.pem", "missing.pem"},
      {"--app", "web", "needs a manifest"}};
  for (const auto& [option, value, message] : cases) {
    const CommandResult result = Bridge({option, value});
    EXPECT_EQ(result.status, 2) << value;
    EXPECT_THAT(result.err, HasSubstr(message)) << value;
  }
  EXPECT_FALSE(folder_.Has(Out("")));
  for (const char* out : {"notes.txt", "$edge"})
    EXPECT_EQ(Toolsweep(folder_.root(), {"bridge", "--out", folder_.root() / out}).status, 2);
}

}  // namespace
}  // namespace toolsweep
