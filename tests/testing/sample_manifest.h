#pragma once

#include <string>

#include "support/json.h"

namespace toolsweep {

/// A tool entry as analysis would propose it, with `overrides` on top.
Json SampleTool(const std::string& id, const Json& overrides = Json::object());

/// A version 3 manifest with one area, "main", and one app.
Json SampleManifest(const std::string& phase, const std::vector<Json>& tools = {});

}  // namespace toolsweep
