#include "cli/subcommand.h"

#include <algorithm>
#include <tuple>

#include "cli/commands/catalogue.h"
#include "support/error.h"
#include "support/spelling.h"

namespace toolsweep {

std::vector<const Option*> Subcommand::AllOptions() const {
  std::vector<const Option*> all;
  all.reserve(options.size());
  for (const Option& option : options) all.push_back(&option);
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) all.push_back(&option);
  }
  return all;
}

const Option* Subcommand::FindOption(std::string_view option) const {
  for (const Option* candidate : AllOptions()) {
    if (candidate->name == option) return candidate;
  }
  return nullptr;
}

const std::vector<Subcommand>& Subcommands() {
  static const std::vector<Subcommand> commands = [] {
    std::vector<Subcommand> all;
    all.reserve(kSubcommands.size());
    for (const auto declare : kSubcommands) all.push_back(declare());
    std::sort(all.begin(), all.end(), [](const Subcommand& a, const Subcommand& b) {
      return std::tie(a.section, a.rank, a.name) < std::tie(b.section, b.rank, b.name);
    });
    return all;
  }();
  return commands;
}

const Subcommand* FindSubcommand(std::string_view name) {
  for (const Subcommand& command : Subcommands()) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

const Subcommand& SubcommandNamed(std::string_view name) {
  if (const Subcommand* command = FindSubcommand(name)) return *command;
  std::vector<std::string> names;
  for (const Subcommand& command : Subcommands()) names.emplace_back(command.name);
  throw InputError("there is no command `{}`.{} `toolsweep --help` lists them all", name,
                   DidYouMean(name, names));
}

}  // namespace toolsweep
