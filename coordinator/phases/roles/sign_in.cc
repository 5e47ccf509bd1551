#include "coordinator/phases/roles/sign_in.h"

#include <fmt/format.h>

#include <set>

#include "shards/secrets.h"
#include "support/error.h"

namespace toolsweep {
namespace {

/// A login command may take two minutes, and so may a development server's first page.
constexpr std::chrono::seconds kTimeForLogin{300};

}  // namespace

Job JobAsRole(const Run& run, const Json& app, LoginKeeper& keeper, const std::string& role,
              Json spec) {
  spec["app"] = app;
  spec["role"] = TextOrNull(role);
  spec["headed"] = run.options().headed;
  Job job{.kind = JobKind::kVerify,
          .spec = CompactJson(spec),
          .time_limit = kTimeForLogin,
          .label = fmt::format("{} as {}", StringAt(spec, "task", "verify"),
                               role.empty() ? "a visitor" : role),
          .family = fmt::format("{} as {}", AppName(app), role),
          .origins = StringsAt(app, "backendOrigins")};
  job.origins.push_back(StringAt(app, "baseUrl"));
  job.on_ask = [&keeper, role](const Json& question) {
    std::optional<Json> answer = keeper.Answer(role, question);
    if (!answer) throw Error("this job may ask only for its login");
    return *std::move(answer);
  };
  return job;
}

Json AnswerOfBrowserJob(const JobResult& result) {
  Json answer = result.failure.empty() ? ParseJson(result.bytes, "a browser's answer")
                                       : Json{{"blocker", result.failure}};
  HideSecretsIn(answer);
  return answer;
}

std::map<std::string, std::string> SignInRoles(Run& run, const Json& app, LoginKeeper& keeper,
                                               const std::vector<std::string>& roles) {
  std::vector<std::string> waiting;
  std::vector<Job> jobs;
  for (const std::string& role : std::set(roles.begin(), roles.end())) {
    if (role.empty() || keeper.IsSignedIn(role)) continue;
    waiting.push_back(role);
    jobs.push_back(JobAsRole(run, app, keeper, role, {{"task", "login"}}));
  }
  std::map<std::string, std::string> blockers;
  if (jobs.empty()) return blockers;
  run.workers().Run(std::move(jobs), [&](JobResult& result) {
    const std::string& role = waiting[result.index];
    const std::string blocker =
        result.failure.empty()
            ? StringAt(Json::parse(result.bytes), "blocker")
            : fmt::format("the login of role {} gave no result: {}", role, result.failure);
    if (!blocker.empty()) blockers[role] = blocker;
  });
  return blockers;
}

}  // namespace toolsweep
