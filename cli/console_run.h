// What the commands that change the manifest have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "cli/console_progress.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// A Run as the command line asks for it: locked, in scope, and with progress on standard error.
class ConsoleRun {
 public:
  explicit ConsoleRun(const Arguments& arguments);
  ~ConsoleRun();

  Run& run() { return run_; }
  Manifest& manifest() { return run_.manifest(); }

  /// Prints `text` above the status, or the status alone as JSON, and passes `code` on.
  ExitCode Finish(const std::string& text, ExitCode code = ExitCode::kOk);

  /// The tools and what to decide, if the run stands at the gate and the output is for a person.
  std::string GateViewIfWaiting();

  /// Failed if a tool has failed.
  ExitCode CodeForTools();

  /// Throws an InputError that names the next command, if the run has not come so far.
  void RequirePhase(Phase earliest);

 private:
  const Arguments& arguments_;
  ConsoleProgress progress_;
  Run run_;
};

/// "Approved 2 tools: a, b.", as a line.
std::string DescribeDecision(std::string_view verb, const std::vector<std::string>& ids);

}  // namespace toolsweep
