#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shards/scope.h"

namespace toolsweep {

/// The command line, checked for all that can be known without the manifest.
struct Arguments {
  std::string command;
  std::string folder = ".";
  int workers = 1;
  bool json = false;
  bool headed = false;
  bool dry_run = false;
  bool undecided = false;

  bool takes_scope = false;
  Scope scope;
  std::string subject;

  std::vector<std::string> ids;
  bool read_only = false;
  bool client = false;
  bool rest = false;
  std::string note;
  bool fill_only = false;
  std::string production_effect;
  std::string lift_gate;

  std::string commit_policy;
  bool commit_state = false;
  bool disposable_data = false;

  std::string address;
  std::string worker_name;
};

/// Empty if it has printed the help or the version. Throws an InputError for bad usage.
std::optional<Arguments> ParseArguments(int argc, char** argv);

}  // namespace toolsweep
