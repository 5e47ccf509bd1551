#include "worker/browser/network_log.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/json.h"
#include "support/search_address.h"
#include "worker/browser/url.h"

namespace toolsweep {
namespace {

using std::chrono::seconds;

bool IsGraphQlQuery(const std::string& body) {
  static const RE2 query(R"((?s)^\s*((query|fragment)\b.*)?\{)");
  static const RE2 mutation(R"(\bmutation\b)");
  const auto reads = [](const Json& operation) {
    const std::string text = StringAt(operation, "query");
    return RE2::PartialMatch(text, query) && !RE2::PartialMatch(text, mutation);
  };
  const Json parsed = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (!parsed.is_array()) return reads(parsed);
  return !parsed.empty() && std::all_of(parsed.begin(), parsed.end(), reads);
}

/// How long after its last sign of life a request is taken for one that will stay open.
seconds PatienceFor(const Request& request) {
  if (request.type == "EventSource" || request.type == "Media") return seconds{0};
  // A development server compiles on demand.
  if (request.type == "Document" || request.type == "Script") return seconds{60};
  if (request.status != 0) return seconds{1};
  return request.IsWrite() ? seconds{20} : seconds{10};
}

}  // namespace

Request Request::From(const Json& request) {
  return {.method = StringAt(request, "method"),
          .url = StringAt(request, "url"),
          .body = StringAt(request, "postData")};
}

bool Request::IsWrite() const {
  if (method == "POST" && IsSearchAddress(url)) return false;
  return method != "GET" && method != "HEAD" && method != "OPTIONS" && !IsGraphQlQuery(body);
}

std::string Request::Summary() const { return method + " " + PlaceOf(url); }

void NetworkLog::Record(const std::string& event, const Json& params) {
  const std::string id = StringAt(params, "requestId");
  const auto now = std::chrono::steady_clock::now();
  const bool begins = event == "Network.requestWillBeSent";

  if (const auto open = open_.find(id); open != open_.end()) {
    Request& request = requests_[open->second];
    request.last_event = now;
    const Json& status = Member(Member(params, begins ? "redirectResponse" : "response"), "status");
    if (status.is_number()) request.status = status;
    if (event == "Network.loadingFailed") request.error = StringAt(params, "errorText");
    if (begins || event == "Network.loadingFailed" || event == "Network.loadingFinished")
      open_.erase(open);
  }
  if (!begins) return;

  Request request = Request::From(Member(params, "request"));
  request.id = id;
  request.loader = StringAt(params, "loaderId");
  request.type = StringAt(params, "type");
  request.last_event = now;
  // A worker's script has no loader, and its end is reported to the worker.
  if (!Url::Parse(request.url) || request.loader.empty()) return;
  open_[id] = requests_.size();
  requests_.push_back(std::move(request));
}

void NetworkLog::OnNewDocument(const std::string& loader) {
  std::erase_if(open_, [&](const auto& entry) { return requests_[entry.second].loader != loader; });
}

std::vector<Request> NetworkLog::Since(std::size_t count) const {
  return {requests_.begin() + std::min(count, requests_.size()), requests_.end()};
}

bool NetworkLog::IsBusy(std::size_t count) const {
  const auto now = std::chrono::steady_clock::now();
  return std::any_of(open_.begin(), open_.end(), [&](const auto& entry) {
    const Request& request = requests_[entry.second];
    return entry.second < count && now - request.last_event < PatienceFor(request);
  });
}

void NetworkLog::Clear() {
  requests_.clear();
  open_.clear();
}

}  // namespace toolsweep
