#include "worker/browser/network_log.h"

#include <algorithm>

#include "support/json.h"
#include "support/text.h"
#include "support/url.h"

namespace toolsweep {
namespace {

using std::chrono::seconds;

/// One read without an answer may have been a slow one. A second at that address is a long poll.
constexpr int kUnansweredToBeALongPoll = 2;

/// How long after its last sign of life a request is taken for one that will stay open.
seconds PatienceFor(const Request& request) {
  if (request.type == "EventSource" || request.type == "Media") return seconds{0};
  // A development server compiles on demand.
  if (request.type == "Document" || request.type == "Script") return seconds{60};
  if (request.status != 0) return seconds{1};
  if (request.IsWrite()) return seconds{30};
  return Contains(request.url, "transport=polling") ? seconds{1} : seconds{15};
}

}  // namespace

void NetworkLog::Record(const std::string& event, const Json& params) {
  const std::string id = StringAt(params, "requestId");
  const auto now = std::chrono::steady_clock::now();
  const bool begins = event == "Network.requestWillBeSent";

  if (const auto open = open_.find(id); open != open_.end()) {
    Request& request = requests_[open->second];
    request.last_event = now;
    const Json& response = Member(params, begins ? "redirectResponse" : "response");
    if (Member(response, "status").is_number()) request.status = Member(response, "status");
    request.from_service_worker |= IsTrue(response, "fromServiceWorker");
    if (event == "Network.loadingFailed") request.error = StringAt(params, "errorText");
    if (begins || event == "Network.loadingFailed" || event == "Network.loadingFinished") {
      open_.erase(open);
      ++activity_;
    }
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
  ++activity_;
}

void NetworkLog::OnNewDocument(const std::string& loader) {
  std::erase_if(open_, [&](const auto& entry) { return requests_[entry.second].loader != loader; });
  given_up_.clear();
  ++activity_;
}

std::vector<Request> NetworkLog::Since(std::size_t count) const {
  const auto first = static_cast<std::ptrdiff_t>(std::min(count, requests_.size()));
  return {requests_.begin() + first, requests_.end()};
}

bool NetworkLog::IsBusy(std::size_t count) {
  const auto now = std::chrono::steady_clock::now();
  for (const auto& [id, position] : open_) {
    const Request& request = requests_[position];
    if (position >= count || std::ranges::count(given_up_, id) > 0) continue;
    const bool may_be_poll = request.status == 0 && request.method == "GET" && request.IsFetch();
    if (may_be_poll && unanswered_[request.Summary()] >= kUnansweredToBeALongPoll) continue;
    if (now - request.last_event < PatienceFor(request)) return true;
    given_up_.push_back(id);
    if (may_be_poll) ++unanswered_[request.Summary()];
  }
  return false;
}

void NetworkLog::Clear() {
  requests_.clear();
  open_.clear();
}

}  // namespace toolsweep
