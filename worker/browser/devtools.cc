#include "worker/browser/devtools.h"

#include <poll.h>
#include <re2/re2.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "support/interrupt.h"

namespace toolsweep {
namespace {

using std::chrono::steady_clock;

Json ParseMessage(std::string_view text) {
  Json message = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!message.is_discarded()) return message;
  // A page's strings may hold half of a surrogate pair, which the parser refuses.
  static const RE2 surrogate(R"(\\u[dD][89a-fA-F][0-9a-fA-F]{2})");
  std::string repaired(text);
  RE2::GlobalReplace(&repaired, surrogate, R"(\\uFFFD)");
  return Json::parse(repaired, nullptr, /*allow_exceptions=*/false);
}

bool ShouldTryAgain() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Json DevTools::Call(const std::string& session, std::string_view method, const Json& params,
                    Millis limit) {
  return Finish(Start(session, method, params), limit);
}

int DevTools::Start(const std::string& session, std::string_view method, const Json& params) {
  Send(session, method, params);
  calls_[last_id_].method = method;
  return last_id_;
}

Json DevTools::Finish(int call, Millis limit) {
  const bool answered = WaitUntil([&] { return IsAnswered(call); }, limit);
  auto [method, answer] = std::move(calls_.extract(call).mapped());
  if (!answered)
    throw BrowserLost("the browser did not answer {} within {} ms", method, limit.count());
  if (const Json& error = Member(answer, "error"); !error.is_null()) {
    throw PageError("the browser refused {}: {}", method, StringAt(error, "message"));
  }
  return std::move(answer["result"]);
}

void DevTools::Send(const std::string& session, std::string_view method, const Json& params) {
  Json message = {{"id", ++last_id_}, {"method", method}, {"params", params}};
  if (!session.empty()) message["sessionId"] = session;
  const std::string bytes = CompactJson(message) + '\0';

  const auto deadline = steady_clock::now() + kCallLimit;
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count =
        send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (!ShouldTryAgain()) {
      throw BrowserLost("the browser has ended");
    } else if (!AwaitSocket(POLLOUT, deadline) && steady_clock::now() >= deadline) {
      throw BrowserLost("the browser has stopped reading commands");
    }
  }
}

bool DevTools::WaitUntil(const std::function<bool()>& done, Millis limit) {
  const auto deadline = steady_clock::now() + limit;
  while (!done()) {
    if (steady_clock::now() >= deadline) return false;
    if (AwaitSocket(POLLIN, deadline)) Receive();
  }
  return true;
}

void DevTools::Listen(const std::string& session, Listener listener) {
  listeners_[session] = std::move(listener);
}

bool DevTools::AwaitSocket(short event, steady_clock::time_point deadline) const {
  const Millis left = std::chrono::ceil<Millis>(deadline - steady_clock::now());
  pollfd request{socket_.get(), event, 0};
  const int ready = poll(&request, 1, std::clamp(left, Millis{0}, kInterruptPoll).count());
  ThrowIfInterrupted();
  return ready > 0;
}

void DevTools::Receive() {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count < 0 && ShouldTryAgain()) return;
  if (count <= 0) throw BrowserLost("the browser has ended");

  const std::size_t searched = inbox_.size();
  inbox_.append(buffer.data(), count);
  for (std::size_t end = inbox_.find('\0', searched); end != std::string::npos;
       end = inbox_.find('\0')) {
    const std::string text = inbox_.substr(0, end);
    inbox_.erase(0, end + 1);
    Dispatch(text);
  }
}

void DevTools::Dispatch(std::string_view text) {
  Json message = ParseMessage(text);
  if (const Json& id = Member(message, "id"); !id.is_null()) {
    const auto call = calls_.find(id.get<int>());
    if (call != calls_.end()) call->second.answer = std::move(message);
    return;
  }
  const auto listener = listeners_.find(StringAt(message, "sessionId"));
  if (listener != listeners_.end())
    listener->second(StringAt(message, "method"), Member(message, "params"));
}

}  // namespace toolsweep
