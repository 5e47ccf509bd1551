#pragma once

#include <map>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"
#include "shards/login_keeper.h"

namespace toolsweep {

/// A job in which a browser acts as `role` on the running `app`, or as a visitor if that is empty.
/// Adds both to `spec`. Its `on_ask` answers questions about the login, and refuses any other.
Job JobAsRole(const Run& run, const Json& app, LoginKeeper& keeper, const std::string& role,
              Json spec);

/// What such a job answered, with secrets hidden. A job that failed gives {"blocker": why}.
Json AnswerOfBrowserJob(const JobResult& result);

/// Signs in those of the roles that have no session yet, side by side. Doing so before the jobs
/// that need them makes it one login, and one failed attempt, however many browsers there are.
/// Returns the blocker of each role that could not sign in.
std::map<std::string, std::string> SignInRoles(Run& run, const Json& app, LoginKeeper& keeper,
                                               const std::vector<std::string>& roles);

}  // namespace toolsweep
