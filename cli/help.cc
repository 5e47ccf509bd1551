#include "cli/help.h"

#include <fmt/format.h>

#include <array>

#include "cli/terminal.h"

namespace toolsweep {
namespace {

constexpr std::size_t kCommandColumn = 15;
constexpr std::size_t kOptionColumn = 24;

constexpr std::array<std::string_view, 5> kSectionTitles = {
    "Run the pipeline", "Decide at the gate", "Look and check", "Work beyond this machine",
    "Set up your tools"};

std::string HelpHeading(std::string_view title) {
  return fmt::format("\n{}\n", Paint(Tone::kStrong, title));
}

/// A term that is too long for its column gets a line of its own.
std::string HelpRow(std::string_view term, std::string_view meaning, std::size_t column) {
  const std::string text = WrapText(meaning, column);
  if (term.size() + 4 > column) return fmt::format("  {}\n{:{}}{}\n", term, "", column, text);
  return fmt::format("  {:{}}{}\n", term, column - 2, text);
}

std::string SpellingInHelp(const Option& option) {
  if (option.IsFlag()) return std::string(option.name);
  if (option.IsPositional())
    return fmt::format("{}{}", option.name, option.repeatable ? "..." : "");
  return fmt::format("{} {}", option.name, option.value);
}

std::string OptionRows(std::string_view title, const std::vector<Option>& options) {
  std::string text = options.empty() ? "" : HelpHeading(title);
  for (const Option& option : options) {
    std::string meaning(option.help);
    if (!option.choices.empty()) meaning += fmt::format(": {}", fmt::join(option.choices, " | "));
    if (option.repeatable && !option.IsPositional()) meaning += "; may be repeated";
    text += HelpRow(SpellingInHelp(option), meaning, kOptionColumn);
  }
  return text;
}

std::string ExampleRows(const std::vector<UsageExample>& examples) {
  std::string text = HelpHeading("Examples");
  for (const UsageExample& example : examples) {
    text +=
        fmt::format("  toolsweep {}\n      {}\n", example.arguments, WrapText(example.purpose, 6));
  }
  return text;
}

std::string UsageLine(const Subcommand& command) {
  std::string line = fmt::format("toolsweep [-C DIR] {}", command.name);
  bool has_more = false;
  for (const Option* option : command.AllOptions()) {
    if (option->required) {
      line += fmt::format(" {}", SpellingInHelp(*option));
    } else if (option->IsPositional()) {
      line += fmt::format(" [{}]", SpellingInHelp(*option));
    } else {
      has_more = true;
    }
  }
  return fmt::format("{}  {}{}\n", HelpHeading("Usage"), line, has_more ? " [OPTIONS]" : "");
}

}  // namespace

std::string ProgramHelp() {
  std::string text = fmt::format(
      "{}\n{}  toolsweep [-C DIR] COMMAND [OPTIONS]\n",
      WrapText("Makes the web apps of a repository usable by browser agents, as WebMCP tools.", 0),
      HelpHeading("Usage"));
  std::optional<HelpSection> section;
  for (const Subcommand& command : Subcommands()) {
    if (section != command.section) {
      text += HelpHeading(kSectionTitles.at(static_cast<std::size_t>(command.section)));
    }
    section = command.section;
    text += HelpRow(command.name, command.purpose, kCommandColumn);
  }
  text += HelpHeading("Options");
  text += HelpRow("-C DIR", "Work in this folder", kCommandColumn);
  text += HelpRow("-h, --help", "Show this help, or that of a command", kCommandColumn);
  text += HelpRow("--version", "Show the version", kCommandColumn);
  return text +
         ExampleRows({{"run", "Find the actions and stop at the gate; run it again after deciding"},
                      {"approve --help", "Show a command's options and examples"}});
}

std::string CommandHelp(const Subcommand& command) {
  std::string text = WrapText(fmt::format("{}. {}", command.purpose, command.details), 0) + "\n";
  text += UsageLine(command) + OptionRows("Options", command.options);
  for (const OptionGroup& group : command.groups) text += OptionRows(group.title, group.options);
  return text + ExampleRows(command.examples);
}

}  // namespace toolsweep
