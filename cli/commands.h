#pragma once

#include "cli/arguments.h"

namespace toolsweep {

enum class ExitCode {
  kOk = 0,
  kFailed = 1,  ///< A tool, a build or a flagged hunk.
  kBadInput = 2,
  kWaitingForPerson = 3,
};

ExitCode Execute(const Arguments& arguments);

}  // namespace toolsweep
