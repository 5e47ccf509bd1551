#pragma once

#include <string>
#include <vector>

#include "support/json.h"

namespace toolsweep {

/// A manifest entry: a server tool "act" on "/", with the members of `json` added or replaced.
/// `properties` and `required` stand for the schema's.
Json ToolEntry(const std::string& json);

/// A script element that exposes the tools through the runtime, as integration does.
std::string ExposeScript(const std::vector<Json>& tools);

/// A script element that registers the tool by hand, with `execute` as its function's body.
std::string RegisterScript(const Json& tool, const std::string& execute);

}  // namespace toolsweep
