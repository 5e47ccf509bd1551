// What a command is, as plain data. The parser, the help and shell completion all read this.
//
// Each file of cli/commands/ defines one function, and the build finds it: status.cc defines
// `Subcommand StatusSubcommand()`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace toolsweep {

class Arguments;

enum class ExitCode {
  kOk = 0,
  kFailed = 1,  ///< A tool, a build, a flagged hunk or a finding.
  kBadInput = 2,
  kWaitingForPerson = 3,
};

/// What the shell offers for a value, besides an option's `choices`.
enum class Completes { kNothing, kFile, kFolder, kTool, kToolOrFile, kArea, kApp, kCommand };

struct Option {
  struct Range {
    int least;
    int most;
  };

  std::string_view name;   ///< "--note", or "ID" for a positional argument.
  std::string_view value;  ///< "TEXT". Empty for a flag or a positional argument.
  std::string_view help;
  bool required = false;
  bool repeatable = false;
  std::vector<std::string_view> choices;
  std::optional<Range> range;  ///< Set for a whole number.
  std::string_view needs;      ///< The name of another option of the command.
  std::string_view excludes;
  Completes completes = Completes::kNothing;

  bool IsPositional() const { return !name.starts_with('-'); }
  bool IsFlag() const { return !IsPositional() && value.empty(); }
};

/// Options that several commands take.
struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct UsageExample {
  std::string_view arguments;  ///< What follows "toolsweep ". A test parses each one.
  std::string_view purpose;
};

/// The headings of `toolsweep --help`, in order.
enum class HelpSection { kRun, kDecide, kInspect, kDeploy, kShell };

struct Subcommand {
  std::string_view name;
  HelpSection section;
  int rank = 0;              ///< Its place in the section.
  std::string_view purpose;  ///< One line, with no full stop.
  std::string_view details;  ///< Further sentences for its own help.
  std::vector<Option> options;
  std::vector<OptionGroup> groups;
  std::vector<UsageExample> examples;
  ExitCode (*execute)(const Arguments&) = nullptr;

  /// Its own options, then those of its groups.
  std::vector<const Option*> AllOptions() const;
  const Option* FindOption(std::string_view option) const;
};

/// In the order of the help.
const std::vector<Subcommand>& Subcommands();

const Subcommand* FindSubcommand(std::string_view name);

/// Throws an InputError that suggests the nearest name, if there is no such command.
const Subcommand& SubcommandNamed(std::string_view name);

}  // namespace toolsweep
