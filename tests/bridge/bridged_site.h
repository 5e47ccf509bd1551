#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

#include "support/json.h"
#include "support/process.h"
#include "tests/testing/temp_repo.h"
#include "worker/browser/page.h"

namespace toolsweep {

/// origin/server.js on a free port, with a folder of its own.
class OriginServer {
 public:
  OriginServer();

  const std::string& url() const { return url_; }
  const fs::path& folder() const { return files_.root(); }

  /// server.js says what `options` may hold.
  void Serve(const std::string& name, std::string_view body, const Json& options = {}) const;

 private:
  TempRepo files_;
  std::optional<Child> process_;
  std::string url_;
};

/// `toolsweep bridge`, and real nginx or workerd running on what it wrote, as that is.
class BridgeEdge {
 public:
  /// `program` is "nginx" or "workerd". `repository` is where the command runs, if not in an empty
  /// folder.
  BridgeEdge(const std::string& program, const std::string& origin,
             std::vector<std::string> options = {}, const fs::path& repository = {});

  const std::string& url() const { return url_; }
  const fs::path& out() const { return out_.path(); }

  /// Runs the command again, and gives its JSON.
  Json Write() const;
  const Json& written() const { return written_; }

 private:
  TempDir out_;
  std::string url_;
  fs::path repository_;
  std::vector<std::string> arguments_;
  Json written_;
  std::optional<Child> process_;
};

/// A tab of a Chromium with native WebMCP that can reach these origins only.
class BridgeVisitor {
 public:
  explicit BridgeVisitor(const std::vector<std::string>& origins);

  void Open(const std::string& path) { page_.Navigate(home_ + path); }
  BrowserPage& page() { return page_; }

  /// The names of the page's tools, once they are `expected` or patience has run out.
  std::vector<std::string> AwaitTools(const std::vector<std::string>& expected);
  Json Call(const std::string& tool, const Json& input = Json::object());

  /// In the page's own world, awaited.
  Json Run(const std::string& expression);
  /// False if the expression never becomes true.
  bool Await(const std::string& expression);

  /// What the page's Content-Security-Policy has blocked, by directive.
  Json Violations();

 private:
  std::string home_;
  BrowserPage page_;
};

/// Runs once behind each edge.
class BehindEachEdge : public testing::TestWithParam<std::string> {
 public:
  static auto Edges() { return testing::Values("nginx", "workerd"); }
  static std::string Name(const testing::TestParamInfo<std::string>& info) { return info.param; }
};

/// Allows no script but by this nonce, as strictly as sites do.
inline constexpr const char* kNoncePolicy =
    "default-src 'self'; script-src 'nonce-r4nd+0m/=='; object-src 'none'; base-uri 'none'";

}  // namespace toolsweep
