#include "tests/testing/test_site.h"

#include <httplib.h>

#include "support/embedded.h"

namespace toolsweep {

TestSite::TestSite() : server_(std::make_unique<httplib::Server>()) {
  for (const Template& file : Templates()) {
    Answer("GET /" + std::string(file.name),
           {.body = std::string(file.text), .type = "text/javascript"});
  }
  const auto handle = [this](const httplib::Request& request, httplib::Response& response) {
    const SiteResponse answer = Respond(request.method + " " + request.path,
                                        {request.body, request.get_header_value("Cookie"),
                                         request.get_header_value("Authorization")});
    response.status = answer.status;
    response.set_content(answer.body, answer.type);
    for (const auto& header : answer.headers) response.set_header(header.first, header.second);
  };
  server_->Get(".*", handle).Post(".*", handle).Put(".*", handle).Delete(".*", handle);
  // An idle connection would hold up the server's end.
  server_->set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_tcp_nodelay(true);

  origin_ = "http://127.0.0.1:" + std::to_string(server_->bind_to_any_port("127.0.0.1"));
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  // Until it runs, it cannot be stopped.
  while (!server_->is_running()) std::this_thread::yield();
}

TestSite::~TestSite() {
  server_->stop();
  thread_.join();
}

void TestSite::On(const std::string& route, Handler handler) {
  const std::lock_guard lock(mutex_);
  handlers_[route] = std::move(handler);
}

void TestSite::Answer(const std::string& route, const SiteResponse& response) {
  On(route, [response](const SiteRequest&) { return response; });
}

void TestSite::ServePage(const std::string& path, const std::string& html) {
  Answer("GET " + path, HtmlResponse(html));
}

std::vector<std::string> TestSite::Received(const std::string& route) const {
  const std::lock_guard lock(mutex_);
  const auto found = received_.find(route);
  return found == received_.end() ? std::vector<std::string>() : found->second;
}

SiteResponse TestSite::Respond(const std::string& route, const SiteRequest& request) {
  const std::lock_guard lock(mutex_);
  received_[route].push_back(request.body);
  const auto handler = handlers_.find(route);
  return handler == handlers_.end() ? HtmlResponse("Not found", 404) : handler->second(request);
}

SiteResponse HtmlResponse(const std::string& html, int status) {
  return {
      .body = "<!doctype html><body>" + html, .status = status, .type = "text/html; charset=utf-8"};
}

SiteResponse RedirectTo(const std::string& path) {
  return {.status = 303, .headers = {{"Location", path}}};
}

}  // namespace toolsweep
