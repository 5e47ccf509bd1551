#include "tests/testing/tool_entries.h"

#include <fmt/core.h>

namespace toolsweep {
namespace {

Json DefinitionOf(Json tool) {
  tool["name"] = tool["id"];
  return tool;
}

}  // namespace

Json ToolEntry(const std::string& json) {
  Json tool = ParseJson(R"({"id": "act", "description": "Acts.", "mutating": "server", "route": "/",
    "properties": {}, "required": [], "examples": {"valid": {}, "invalid": {"unknown": 1}},
    "expect": {"result": "ok"}})",
                        "the default tool");
  tool.update(ParseJson(json, "the test's tool"));
  tool["inputSchema"] =
      Json{{"type", "object"}, {"properties", tool["properties"]}, {"required", tool["required"]}};
  if (!tool.contains("annotations"))
    tool["annotations"] = Json{{"readOnlyHint", tool["mutating"] == false}};
  return tool;
}

std::string ExposeScript(const std::vector<Json>& tools) {
  Json definitions = Json::array();
  for (const Json& tool : tools) definitions.push_back(DefinitionOf(tool));
  return fmt::format(
      R"(<script type="module">import {{ exposeTools }} from "/runtime/webmcpify.js"; exposeTools({});</script>)",
      CompactJson(definitions));
}

std::string RegisterScript(const Json& tool, const std::string& execute) {
  return fmt::format(
      "<script>document.modelContext.registerTool({{...{}, async execute(input) {{ {} "
      "}}}});</script>",
      CompactJson(DefinitionOf(tool)), execute);
}

}  // namespace toolsweep
