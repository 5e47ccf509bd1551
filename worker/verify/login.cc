#include "worker/verify/login.h"

#include <re2/re2.h>

#include <algorithm>

#include "shards/secrets.h"
#include "worker/verify/failure.h"
#include "worker/verify/login_steps.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

/// Another browser's newer session is worth a try, but may have expired as well.
constexpr int kMaxRenewals = 4;

/// A request for data that was refused for want of a login, and not made good by a second try.
const Request* UnauthorizedRead(const std::vector<Request>& requests) {
  for (const Request& request : requests) {
    const auto made_good = [&](const Request& other) {
      return other.url == request.url && other.Succeeded() && other.method == request.method;
    };
    if (request.status == 401 && request.CarriesData() && std::ranges::none_of(requests, made_good))
      return &request;
  }
  return nullptr;
}

}  // namespace

void SignIn::Begin() {
  if (!app_.role.empty() && serial_ == 0) Adopt(host_.Ask({{"login", Json::object()}}));
}

void SignIn::Open(const std::string& url, const std::function<void()>& load) {
  Begin();
  for (int renewals = 0; renewals <= kMaxRenewals; ++renewals) {
    const std::size_t earlier = probe_.page().network().requests().size();
    load();
    const bool was_fresh = std::exchange(is_fresh_, false);
    const std::optional<Sign> sign = SignOfExpiry(url, earlier);
    if (!sign) return;
    if (was_fresh) {
      // Some apps answer in the same way when the role is not enough.
      if (sign->is_certain) {
        RequireWorkingLogin(*sign);
        load();
      }
      host_.Ask({{"usualSign", sign->text}});
      return;
    }
    const Json grant = host_.Ask({{"login", {{"expired", serial_}, {"sign", sign->text}}}});
    if (IsTrue(grant, "usual")) return;
    Adopt(grant);
  }
  throw Blocker(Diagnosis::kLoginFailed, "the login of role {} keeps expiring", app_.role);
}

void SignIn::RequireWorkingLogin(const Sign& sign) {
  if (landing_.empty()) {
    serial_ = 0;
    throw Blocker(Diagnosis::kLoginFailed, "the storage state does not sign role {} in: {}",
                  app_.role, sign.text);
  }
  const std::size_t earlier = probe_.page().network().requests().size();
  probe_.Load(landing_);
  if (const auto again = SignOfExpiry(landing_, earlier); again && again->is_certain) {
    serial_ = 0;
    throw Blocker(Diagnosis::kLoginFailed, "the login of role {} does not outlive a reload: {}",
                  app_.role, again->text);
  }
}

bool SignIn::IsPartOfLogin(const Request& write) const {
  static const RE2 renewal(
      "(?i)(auth|token|session|jwt).*(refresh|renew)|refresh.?token|/token/?$");
  static const RE2 login("(?i)auth|log.?in|sign.?in|session|token|sso|callback");
  const std::string place = PlaceOf(write.url);
  if (app_.role.empty() || IsHazardous(place)) return false;
  if (!form_place_) return write.method == "POST" && RE2::PartialMatch(place, renewal);
  return PlaceOf(probe_.page().url()) == *form_place_ || RE2::PartialMatch(place, login);
}

void SignIn::RememberTokens() {
  if (serial_ != 0) RememberSession({{"cookies", probe_.page().Cookies()}});
  if (serial_ != 0 && probe_.page().MayReach(probe_.page().url()))
    RememberSession({{"origins", Json::array({probe_.Ask("saveOrigin")})}});
}

void SignIn::Adopt(const Json& grant) {
  const bool is_renewal = std::exchange(serial_, 0) != 0;
  const Json& steps = Member(grant, "steps");
  RememberSession(Member(grant, "state"));
  for (const Json& step : steps) {
    if (step.contains("env")) RememberSecret({StringAt(step, "env"), StringAt(step, "value")});
  }
  try {
    if (grant.contains("error")) throw Error("{}", StringAt(grant, "error"));
    // What is left of the old session could keep the app from showing its login form.
    if (is_renewal) Apply({{"origins", Json::array({Json{{"origin", app_.origins[0].Origin()}}})}});
    if (grant.contains("state")) Apply(Member(grant, "state"));
    is_fresh_ = IsTrue(grant, "fresh");
    if (!steps.empty()) {
      form_ = TakeLoginSteps(probe_, app_, steps, form_place_.emplace());
      form_place_.reset();
      landing_ = probe_.page().url();
      return HandOn();
    }
    form_ = StringAt(grant, "form");
    serial_ = grant.value("serial", 0);
  } catch (const BrowserLost&) {
    throw;
  } catch (const Error& error) {
    throw Blocker(Diagnosis::kLoginFailed, "the login of role {} failed: {}", app_.role,
                  error.what());
  }
}

void SignIn::Apply(const Json& state) {
  BrowserPage& page = probe_.page();
  for (const Json& entry : Member(state, "origins")) {
    const std::optional<Url> origin = Url::Parse(StringAt(entry, "origin"));
    if (!origin || !page.MayReach(origin->Origin())) continue;
    page.Navigate(origin->Origin().append(kEmptyPagePath));
    probe_.Ask("restoreOrigin", {entry});
  }
  const Json& cookies = Member(state, "cookies");
  page.ReplaceCookies(cookies.is_array() ? cookies : Json::array());
}

void SignIn::HandOn() {
  const Json origin = probe_.Ask("saveOrigin");
  Json state = {{"cookies", probe_.page().Cookies()}, {"origins", Json::array()}};
  if (!IsTrue(origin, "isEmpty")) state["origins"].push_back(origin);
  RememberSession(state);
  Json session = {{"form", form_}};
  // The session may be in a database, which can hold keys that cannot be copied.
  if (!IsTrue(origin, "hasDatabases")) session["state"] = std::move(state);
  serial_ = host_.Ask({{"session", std::move(session)}}).value("serial", 0);
}

std::optional<SignIn::Sign> SignIn::SignOfExpiry(const std::string& url,
                                                 std::size_t earlier_requests) {
  BrowserPage& page = probe_.page();
  if (app_.role.empty()) return std::nullopt;
  const std::string place = PlaceOf(url);
  if (page.DocumentStatus() == 401) return Sign{place + " was answered with HTTP 401", true};
  if (page.shows_error_page()) return std::nullopt;

  const Json shown = probe_.Ask("loginSigns", {form_});
  const bool was_sent_away = PlaceOf(page.url()) != place;
  if (IsTrue(shown, "showsForm") || (was_sent_away && IsTrue(shown, "asksForPassword")))
    return Sign{place + " asks for a login", true};
  const std::vector<Request> requests = page.network().Since(earlier_requests);
  if (const Request* refused = UnauthorizedRead(requests)) {
    return Sign{fmt::format("{} was answered with HTTP 401", refused->Summary()),
                IsTrue(shown, "offersLogin")};
  }
  if (IsTrue(shown, "offersLogin")) return Sign{place + " offers to sign in"};
  return std::nullopt;
}

}  // namespace toolsweep
