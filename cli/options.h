// The options that several commands share, and what they come to.
#pragma once

#include "cli/arguments.h"
#include "coordinator/phases/run.h"
#include "shards/scope.h"

namespace toolsweep {

/// `--json`, for a command's own list.
Option JsonOption();

Option CrawlOption();

/// The tools that a command acts on, one or more.
Option ToolIdsOption();

/// For commands that dispatch jobs.
OptionGroup WorkerOptions();
OptionGroup ScopeOptions();

/// For commands that verify.
OptionGroup VerificationOptions();

RunOptions RunOptionsFrom(const Arguments& arguments);

/// Empty for a command without ScopeOptions, which leaves the recorded scope as it is.
std::optional<Scope> ScopeFrom(const Arguments& arguments);

}  // namespace toolsweep
