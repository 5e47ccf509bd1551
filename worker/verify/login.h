#pragma once

#include <functional>
#include <optional>
#include <string>

#include "worker/verify/app_settings.h"
#include "worker/verify/host.h"
#include "worker/verify/probe.h"

namespace toolsweep {

/// Keeps one browser context signed in as the app's role, and does nothing for a visitor. It adopts
/// the session that the coordinator holds (shards/login_keeper.h), and signs in itself only if
/// there is none. Each method throws a Blocker if the role cannot sign in.
class SignIn {
 public:
  /// All three must outlive it.
  SignIn(Probe& probe, const AppSettings& app, Host& host)
      : probe_(probe), app_(app), host_(host) {}

  /// Signs in, unless that has been done.
  void Begin();

  /// Signs in and calls `load`, which must load `url`. If the page shows that the login has
  /// expired, renews it and calls `load` again.
  void Open(const std::string& url, const std::function<void()>& load);

  /// Whether a write serves only to sign in or to renew a token, and not the page that follows.
  bool IsPartOfLogin(const Request& write) const;

  /// Differs after each renewal.
  int serial() const { return serial_; }

  /// An app may have replaced its tokens since the login. Call this before reporting what it
  /// showed.
  void RememberTokens();

 private:
  /// Something that a page shows when nobody is signed in.
  struct Sign {
    std::string text;
    bool is_certain = false;
  };

  void Adopt(const Json& grant);
  void Apply(const Json& state);
  void HandOn();
  void RequireWorkingLogin(const Sign& sign);
  std::optional<Sign> SignOfExpiry(const std::string& url, std::size_t earlier_requests);

  Probe& probe_;
  const AppSettings& app_;
  Host& host_;
  int serial_ = 0;         ///< Of the session in use, or 0.
  bool is_fresh_ = false;  ///< It was made for this context, which has loaded no page since.
  std::string landing_;    ///< Where its own steps led, if it took any.
  std::optional<std::string> form_place_;  ///< While it takes steps: where it last filled a field.
  std::string form_;  ///< The signature of the login form, if steps have shown it.
};

}  // namespace toolsweep
