#pragma once

#include <fmt/format.h>

#include "support/paths.h"
#include "support/text.h"
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {

/// "list.html:3 POST /notes/:id destructive (key)" for each tool: where it is, its first effect,
/// its gate and its parameters.
inline std::vector<std::string> PageToolsOf(const TinyApp& app) {
  std::vector<std::string> lines;
  for (const Json& tool : app.tools()) {
    const Json& effect = tool["effects"][0];
    std::vector<std::string> params;
    for (const auto& property : tool["inputSchema"]["properties"].items())
      params.push_back(property.key());
    std::vector<std::string> parts = {std::string(BaseName(StringsAt(tool, "source").front())),
                                      StringAt(effect, "method", StringAt(effect, "kind")),
                                      StringAt(effect, "path"), StringAt(tool, "gate"),
                                      params.empty() ? "" : fmt::format("({})", Join(params, " "))};
    std::erase(parts, "");
    lines.push_back(Join(parts, " "));
  }
  return lines;
}

/// The files with more added or replaced.
inline FileMap WithFiles(FileMap files, const FileMap& more) {
  for (const auto& [path, text] : more) files[path] = text;
  return files;
}

}  // namespace toolsweep
