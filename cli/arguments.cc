#include "cli/arguments.h"

#include <CLI/CLI.hpp>

#include "cli/help.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"
#include "support/version.h"

namespace toolsweep {
namespace {

/// CLI11 would read "010" as octal, and words its refusal in terms of types.
CLI::Validator WholeNumberIn(Option::Range range) {
  const auto check = [range](const std::string& text) -> std::string {
    const bool is_number = !text.empty() && text.size() < 10 &&
                           text.find_first_not_of("0123456789") == std::string::npos;
    if (is_number && range.least <= std::stoi(text) && std::stoi(text) <= range.most) return "";
    return fmt::format("`{}` is not a whole number from {} to {}", text, range.least, range.most);
  };
  return {check, ""};
}

void Declare(CLI::App& parser, const Option& option) {
  const std::string name(option.name);
  if (option.IsFlag()) {
    parser.add_flag(name);
    return;
  }
  CLI::Option* declared = parser.add_option(name)->required(option.required);
  // CheckValues words the refusal of a repeat.
  declared->take_all();
  if (option.repeatable && option.IsPositional()) declared->expected(1, -1)->allow_extra_args();
  if (option.range) declared->check(WholeNumberIn(*option.range));
}

void Declare(CLI::App& program, const Subcommand& command) {
  CLI::App& parser = *program.add_subcommand(std::string(command.name));
  for (const Option* option : command.AllOptions()) Declare(parser, *option);
  for (const Option* option : command.AllOptions()) {
    CLI::Option* declared = parser.get_option(std::string(option->name));
    if (!option->needs.empty()) declared->needs(std::string(option->needs));
    if (!option->excludes.empty()) declared->excludes(std::string(option->excludes));
  }
}

[[noreturn]] void RefuseUsage(const Subcommand* command, std::string_view cause) {
  const bool is_ended = cause.ends_with('.') || cause.ends_with('?');
  throw InputError("{}{} See `toolsweep {}--help`", cause, is_ended ? "" : ".",
                   command != nullptr ? fmt::format("{} ", command->name) : "");
}

/// Refuses the first word that the parser had no use for, if there is one.
void RefuseStrayWord(const CLI::App& program, const Subcommand* command) {
  std::vector<std::string> stray = program.remaining(/*recurse=*/true);
  std::erase(stray, "--");
  if (stray.empty()) return;
  const std::string& word = stray.front();
  if (!word.starts_with('-')) {
    const std::string_view name = (command != nullptr ? *command : SubcommandNamed(word)).name;
    RefuseUsage(command, fmt::format("{} has no use for `{}`", name, word));
  }
  const std::string name = word.substr(0, word.find('='));
  std::vector<std::string> known = {"--help", "--version"};
  if (command == nullptr) {
    RefuseUsage(command, fmt::format("there is no option `{}` without a command.{}", name,
                                     DidYouMean(name, known)));
  }
  if (command->FindOption(name) != nullptr) {
    RefuseUsage(command, fmt::format("`{}` goes after `{}`", name, command->name));
  }
  for (const Option* option : command->AllOptions()) {
    if (!option->IsPositional()) known.emplace_back(option->name);
  }
  RefuseUsage(command, fmt::format("{} has no option `{}`.{}", command->name, name,
                                   DidYouMean(name, known)));
}

std::string ChoiceFor(const Subcommand& command, const Option& option, const std::string& value) {
  const std::vector<std::string> choices(option.choices.begin(), option.choices.end());
  for (const std::string& choice : choices) {
    if (AsciiLower(value) == choice) return choice;
  }
  RefuseUsage(&command, fmt::format("{} is one of {}, not `{}`.{}", option.name,
                                    Join(choices, ", "), value, DidYouMean(value, choices)));
}

void CheckValues(const Subcommand& command, const Option& option,
                 const std::vector<std::string>& given) {
  if (option.IsFlag()) {
    if (std::any_of(given.begin(), given.end(),
                    [](const std::string& one) { return one != "true"; })) {
      RefuseUsage(&command, fmt::format("{} takes no value", option.name));
    }
  } else if (given.size() > 1 && !option.repeatable) {
    RefuseUsage(&command, option.IsPositional()
                              ? fmt::format("{} has no use for `{}`", command.name, given[1])
                              : fmt::format("{} may be given only once", option.name));
  }
}

Arguments::Values ValuesGiven(const CLI::App& parser, const Subcommand& command) {
  Arguments::Values values;
  for (const Option* option : command.AllOptions()) {
    std::vector<std::string> given = parser.get_option(std::string(option->name))->results();
    if (given.empty()) continue;
    CheckValues(command, *option, given);
    if (!option->choices.empty()) {
      for (std::string& value : given) value = ChoiceFor(command, *option, value);
    }
    values.emplace(option->name, std::move(given));
  }
  return values;
}

const Subcommand* ChosenCommand(const CLI::App& program) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  return chosen.empty() ? nullptr : FindSubcommand(chosen.front()->get_name());
}

}  // namespace

fs::path Arguments::Root() const {
  std::error_code unreadable;
  if (!fs::is_directory(folder_, unreadable)) {
    throw InputError("{} is not a folder. Give -C the folder of your repository", folder_);
  }
  return fs::canonical(folder_);
}

std::string Arguments::Text(std::string_view option, std::string_view fallback) const {
  const auto given = values_.find(option);
  return given != values_.end() ? given->second.back() : std::string(fallback);
}

std::vector<std::string> Arguments::List(std::string_view option) const {
  const auto given = values_.find(option);
  return given != values_.end() ? given->second : std::vector<std::string>();
}

int Arguments::Number(std::string_view option, int fallback) const {
  return Has(option) ? std::stoi(Text(option)) : fallback;
}

fs::path Arguments::Path(std::string_view option) const {
  if (!Has(option)) return {};
  if (Text(option).empty()) RefuseUsage(command_, fmt::format("{} needs a path", option));
  return fs::absolute(Text(option));
}

std::optional<Arguments> ParseArguments(const std::vector<std::string>& words) {
  std::string folder = ".";
  CLI::App program;
  program.set_version_flag("--version", std::string());
  program.add_option("-C", folder)->type_name("DIR");
  program.require_subcommand(0, 1)->fallthrough()->allow_extras();
  for (const Subcommand& command : Subcommands()) Declare(program, command);

  try {
    program.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion&) {
    PrintResult(fmt::format("toolsweep {}\n", kVersion));
    return std::nullopt;
  } catch (const CLI::CallForHelp&) {
    const Subcommand* command = ChosenCommand(program);
    if (command == nullptr) RefuseStrayWord(program, command);
    PrintResult(command != nullptr ? CommandHelp(*command) : ProgramHelp());
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch&) {
    // With any number of values allowed, only the last word can lack one.
    RefuseUsage(ChosenCommand(program), fmt::format("{} needs a value", words.back()));
  } catch (const CLI::ParseError& error) {
    // A mistyped option is the likelier cause of whatever else is wrong.
    RefuseStrayWord(program, ChosenCommand(program));
    RefuseUsage(ChosenCommand(program), error.what());
  }
  const Subcommand* command = ChosenCommand(program);
  RefuseStrayWord(program, command);
  if (command == nullptr) RefuseUsage(command, "name a command, such as `toolsweep run`");
  return Arguments(*command, folder, ValuesGiven(*program.get_subcommands().front(), *command));
}

}  // namespace toolsweep
