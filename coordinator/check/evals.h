// The two input files of webmcp-evals, which tests whether a language model picks the right tool.
#pragma once

#include <string>
#include <vector>

#include "shards/manifest.h"
#include "shards/scope.h"

namespace toolsweep {

/// The approved tools in scope that are not skipped. With a `route`, only those offered on it.
std::vector<const Json*> ToolsForEvals(const Manifest& manifest, const Scope& scope,
                                       const std::string& route);

/// One case for each tool: a request in words, and the call that should follow from it.
Json EvalCases(const std::vector<const Json*>& tools);

/// The tools as `webmcp-evals local` offers them to the model.
Json EvalToolSchemas(const std::vector<const Json*>& tools);

}  // namespace toolsweep
