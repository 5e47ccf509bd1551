#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "support/error.h"
#include "support/files.h"
#include "support/json.h"

namespace toolsweep {

using Millis = std::chrono::milliseconds;

/// The browser or a tab has crashed or stopped answering, and must be started again.
class BrowserLost : public Error {
 public:
  using Error::Error;
};

/// The browser is well but could not do this, as when a page navigates away under a script.
class PageError : public Error {
 public:
  using Error::Error;
};

/// One connection to the DevTools protocol: NUL-terminated JSON over a socket. It has no thread,
/// so events reach their listeners only while a call or a wait is under way.
class DevTools {
 public:
  /// May Send, but must not Call or wait.
  using Listener = std::function<void(const std::string& event, const Json& params)>;

  static constexpr Millis kCallLimit{30000};

  explicit DevTools(Fd socket) : socket_(std::move(socket)) {}

  /// `session` is empty for the browser itself. Throws a PageError if the call is refused, and
  /// BrowserLost if no answer comes within `limit`.
  Json Call(const std::string& session, std::string_view method,
            const Json& params = Json::object(), Millis limit = kCallLimit);

  /// The two halves of Call, with other calls allowed between them. An answer is kept until it is
  /// taken or forgotten.
  int Start(const std::string& session, std::string_view method, const Json& params);
  bool IsAnswered(int call) const { return !calls_.at(call).answer.is_null(); }
  Json Finish(int call, Millis limit = kCallLimit);
  void Forget(int call) { calls_.erase(call); }

  /// Does not wait, and ignores the answer.
  void Send(const std::string& session, std::string_view method,
            const Json& params = Json::object());

  /// Handles events until `done`. False if `limit` passes first.
  bool WaitUntil(const std::function<bool()>& done, Millis limit);

  void Listen(const std::string& session, Listener listener);
  void StopListening(const std::string& session) { listeners_.erase(session); }

  /// Hangs up, at which the browser ends.
  void Close() { socket_.Close(); }

 private:
  struct OpenCall {
    std::string method;
    Json answer;
  };

  bool AwaitSocket(short event, std::chrono::steady_clock::time_point deadline) const;
  void Receive();
  void Dispatch(std::string_view text);

  Fd socket_;
  std::string inbox_;
  int last_id_ = 0;
  std::map<int, OpenCall> calls_;
  std::map<std::string, Listener> listeners_;
};

}  // namespace toolsweep
