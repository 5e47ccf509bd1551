#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/json_fwd.h"
#include "worker/browser/request.h"

namespace toolsweep {

/// A page's requests as the browser reports them, in the order in which they began. Each hop of a
/// redirect is a request of its own.
class NetworkLog {
 public:
  void Record(const std::string& event, const Json& params);

  /// For what the browser does not report. It has ended already.
  void Add(Request request) { requests_.push_back(std::move(request)); }

  /// The requests of earlier documents will never be reported on again.
  void OnNewDocument(const std::string& loader);

  const std::vector<Request>& requests() const { return requests_; }
  std::vector<Request> Since(std::size_t count) const;

  /// Grows whenever a request begins or ends.
  std::size_t activity() const { return activity_; }

  /// Whether one of the first `count` requests is still worth waiting for. Streams and long polls
  /// are not.
  bool IsBusy(std::size_t count);

  void Clear();

 private:
  std::vector<Request> requests_;
  std::unordered_map<std::string, std::size_t> open_;
  std::size_t activity_ = 0;
  /// By Request::Summary, how many were waited for in vain. It is kept from page to page.
  std::map<std::string, int> unanswered_;
  std::vector<std::string> given_up_;
};

}  // namespace toolsweep
