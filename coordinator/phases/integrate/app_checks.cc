#include "coordinator/phases/integrate/app_checks.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "shards/manifest.h"
#include "shards/secrets.h"
#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kCheckTimeLimit{30};
constexpr std::array kCheckCommands = {"typecheckCommand", "buildCommand"};

/// Without digits, since our edits move lines and every run takes another time.
std::string WithoutNumbers(std::string_view line) {
  static const RE2 digits("[0-9]+");
  std::string text = OneLine(line);
  RE2::GlobalReplace(&text, digits, "");
  return text;
}

std::vector<std::string> NewErrorLines(const std::string& before, const std::string& after) {
  static const RE2 complaint(
      "(?i)error|fail|cannot|can't|could not|unable|unexpected|not found|invalid");
  // Linters print the file on a line of its own, above its errors.
  static const RE2 file_name(R"(\S*/\S+\.\w+)");
  std::multiset<std::string> known;
  for (std::string_view line : Split(before, '\n')) known.insert(WithoutNumbers(line));
  std::vector<std::string> lines;
  std::string_view heading;
  for (std::string_view line : Split(after, '\n')) {
    if (RE2::FullMatch(line, file_name)) heading = line;
    if (RE2::PartialMatch(line, complaint) && !RE2::FullMatch(line, file_name) &&
        !known.extract(WithoutNumbers(line))) {
      lines.push_back(fmt::format("{}{}{}", heading, heading.empty() ? "" : ": ", line));
      heading = {};
    }
  }
  return lines;
}

}  // namespace

bool HasChecks(const Json& app) {
  return std::any_of(kCheckCommands.begin(), kCheckCommands.end(),
                     [&](const char* key) { return !StringAt(app, key).empty(); });
}

std::vector<CheckFailure> CheckApp(const fs::path& root, const Json& app, Progress& progress) {
  std::vector<CheckFailure> failures;
  for (const char* key : kCheckCommands) {
    const std::string line = StringAt(app, key);
    if (line.empty()) continue;
    progress.Note(fmt::format("Running `{}` for {}", HideSecrets(line, app), AppName(app)));
    Command command = ShellCommand(line, PathInside(root, RootOf(app)));
    command.environment["NO_COLOR"] = "1";
    const CommandResult result = RunCommand(command, kCheckTimeLimit);
    if (result.ok()) continue;
    failures.push_back({line, result.timed_out ? "error: it did not finish in 30 minutes"
                                               : HideSecrets(result.out + result.err, app)});
  }
  return failures;
}

std::optional<std::string> FindNewFailure(const std::vector<CheckFailure>& before,
                                          const std::vector<CheckFailure>& after) {
  for (const CheckFailure& failure : after) {
    auto old = std::find_if(before.begin(), before.end(), [&](const CheckFailure& candidate) {
      return candidate.command == failure.command;
    });
    if (old == before.end()) return Describe(failure);
    const std::vector<std::string> lines = NewErrorLines(old->output, failure.output);
    if (!lines.empty()) return Describe({failure.command, Join(lines, "\n")});
  }
  return std::nullopt;
}

std::string Describe(const CheckFailure& failure) {
  // Package managers end with lines of their own, so the compiler's errors are picked out.
  std::vector<std::string> errors = NewErrorLines("", failure.output);
  errors.resize(std::min<std::size_t>(errors.size(), 3));
  const std::string detail = errors.empty() ? LastLines(failure.output, 3) : Join(errors, " ");
  return fmt::format("`{}` fails: {}", failure.command, Shorten(OneLine(detail), 600));
}

}  // namespace toolsweep
