#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "support/files.h"
#include "support/json.h"

namespace toolsweep {

/// The coordinator's half of signing in to one running app. It alone reads variables and files and
/// runs commands, and it holds each role's session, in memory only, for every browser to use.
/// worker/verify/login.h is the other half.
///
///     {"login": {}}
///         Answered with {serial, state, form}, a session to adopt, or with {state, steps}
///         if the browser must sign in itself, or with {error}. `fresh` marks a new state.
///     {"login": {"expired": serial, "sign": "…"}}
///         The same, after a page looked signed out; or {usual: true} if that sign means nothing.
///     {"session": {state, form}}
///         What the steps led to; without `state` if it cannot be copied. Answered with {serial}.
///     {"usualSign": "…"}
///         The page shows this even after a new login.
class LoginKeeper {
 public:
  /// `app` has the address at which it answers.
  LoginKeeper(fs::path root, Json app);

  /// Empty if `request` is about something else. A job is told only of its own role. Safe to call
  /// from several threads.
  std::optional<Json> Answer(const std::string& role, const Json& request);

  /// Whether a browser has signed the role in, or need not.
  bool IsSignedIn(const std::string& role);

 private:
  struct Role {
    Json session;
    int serial = 0;
    int expiries = 0;
    std::set<std::string> usual_signs;
  };

  Json Grant(const std::string& name, const Json& question);
  Json Obtain(const Json& login) const;
  Json StateFromCommand(const Json& login) const;
  Json StateFromFile(const std::string& path) const;

  const fs::path root_;
  const Json app_;
  std::mutex mutex_;
  std::map<std::string, Role> roles_;
};

}  // namespace toolsweep
