#include <array>

#include "cli/console_progress.h"
#include "cli/doctor_browser.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kHealthWidth = 8;
constexpr std::size_t kProbeWidth = 19;

struct HealthLabel {
  std::string_view name;
  Tone tone;
};

const HealthLabel& LabelOf(Health health) {
  static constexpr std::array<HealthLabel, 4> kLabels = {{{"ok", Tone::kGood},
                                                          {"warning", Tone::kWarning},
                                                          {"failed", Tone::kBad},
                                                          {"skipped", Tone::kStrong}}};
  return kLabels.at(static_cast<std::size_t>(health));
}

std::string CheckupView(const Checkup& checkup) {
  const HealthLabel& label = LabelOf(checkup.health);
  const std::size_t indent = kHealthWidth + kProbeWidth;
  // A log keeps each finding on one line, to be searched.
  const auto fit = [&](const std::string& text) {
    return TerminalWidth(stdout) > 0 ? WrapText(OneLine(text), indent) : OneLine(text);
  };
  std::string text =
      fmt::format("{}{:{}}{}\n", Paint(label.tone, fmt::format("{:{}}", label.name, kHealthWidth)),
                  checkup.probe, kProbeWidth, fit(checkup.finding));
  if (!checkup.remedy.empty()) {
    text += fmt::format("{:{}}{}\n", "", indent, fit("Remedy: " + checkup.remedy));
  }
  return text;
}

Json CheckupJson(const Checkup& checkup) {
  return {{"probe", checkup.probe},
          {"app", TextOrNull(checkup.app)},
          {"status", LabelOf(checkup.health).name},
          {"finding", checkup.finding},
          {"remedy", TextOrNull(checkup.remedy)}};
}

ExitCode ExecuteDoctor(const Arguments& arguments) {
  const bool as_json = arguments.Has("--json");
  Json probes = Json::array();
  std::map<Health, std::size_t> counts;
  std::string app;
  const auto report = [&](const Checkup& checkup) {
    ++counts[checkup.health];
    if (as_json) return probes.push_back(CheckupJson(checkup));
    if (std::exchange(app, checkup.app) != checkup.app) {
      PrintResult(fmt::format("\n{}\n", Paint(Tone::kStrong, "App " + OneLine(app))));
    }
    PrintResult(CheckupView(checkup));
  };
  ConsoleProgress progress(stderr);
  RunDoctor(arguments.Root(), arguments.List("--app"), *MakeLocalBrowser(), progress, report);

  const std::size_t failed = counts[Health::kFailed];
  const std::string verdict =
      failed == 0 ? fmt::format("No probe failed, and {} warned. Next: toolsweep run",
                                counts[Health::kWarning])
                  : fmt::format("{} failed. Next: apply the remedies, then toolsweep doctor",
                                Count(failed, "probe"));
  PrintResult(as_json ? PrettyJson({{"ok", failed == 0}, {"probes", std::move(probes)}})
                      : fmt::format("\n{}\n", verdict));
  return failed == 0 ? ExitCode::kOk : ExitCode::kFailed;
}

}  // namespace

Subcommand DoctorSubcommand() {
  return {
      .name = "doctor",
      .section = HelpSection::kInspect,
      .rank = 4,
      .purpose = "Check git, the browser, the app and the logins, and say how to mend each",
      .details =
          "It starts the apps that have approved tools, or else the main app, and stops them "
          "again.",
      .options = {{.name = "--app",
                   .value = "ID",
                   .help = "Start this app instead",
                   .repeatable = true,
                   .completes = Completes::kApp},
                  JsonOption()},
      .examples = {{"doctor", "Find out what would stop a run"},
                   {"doctor --app admin", "Look at one app of a monorepo"}},
      .execute = ExecuteDoctor,
  };
}

}  // namespace toolsweep
