#include "worker/verify/login.h"

#include <cstdlib>

#include "support/process.h"
#include "support/text.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kLoginCommandLimit{2};

/// Each waits for the page to settle and then half a second for the step's target.
constexpr int kAttemptsPerStep = 6;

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

Json StateFromCommand(const std::string& line, const AppSettings& app) {
  const TempDir folder;
  const fs::path file = folder.path() / "state.json";
  Command command = ShellCommand(line, app.app_folder);
  command.environment = {{"TOOLSWEEP_STORAGE_STATE", file}, {"TOOLSWEEP_BASE_URL", app.base_url}};
  const CommandResult result = RunCommand(command, kLoginCommandLimit);
  if (result.timed_out) throw Error("its command did not end in time");
  if (!result.ok())
    throw Error("its command ended with status {}; run it by hand to see why", result.status);

  if (std::optional<std::string> written = ReadFileIfExists(file)) {
    return ParseStorageState(*written, "the file that its command wrote");
  }
  const std::string named = StringAt(Member(app.fixture, "login"), "storageState");
  if (!named.empty()) return ParseStorageState(ReadFile(PathInside(app.root, named)), named);
  return ParseStorageState(result.out, "the output of its command");
}

void ApplyStorageState(Probe& probe, const Json& state) {
  const Json& cookies = Member(state, "cookies");
  if (cookies.is_array()) probe.page().ReplaceCookies(cookies);

  for (const Json& entry : Member(state, "origins")) {
    const std::optional<Url> origin = Url::Parse(StringAt(entry, "origin"));
    if (!origin || !probe.page().MayReach(origin->Origin())) continue;
    Json items = Json::array();
    for (const Json& item : Member(entry, "localStorage")) {
      items.push_back(Json::array({StringAt(item, "name"), StringAt(item, "value")}));
    }
    probe.page().Navigate(origin->Origin().append(kEmptyPagePath));
    probe.Ask("writeStorage", {Json{{"local", items}, {"session", Json::array()}}});
  }
}

std::string ValueToFill(const Json& step) {
  const std::string variable = StringAt(step, "env");
  if (variable.empty()) return StringAt(step, "value");
  const char* value = std::getenv(variable.c_str());
  if (value == nullptr) throw Error("the environment variable {} is not set", variable);
  return value;
}

std::string WhatThePageSays(Probe& probe) {
  const std::vector<std::string> notices = StringsAt(probe.Ask("overview"), "notices");
  return notices.empty() ? "" : fmt::format(", which says \"{}\"", Join(notices, " "));
}

void TakeStep(Probe& probe, const AppSettings& app, const Json& step, int number) {
  if (const std::string place = StringAt(step, "goto"); !place.empty())
    return probe.Load(app.UrlOf(place));

  for (const std::string verb : {"fill", "click", "waitFor"}) {
    const std::string target = StringAt(step, verb);
    if (target.empty()) continue;
    const std::vector<Json> arguments = {verb, target, ValueToFill(step)};
    for (int attempt = 0; attempt < kAttemptsPerStep; ++attempt) {
      const bool done = probe.Ask("loginStep", arguments) == true;
      if (!done || verb == "click") probe.Settle();
      if (done) return;
    }
    throw Error("step {} found no \"{}\" on {}{}", number, target, PlaceOf(probe.page().url()),
                WhatThePageSays(probe));
  }
  throw Error("step {} has none of goto, fill, click and waitFor", number);
}

void TakeSteps(Probe& probe, const AppSettings& app, const Json& steps) {
  if (!steps.front().contains("goto")) probe.Load(app.UrlOf("/"));
  int number = 0;
  for (const Json& step : steps) TakeStep(probe, app, step, ++number);
  if (steps.back().contains("waitFor")) return;

  // Without a sign of success to wait for, the form must at least have gone.
  if (probe.Ask("loginStep", {"waitFor", "body:not(:has([type=password]))", ""}) == true) return;
  probe.Settle();
  if (IsTrue(probe.Ask("overview"), "asksForPassword")) {
    throw Error("after the last step a password is still asked for on {}{}",
                PlaceOf(probe.page().url()), WhatThePageSays(probe));
  }
}

}  // namespace

bool LogIn(Probe& probe, const AppSettings& app) {
  const Json& login = Member(app.fixture, "login");
  const std::string command = StringAt(login, "command");
  const std::string file = StringAt(login, "storageState");
  const Json& steps = Member(login, "steps");
  const bool has_steps = steps.is_array() && !steps.empty();
  if (command.empty() && file.empty() && !has_steps) {
    throw Blocker(
        "role {0} has no login; give app.authFixtures.{0}.login steps, a command or a storageState",
        app.role);
  }

  try {
    if (!command.empty()) {
      ApplyStorageState(probe, StateFromCommand(command, app));
    } else if (!file.empty()) {
      ApplyStorageState(probe, ParseStorageState(ReadFile(PathInside(app.root, file)), file));
    }
    if (has_steps) TakeSteps(probe, app, steps);
  } catch (const Error& error) {
    throw Blocker("the login of role {} failed: {}", app.role, error.what());
  }
  return has_steps;
}

}  // namespace toolsweep
