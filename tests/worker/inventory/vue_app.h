#pragma once

#include <string>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {

inline std::string VueSetupFile(const std::string& script, const std::string& markup) {
  return "<script setup lang=\"ts\">\n" + script + "\n</script>\n<template>\n" + markup +
         "\n</template>\n";
}

inline std::string VueOptionsFile(const std::string& script, const std::string& markup) {
  return "<template>\n" + markup + "\n</template>\n<script>\n" + script + "\n</script>\n";
}

/// The names of the properties in the schema of the app's only tool.
inline std::vector<std::string> ParamsOfVueTool(const TinyApp& app) {
  std::vector<std::string> params;
  for (const auto& entry : app.tool()["inputSchema"]["properties"].items())
    params.push_back(entry.key());
  return params;
}

}  // namespace toolsweep
