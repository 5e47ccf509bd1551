#include "coordinator/check/evals.h"

#include <fmt/format.h>

#include <algorithm>

#include "shards/tool.h"
#include "support/text.h"

namespace toolsweep {
namespace {

Json EvalCase(const Json& tool) {
  Json arguments = Json::object();
  std::vector<std::string> values;
  for (const auto& [parameter, value] : Member(Member(tool, "examples"), "valid").items()) {
    // Only the running page knows a row's key, or the options of a list that it loads.
    const bool is_open = value == "*";
    arguments[parameter] = is_open ? Json{{"$any", true}} : value;
    values.push_back(is_open ? fmt::format("any {}", parameter)
                             : fmt::format("{} {}", parameter, CompactJson(value)));
  }
  // A description starts with what the tool does, and goes on with how.
  const std::string description = StringAt(tool, "description", IdOf(tool));
  std::string request =
      description.substr(0, std::min(description.find(": "), description.find(". ")));
  if (!request.ends_with('.')) request += '.';
  if (!values.empty()) request += fmt::format(" Use {}.", Join(values, ", "));

  const Json message = {{"role", "user"}, {"type", "message"}, {"content", request}};
  const Json call = {{"functionName", IdOf(tool)}, {"arguments", std::move(arguments)}};
  return {{"name", IdOf(tool)},
          {"messages", Json::array({message})},
          {"expectedCall", Json::array({call})}};
}

}  // namespace

std::vector<const Json*> ToolsForEvals(const Manifest& manifest, const Scope& scope,
                                       const std::string& route) {
  std::vector<const Json*> tools;
  for (const Json& tool : manifest.tools()) {
    if (!IsAccepted(tool) || StatusOf(tool) == Status::kSkipped || !scope.HoldsTool(tool)) continue;
    const std::vector<std::string> routes = RoutesOfTool(tool);
    if (route.empty() || std::count(routes.begin(), routes.end(), route) > 0) {
      tools.push_back(&tool);
    }
  }
  return tools;
}

Json EvalCases(const std::vector<const Json*>& tools) {
  Json cases = Json::array();
  for (const Json* tool : tools) cases.push_back(EvalCase(*tool));
  return cases;
}

Json EvalToolSchemas(const std::vector<const Json*>& tools) {
  Json schemas = Json::array();
  for (const Json* tool : tools) {
    schemas.push_back({{"name", IdOf(*tool)},
                       {"description", StringAt(*tool, "description")},
                       {"inputSchema", Member(*tool, "inputSchema")},
                       {"outputSchema", nullptr}});
  }
  return {{"tools", std::move(schemas)}};
}

}  // namespace toolsweep
