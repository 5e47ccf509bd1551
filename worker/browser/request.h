#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "support/json_fwd.h"

namespace toolsweep {

/// The method of a Request that stands for one message on a WebSocket.
inline constexpr std::string_view kSocketMethod = "WS";

struct Request {
  std::string id;
  std::string loader;  ///< The document that made it.
  std::string method;
  std::string url;
  std::string body;
  std::string type;  ///< "Document", "Fetch", "Script" and so on.
  int status = 0;    ///< 0 until an answer comes.
  std::string error;
  bool from_service_worker = false;
  std::string authorization;  ///< A secret, which no result may hold.

  std::chrono::steady_clock::time_point last_event;

  /// From the protocol's Network.Request.
  static Request From(const Json& request);

  /// Anything but GET, HEAD, OPTIONS, a search, a GraphQL query, the renewal of a login, and what
  /// keeps a socket open.
  bool IsWrite() const;

  /// A GET whose address says that it changes something, such as /notes/7/delete.
  bool IsActionLink() const;

  /// It goes to a service that counts visits or collects errors, or to a development server.
  bool IsTelemetry() const;

  bool IsMessage() const { return method == kSocketMethod; }
  bool Succeeded() const { return status >= 200 && status < 400; }
  bool IsFetch() const { return type == "Fetch" || type == "XHR"; }
  bool CarriesData() const { return type == "Document" || IsFetch(); }

  /// Whether its address or body holds `word`, which is in lower case.
  bool Carries(std::string_view word) const;

  bool SameAs(const Request& other) const {
    return method == other.method && url == other.url && body == other.body;
  }

  /// Equal for two requests that differ only in timestamps and random ids.
  std::string Likeness() const;

  /// "POST /api/tickets".
  std::string Summary() const;
};

}  // namespace toolsweep
