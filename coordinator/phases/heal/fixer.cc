#include "coordinator/phases/heal/fixer.h"

#include <fcntl.h>

#include "coordinator/phases/verify/evidence.h"
#include "coordinator/phases/verify/running_apps.h"
#include "shards/diagnosis.h"
#include "shards/secrets.h"
#include "support/error.h"
#include "support/process.h"
#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kTimeToFix{30};

/// How a shell says that it found no such program, or none that it may run.
constexpr std::array kNotRunnable = {126, 127};

Json DiagnosisFor(Run& run, const Json& tool, const fs::path& copy) {
  Json failure = Member(tool, "failure");
  failure.erase("evidence");
  if (const DiagnosisInfo* info = FindDiagnosis(StringAt(failure, "diagnosis"))) {
    failure["meaning"] = info->meaning;
  }
  for (const char* kind : {"console", "requests"}) failure[kind] = EvidenceLines(run, tool, kind);
  if (const std::optional<fs::path> screenshot = EvidenceFile(run, tool, "screenshot")) {
    const std::string path = fmt::format("{}/screenshot.png", kStateFolder);
    fs::copy_file(*screenshot, copy / path);
    failure["screenshot"] = path;
  }
  Json earlier = Json::array();
  for (const Json& record : Member(tool, "repairs")) {
    earlier.push_back({{"what", Member(record, "what")}, {"outcome", Member(record, "outcome")}});
  }
  const Json& app = run.manifest().AppOf(tool);
  return {{"tool", AsChecked(tool)},
          {"app", {{"id", AppName(app)}, {"root", RootOf(app)}, {"stack", Member(app, "stack")}}},
          {"failure", std::move(failure)},
          {"attempt", AttemptsOf(tool) + 1},
          {"earlierAttempts", std::move(earlier)},
          {"mayChange", WhatMayChange(run.manifest(), tool)}};
}

CommandResult RunFixer(Run& run, const Json& tool, const fs::path& copy) {
  const fs::path diagnosis = copy / kStateFolder / "diagnosis.json";
  PublishFile(diagnosis, PrettyJson(DiagnosisFor(run, tool, copy)));
  const Fd input(open(diagnosis.c_str(), O_RDONLY | O_CLOEXEC));
  if (!input) ThrowSystemError("read", diagnosis);

  Command command = ShellCommand(run.options().fixer, copy);
  command.descriptors[0] = input.get();
  command.environment = {{"TOOLSWEEP_DIAGNOSIS", diagnosis}, {"PWD", copy}, {"OLDPWD", copy}};
  // Git must not find the real repository, and what the fixer is told may leave this machine.
  command.environment["GIT_CEILING_DIRECTORIES"] = copy.parent_path();
  for (const Json* app : run.manifest().Apps()) {
    for (const Json& fixture : Member(*app, "authFixtures")) {
      for (const std::string& variable : VariablesOf(fixture)) command.environment[variable] = "";
    }
  }
  return RunCommand(std::move(command), kTimeToFix);
}

}  // namespace

FixerAnswer AskFixer(Run& run, Json& tool) {
  run.Save();
  const WorkCopy copy(run);
  const CommandResult result = RunFixer(run, tool, copy.root());
  const std::string output = HideSecrets(result.out + result.err, run.manifest().AppOf(tool));
  PublishFile(run.state().PathOf(
                  fmt::format("logs/fixer-{}-{}.log", Slug(IdOf(tool)), AttemptsOf(tool) + 1)),
              output);
  const std::string last_words = Shorten(OneLine(LastLines(output, 3)), 300);
  if (std::ranges::count(kNotRunnable, result.status) > 0) {
    throw InputError(
        "the fixer cannot be run: {}. It starts in a copy of the repository, so name "
        "a program outside that by its whole path",
        last_words);
  }

  const Repair nothing{&tool, std::string(kFixerKind), "Asked the fixer."};
  if (result.timed_out) return {.repair = nothing, .refusal = "it did not end in 30 minutes"};
  if (!result.ok()) {
    return {.repair = nothing,
            .refusal = fmt::format("it exited with status {}{}{}", result.status,
                                   last_words.empty() ? "" : ": ", last_words)};
  }
  try {
    return ReadFixerChanges(run, tool, copy.Changes());
  } catch (const Error& refusal) {
    return {.repair = nothing, .refusal = refusal.what()};
  }
}

}  // namespace toolsweep
