#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "shards/state_dir.h"
#include "tests/testing/notes_pages.h"
#include "tests/testing/program.h"

namespace toolsweep {

/// The notes pages, committed in `origin`, and whatever a script makes of them in `work`.
class GitCheckout : public testing::Test {
 protected:
  GitCheckout();

  /// Runs the script beside `origin`. toolsweep then works in the folder where it ends.
  void Arrange(const std::string& script);

  /// In that folder. Throws if it fails.
  std::string InRoot(const std::string& line) const;
  /// Runs toolsweep there, expects this exit code, and gives all that it printed.
  std::string Sweep(std::vector<std::string> arguments, int expected_status = 0) const;

  Json State() const { return Json::parse(ReadFile(root_ / kManifestPath)); }
  std::vector<std::string> FilesWithTools() const;
  /// From the gate: approves these pages' tools, and no others.
  void Decide(const std::vector<std::string>& files, const std::string& policy) const;

  bool GitHasReftable() const;

  TempRepo scratch_;
  fs::path root_;
  std::map<std::string, std::string> environment_;
};

}  // namespace toolsweep
