#include "shards/login_keeper.h"

#include <fmt/format.h>

#include <cstdlib>

#include "shards/manifest.h"
#include "shards/secrets.h"
#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kLoginCommandLimit{2};

/// A session that keeps expiring does not bear being shared, as when each use replaces its token.
constexpr int kExpiriesOfSharedSession = 3;

// A storage state is made of secrets, so no message here quotes one, or a command's output.
Json ParseStorageState(const std::string& text, std::string_view source) {
  try {
    Json state = ParseJson(text, source);
    if (Member(state, "cookies").is_array() || Member(state, "origins").is_array()) return state;
  } catch (const InputError&) {
    throw Error("{} is not JSON", source);
  }
  throw Error("{} is not a storage state: it has neither cookies nor origins", source);
}

Json StepsWithValues(Json steps) {
  for (Json& step : steps) {
    const std::string variable = StringAt(step, "env");
    if (variable.empty()) continue;
    const char* value = std::getenv(variable.c_str());
    // CI systems give an empty value for a secret that they do not have.
    if (value == nullptr || *value == '\0')
      throw Error("the environment variable {} is not set", variable);
    // As read from a file with CRLF. No field can hold a line's end.
    const std::string_view text = value;
    step["value"] = text.substr(0, text.find_last_not_of("\r\n") + 1);
  }
  return steps;
}

}  // namespace

LoginKeeper::LoginKeeper(fs::path root, Json app) : root_(std::move(root)), app_(std::move(app)) {}

std::optional<Json> LoginKeeper::Answer(const std::string& role, const Json& request) {
  const std::lock_guard lock(mutex_);
  if (request.contains("login")) return Grant(role, Member(request, "login"));
  if (request.contains("session")) {
    Role& known = roles_[role];
    known.session = Member(request, "session");
    RememberSession(Member(known.session, "state"));
    return Json{{"serial", ++known.serial}};
  }
  if (!request.contains("usualSign")) return std::nullopt;
  Role& known = roles_[role];
  // The session had not expired after all.
  if (known.usual_signs.insert(StringAt(request, "usualSign")).second) --known.expiries;
  return Json::object();
}

bool LoginKeeper::IsSignedIn(const std::string& role) {
  const std::lock_guard lock(mutex_);
  return roles_[role].serial > 0;
}

Json LoginKeeper::Grant(const std::string& name, const Json& question) {
  Role& role = roles_[name];
  if (role.usual_signs.contains(StringAt(question, "sign"))) return {{"usual", true}};
  if (Member(question, "expired") == role.serial) {
    role.session = nullptr;
    ++role.expiries;
  }
  if (role.session.contains("state") && role.expiries < kExpiriesOfSharedSession) {
    Json grant = role.session;
    grant["serial"] = role.serial;
    return grant;
  }
  try {
    const Json& fixture = Member(Member(app_, "authFixtures"), name);
    for (const Secret& secret : SecretsOf(fixture)) RememberSecret(secret);
    Json grant = Obtain(Member(fixture, "login"));
    if (grant.empty())
      throw Error("give app.authFixtures.{}.login steps, a command or a storageState", name);
    RememberSession(Member(grant, "state"));
    if (!grant.contains("steps")) {
      role.session = grant;
      grant["serial"] = ++role.serial;
    }
    grant["fresh"] = true;
    return grant;
  } catch (const Error& error) {
    return {{"error", HideSecrets(error.what())}};
  }
}

Json LoginKeeper::Obtain(const Json& login) const {
  Json grant = Json::object();
  if (!StringAt(login, "command").empty()) {
    grant["state"] = StateFromCommand(login);
  } else if (const std::string file = StringAt(login, "storageState"); !file.empty()) {
    grant["state"] = StateFromFile(file);
  }
  if (const Json& steps = Member(login, "steps"); steps.is_array() && !steps.empty())
    grant["steps"] = StepsWithValues(steps);
  return grant;
}

Json LoginKeeper::StateFromCommand(const Json& login) const {
  const TempDir folder;
  const fs::path file = folder.path() / "state.json";
  Command command = ShellCommand(StringAt(login, "command"), root_ / RootOf(app_));
  std::string base_url = StringAt(app_, "baseUrl");
  while (base_url.ends_with('/')) base_url.pop_back();
  command.environment = {{"TOOLSWEEP_STORAGE_STATE", file}, {"TOOLSWEEP_BASE_URL", base_url}};
  const CommandResult result = RunCommand(command, kLoginCommandLimit);
  if (result.timed_out) throw Error("its command did not end in time");
  if (!result.ok())
    throw Error("its command ended with status {}; run it by hand to see why", result.status);

  if (std::optional<std::string> written = ReadFileIfExists(file))
    return ParseStorageState(*written, "the file that its command wrote");
  if (const std::string named = StringAt(login, "storageState"); !named.empty())
    return StateFromFile(named);
  // A command may only create the account that the steps sign in to.
  if (!Member(login, "steps").empty() && !Contains(result.out, "\"cookies\"") &&
      !Contains(result.out, "\"origins\"")) {
    return Json::object();
  }
  // A package manager prints the name of its script first.
  const std::size_t start = result.out.starts_with('{') ? 0 : result.out.find("\n{");
  return ParseStorageState(result.out.substr(start == std::string::npos ? 0 : start),
                           "the output of its command");
}

Json LoginKeeper::StateFromFile(const std::string& path) const {
  return ParseStorageState(ReadFile(PathInside(root_, path)), path);
}

}  // namespace toolsweep
