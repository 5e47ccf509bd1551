#pragma once

#include <string_view>

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// The verdict on each interactive element of a file, with the steps behind it:
///
///     {"source": "a.tsx:3", "lastLine": 5, "control": [step],
///      "effects": [{"effect": "writes to a server: POST /notes", "steps": [step]}]}
///
/// and either "tool", as the inventory would propose it now, or "element" and "reason". A step is
/// {"at": "api.ts:7", "code": "that line"}. A tool that only reads the page has no steps.
Json ExplainFile(Project& project, const Json& app, std::string_view path);

}  // namespace toolsweep
