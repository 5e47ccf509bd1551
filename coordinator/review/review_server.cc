#include "coordinator/review/review_server.h"

#include <httplib.h>

#include <charconv>
#include <thread>

#include "coordinator/phases/audit/html_page.h"
#include "coordinator/phases/audit/report.h"
#include "coordinator/phases/audit/tool_facts.h"
#include "coordinator/review/page_data.h"
#include "proto/crypto.h"
#include "support/embedded.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/paths.h"

namespace toolsweep {
namespace {

constexpr std::size_t kPageTokenBytes = 16;
constexpr std::size_t kMaxDecisionBytes = std::size_t{16} << 20;

// Trusted types make the browser refuse to read any string as markup or code.
constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

struct HttpAnswer {
  int status = 200;
  std::string type;
  std::string body;
  std::string policy = kPagePolicy;
};

HttpAnswer JsonAnswer(const Json& value) { return {200, "application/json", CompactJson(value)}; }

HttpAnswer Refusal(int status, std::string_view why) {
  return {status, "text/plain; charset=utf-8", std::string(why)};
}

HttpAnswer PageFile(std::string_view name) {
  static const std::map<std::string_view, std::string> types = {
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"}};
  const std::string wanted = fmt::format("review/{}", name.empty() ? "index.html" : name);
  const auto type = types.find(Extension(wanted));
  for (const Template& file : Templates()) {
    if (file.name == wanted && type != types.end())
      return {200, type->second, std::string(file.text)};
  }
  return Refusal(404, "there is no such page");
}

void SendAnswer(HttpAnswer answer, httplib::Response& response) {
  response.status = answer.status;
  response.set_header("Content-Security-Policy", answer.policy);
  // The library compresses any other body, which takes seconds for a long list.
  const auto body = std::make_shared<std::string>(std::move(answer.body));
  response.set_content_provider(
      body->size(), answer.type,
      [body](std::size_t from, std::size_t count, httplib::DataSink& sink) {
        return sink.write(body->data() + from, count);
      });
}

}  // namespace

class ReviewServer::Site {
 public:
  explicit Site(const ReviewOptions& options)
      : root_(options.root), desk_(root_), inspector_(root_, options.program, options.explain) {
    Configure();
    port_ = options.port == 0 ? http_.bind_to_any_port("127.0.0.1")
                              : (http_.bind_to_port("127.0.0.1", options.port) ? options.port : -1);
    if (port_ < 0)
      throw Error("cannot listen on 127.0.0.1:{}. Choose another --port, or none", options.port);
    thread_ = std::thread([this] { http_.listen_after_bind(); });
    // Before that, stop() does nothing.
    while (!http_.is_running()) std::this_thread::yield();
  }

  ~Site() {
    http_.stop();
    thread_.join();
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}{}", port_, base_); }

 private:
  void Configure() {
    // The library's default lets a second program listen on the same port.
    http_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    // With one request for each connection, the unread body of a refused one is never taken for
    // the next.
    http_.set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_tcp_nodelay(true);
    http_.set_payload_max_length(kMaxDecisionBytes);
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Cross-Origin-Opener-Policy", "same-origin"},
                               {"Cross-Origin-Resource-Policy", "same-origin"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& to) {
      // Parts of an answer are never needed, and the library does not check their bounds.
      const_cast<httplib::Request&>(request).ranges.clear();
      const std::string_view objection = ObjectionTo(request);
      if (objection.empty()) return httplib::Server::HandlerResponse::Unhandled;
      SendAnswer(Refusal(403, objection), to);
      return httplib::Server::HandlerResponse::Handled;
    });
    const auto handler = [this](const httplib::Request& request, httplib::Response& response) {
      SendAnswer(Answer(request), response);
    };
    http_.Get(".*", handler).Post(".*", handler);
  }

  /// Empty if there is none.
  std::string_view ObjectionTo(const httplib::Request& request) const {
    // Any port will do, as a tunnel may change it. Another name may be a site that points here.
    const std::string host = request.get_header_value("Host");
    const std::string name = host.substr(0, host.rfind(':'));
    if (name != "127.0.0.1" && name != "localhost")
      return "this page answers only at 127.0.0.1 and localhost";
    const bool only_reads = request.method == "GET" || request.method == "HEAD";
    if ((request.has_header("Origin") || !only_reads) &&
        request.get_header_value("Origin") != "http://" + host) {
      return "this request does not come from the review page";
    }
    if (!SameSecret(request.path.substr(0, base_.size()), base_)) {
      return "the token is missing or out of date. Open the whole address that `toolsweep review` "
             "printed";
    }
    return "";
  }

  HttpAnswer Answer(const httplib::Request& request) {
    const std::string path = request.path.substr(base_.size());
    try {
      if (request.method != "POST") return Read(path, request);
      if (path != "api/decisions") return Refusal(404, "there is no such page");
      return JsonAnswer(desk_.Decide(ParseJson(request.body, "the request")));
    } catch (const StateLocked&) {
      return Refusal(409, "another toolsweep command is at work here. Decide when it has ended");
    } catch (const Interrupted&) {
      return Refusal(503, "`toolsweep review` is stopping");
    } catch (const InputError& error) {
      return Refusal(400, error.what());
    } catch (const std::exception& error) {
      return Refusal(500, error.what());
    }
  }

  HttpAnswer Read(const std::string& path, const httplib::Request& request) {
    if (path == "api/news") {
      const std::string text = request.get_param_value("since");
      std::uint64_t since = 0;
      std::from_chars(text.data(), text.data() + text.size(), since);
      return JsonAnswer(desk_.News(since));
    }
    const std::shared_ptr<const Edition> edition = desk_.edition();
    if (path == "report.html") {
      return {200, "text/html; charset=utf-8", RenderHtmlReport(edition->manifest, root_),
              fmt::format("{}; frame-ancestors 'none'", kHtmlReportPolicy)};
    }
    if (!path.starts_with("api/")) return PageFile(path);

    const std::string id = request.get_param_value("id");
    const Edition::Row& row = edition->RowNamed(id);
    if (path == "api/tool") {
      Json detail = row.shown;
      detail.update(DetailOf(edition->manifest, *row.tool));
      return JsonAnswer(detail);
    }
    if (path == "api/chain") return JsonAnswer(inspector_.Chain(*edition, id));
    if (path == "api/patch")
      return JsonAnswer(inspector_.Patch(*edition, id, request.has_param("fillOnly")));
    if (path == "api/screenshot") {
      if (std::optional<Screenshot> picture = ReadScreenshot(root_, *row.tool))
        return {200, picture->type, std::move(picture->bytes)};
    }
    return Refusal(404, "there is no such page");
  }

  const fs::path root_;
  const std::string base_ = fmt::format("/{}/", RandomHex(kPageTokenBytes));
  Desk desk_;
  Inspector inspector_;
  httplib::Server http_;
  int port_ = 0;
  std::thread thread_;
};

ReviewServer::ReviewServer(const ReviewOptions& options) : site_(std::make_unique<Site>(options)) {}

ReviewServer::~ReviewServer() = default;

std::string ReviewServer::url() const { return site_->url(); }

}  // namespace toolsweep
