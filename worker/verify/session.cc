#include "worker/verify/session.h"

#include "worker/verify/failure.h"
#include "worker/verify/login.h"

namespace toolsweep {

Session::Session(Browser& browser, AppSettings app)
    : browser_(browser), app_(std::move(app)), probe_(browser, app_.origins) {}

void Session::Open(const std::string& url) {
  MarkDirty();
  if (app_.role.empty() || signed_in_) Load(url);
  if (!app_.role.empty() && (!signed_in_ || WasSentToLogin(url))) {
    signed_in_ = false;
    const bool seen_to_succeed = LogIn(probe_, app_);
    Load(url);
    // Some apps send a signed-in user to the login page when the role is not enough.
    if (!seen_to_succeed && WasSentToLogin(url)) {
      throw Blocker("the storage state does not sign role {} in: {} asks for a password", app_.role,
                    PlaceOf(page().url()));
    }
    signed_in_ = true;
  }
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
  page().Navigate("about:blank");
  page().network().Clear();
}

void Session::Load(const std::string& url) {
  const std::size_t earlier = page().network().requests().size();
  probe_.Load(url);
  load_requests_ = page().network().Since(earlier);
  settled_at_ = std::chrono::steady_clock::now();
}

bool Session::WasSentToLogin(const std::string& url) {
  if (page().DocumentStatus() == 401) return true;
  return PlaceOf(page().url()) != PlaceOf(url) && IsTrue(probe_.Ask("overview"), "asksForPassword");
}

}  // namespace toolsweep
