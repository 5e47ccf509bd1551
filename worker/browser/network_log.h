#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

struct Request {
  std::string id;
  std::string loader;  ///< The document that made it.
  std::string method;
  std::string url;
  std::string body;
  std::string type;  ///< "Document", "Fetch", "Script" and so on.
  int status = 0;    ///< 0 until an answer comes.
  std::string error;

  std::chrono::steady_clock::time_point last_event;

  /// From the protocol's Network.Request.
  static Request From(const Json& request);

  /// Anything but GET, HEAD, OPTIONS and a GraphQL query.
  bool IsWrite() const;
  bool Succeeded() const { return status >= 200 && status < 400; }
  bool CarriesData() const { return type == "Document" || type == "Fetch" || type == "XHR"; }

  /// "POST /api/tickets".
  std::string Summary() const;
};

/// A page's requests as the browser reports them, in the order in which they began. Each hop of a
/// redirect is a request of its own.
class NetworkLog {
 public:
  void Record(const std::string& event, const Json& params);

  /// The requests of earlier documents will never be reported on again.
  void OnNewDocument(const std::string& loader);

  const std::vector<Request>& requests() const { return requests_; }
  std::vector<Request> Since(std::size_t count) const;

  /// Whether one of the first `count` requests is still worth waiting for. Streams and long polls
  /// are not.
  bool IsBusy(std::size_t count) const;

  void Clear();

 private:
  std::vector<Request> requests_;
  std::unordered_map<std::string, std::size_t> open_;
};

}  // namespace toolsweep
