#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/subcommand.h"

namespace toolsweep {

/// A command line that meets its command's declaration. Options go by their declared names; one
/// that was not given, or that the command does not take, reads as absent.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(const Subcommand& command, std::string folder, Values values)
      : command_(&command), folder_(std::move(folder)), values_(std::move(values)) {}

  const Subcommand& command() const { return *command_; }

  /// The folder of `-C`, in full. Throws an InputError if it is none.
  std::filesystem::path Root() const;

  bool Has(std::string_view option) const { return values_.contains(option); }
  std::string Text(std::string_view option, std::string_view fallback = "") const;
  std::vector<std::string> List(std::string_view option) const;

  /// For an option with a `range`.
  int Number(std::string_view option, int fallback) const;

  /// In full, a relative one being taken from where the user stands. Empty if it was not given.
  std::filesystem::path Path(std::string_view option) const;

 private:
  const Subcommand* command_;
  std::string folder_;
  Values values_;
};

/// `words` are those after the program's name. Empty if it has printed the help or the version.
/// Throws an InputError for bad usage.
std::optional<Arguments> ParseArguments(const std::vector<std::string>& words);

}  // namespace toolsweep
