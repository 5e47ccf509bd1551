#include "coordinator/phases/verify/app_server.h"

#include <httplib.h>
#include <re2/re2.h>

#include <thread>

#include "coordinator/phases/verify/app_log.h"
#include "shards/manifest.h"
#include "shards/secrets.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kTimeToStart{180};
constexpr std::chrono::seconds kTimeForAnswer{2};

/// One command often starts an API too, which may be ready later than the pages.
constexpr std::chrono::seconds kTimeForBackEnds{15};

/// True if a server is there, even one that is still busy compiling its first page.
bool Answers(const std::string& base_url) {
  static const RE2 origin_and_path(R"((https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)(/.*)?)");
  std::string origin;
  std::string path;
  if (!RE2::FullMatch(base_url, origin_and_path, &origin, &path)) {
    throw Error("its baseUrl, \"{}\", is not an http or https address", base_url);
  }
  httplib::Client client(origin);
  // Nothing is sent or trusted here, and the browser judges the certificate later.
  client.enable_server_certificate_verification(false);
  client.set_connection_timeout(2);
  client.set_read_timeout(kTimeForAnswer);
  const auto asked = std::chrono::steady_clock::now();
  const httplib::Result result = client.Get(path.empty() ? "/" : path, {{"Accept", "text/html"}});
  // A forwarded port with nothing behind it hangs up at once. A server that holds the request is at
  // work, and asking it again and again would only keep it from finishing.
  return result || (result.error() == httplib::Error::Read &&
                    std::chrono::steady_clock::now() - asked >= kTimeForAnswer);
}

void RequireSecureContext(const std::string& base_url) {
  const std::optional<Url> url = Url::Parse(base_url);
  if (!url || url->scheme == "https" || IsLoopback(*url)) return;
  throw InsecureContext("{} is not a secure context, so it has no WebMCP. Use https or localhost",
                        base_url);
}

}  // namespace

std::vector<std::string> OriginsOf(const Json& app) {
  std::vector<std::string> origins = StringsAt(app, "backendOrigins");
  if (!StringAt(app, "baseUrl").empty()) origins.insert(origins.begin(), StringAt(app, "baseUrl"));
  return origins;
}

bool IsLoopback(const Url& url) {
  static const RE2 loopback(R"((.*\.)?localhost|127(\.\d+){3}|\[::1\])");
  return RE2::FullMatch(url.host, loopback);
}

class AppServer::StaticSite {
 public:
  explicit StaticSite(const fs::path& folder) {
    server_.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& reply) {
      // The site may be the whole repository, with .git and .env in it.
      if (!Contains(request.path, "/.")) return httplib::Server::HandlerResponse::Unhandled;
      reply.status = 404;
      return httplib::Server::HandlerResponse::Handled;
    });
    server_.set_mount_point("/", folder);
    server_.set_keep_alive_max_count(1);
    port_ = server_.bind_to_any_port("127.0.0.1");
    if (port_ < 0) throw Error("no port on 127.0.0.1 is free to serve it");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    // Stopping a server that is not running yet would have no effect.
    while (!server_.is_running()) std::this_thread::yield();
  }

  ~StaticSite() {
    server_.stop();
    thread_.join();
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", port_); }

 private:
  httplib::Server server_;
  int port_ = -1;
  std::thread thread_;
};

AppServer::AppServer(const fs::path& root, const Json& app, const fs::path& log)
    : base_url_(StringAt(app, "baseUrl")) {
  RememberSecretsOf(app);
  RequireSecureContext(base_url_);
  const fs::path folder = PathInside(root, RootOf(app));
  const bool has_command = !StringAt(app, "startCommand").empty();
  if (base_url_.empty()) {
    if (has_command || StringAt(app, "stack") != "static-html") {
      throw Error("it has no baseUrl. Set that in the manifest");
    }
    site_ = std::make_unique<StaticSite>(folder);
    base_url_ = site_->url();
  } else if (!Answers(base_url_)) {
    if (!has_command) {
      throw Error("nothing answers at {}, and it has no startCommand. Start it, or set that",
                  base_url_);
    }
    Start(folder, app, log);
    AwaitBackEnds(app);
  }
}

AppServer::~AppServer() = default;

std::string AppServer::LastOutput() const {
  if (!process_) return "";
  return Shorten(OneLine(LastLines(log_->Text(), 8)), 800);
}

void AppServer::Start(const fs::path& folder, const Json& app, const fs::path& log) {
  log_ = std::make_unique<AppLog>(log, app);
  const std::string line = StringAt(app, "startCommand");
  Command command = ShellCommand(line, folder);
  command.environment = {{"BROWSER", "none"}, {"NO_COLOR", "1"}};
  // Some development servers exit when their input ends, so theirs stays open.
  command.descriptors = {{0, input_.read.get()}, {1, log_->descriptor()}, {2, log_->descriptor()}};
  process_ = std::make_unique<Child>(command);

  const auto deadline = std::chrono::steady_clock::now() + kTimeToStart;
  while (!Answers(base_url_)) {
    ThrowIfInterrupted();
    // A command that succeeds may have left the server running in the background.
    const int status = process_->Wait().value_or(0);
    if (status == 0 && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(kInterruptPoll);
      continue;
    }
    const std::string cause =
        status != 0 ? fmt::format("exited with status {}", status)
                    : fmt::format("did not answer at {} in {} s", base_url_, kTimeToStart.count());
    const std::string printed = LastOutput();
    throw Error("`{}` {}. It last printed: {}", line, cause, printed.empty() ? "nothing" : printed);
  }
}

void AppServer::AwaitBackEnds(const Json& app) const {
  const auto deadline = std::chrono::steady_clock::now() + kTimeForBackEnds;
  for (const std::string& origin : StringsAt(app, "backendOrigins")) {
    const std::optional<Url> url = Url::Parse(origin);
    while (url && IsLoopback(*url) && !Answers(url->Origin()) &&
           std::chrono::steady_clock::now() < deadline) {
      ThrowIfInterrupted();
      std::this_thread::sleep_for(kInterruptPoll);
    }
  }
}

}  // namespace toolsweep
