#include "worker/verify/session.h"

namespace toolsweep {

Session::Session(Browser& browser, Host& host, AppSettings app)
    : browser_(browser), host_(host), app_(std::move(app)), probe_(browser, app_.origins) {}

void Session::Open(const std::string& url) {
  MarkDirty();
  sign_in_.Open(url, [&] { Load(url); });
  if (after_load_) after_load_();
  clean_url_ = url;
}

void Session::Show(const std::string& url) {
  if (url != clean_url_) Open(url);
}

bool Session::AwaitTool(const std::string& name, Millis patience) {
  const auto left =
      std::chrono::ceil<Millis>(settled_at_ + patience - std::chrono::steady_clock::now());
  return page().WaitUntil([&] { return page().tools().contains(name); }, left);
}

void Session::Park() {
  MarkDirty();
  sign_in_.RememberTokens();
  page().Navigate("about:blank");
  page().network().Clear();
}

void Session::Load(const std::string& url) {
  const std::size_t earlier = page().network().requests().size();
  probe_.Load(url);
  load_requests_ = page().network().Since(earlier);
  settled_at_ = std::chrono::steady_clock::now();
}

}  // namespace toolsweep
