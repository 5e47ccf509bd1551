#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace httplib {
class Server;
}

namespace toolsweep {

struct SiteRequest {
  std::string body;
  std::string cookie;
  std::string authorization;
};

struct SiteResponse {
  std::string body;
  int status = 200;
  std::string type = "application/json";
  std::map<std::string, std::string> headers;
};

/// A real web server on a free loopback port. It serves the runtime under /runtime/.
class TestSite {
 public:
  /// Handlers run one at a time, on the server's threads.
  using Handler = std::function<SiteResponse(const SiteRequest&)>;

  TestSite();
  ~TestSite();

  const std::string& origin() const { return origin_; }

  /// `route` is a method and a path, such as "POST /api/notes". Replaces an earlier handler.
  void On(const std::string& route, Handler handler);
  void Answer(const std::string& route, const SiteResponse& response);
  void ServePage(const std::string& path, const std::string& html);

  /// The bodies of the requests that have arrived for `route`.
  std::vector<std::string> Received(const std::string& route) const;

 private:
  SiteResponse Respond(const std::string& route, const SiteRequest& request);

  std::unique_ptr<httplib::Server> server_;
  std::string origin_;
  std::thread thread_;
  mutable std::mutex mutex_;  // Guards the two maps.
  std::map<std::string, Handler> handlers_;
  std::map<std::string, std::vector<std::string>> received_;
};

SiteResponse HtmlResponse(const std::string& html, int status = 200);
SiteResponse RedirectTo(const std::string& path);

}  // namespace toolsweep
