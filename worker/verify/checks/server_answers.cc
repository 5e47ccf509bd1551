#include "worker/verify/checks/server_answers.h"

namespace toolsweep {

ServerAnswers::ServerAnswers(BrowserPage& page, const std::vector<Request>& requests) {
  for (auto request = requests.rbegin(); request != requests.rend(); ++request) {
    if (!request->CarriesData() || request->IsWrite() || !request->Succeeded()) continue;
    const auto [entry, is_latest] = bodies_.try_emplace(request->url + request->body);
    if (is_latest && !request->from_service_worker) entry->second = page.ResponseBody(*request);
  }
}

bool ServerAnswers::AreRestored(const ServerAnswers& changed, const ServerAnswers& now) const {
  bool any = false;
  for (const auto& [read, body] : changed.bodies_) {
    const auto before = bodies_.find(read);
    if (before == bodies_.end() || before->second.empty()) return false;
    if (before->second == body) continue;
    const auto again = now.bodies_.find(read);
    if (again == now.bodies_.end() || again->second != before->second) return false;
    any = true;
  }
  return any;
}

}  // namespace toolsweep
