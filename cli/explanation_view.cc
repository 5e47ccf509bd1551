#include <fmt/format.h>

#include <algorithm>

#include "cli/explain.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string Fact(std::string_view name, std::string_view value) {
  return value.empty() ? "" : fmt::format("  {}: {}\n", name, OneLine(value));
}

std::string StepsView(std::string_view heading, const Json& steps) {
  std::size_t width = 0;
  for (const Json& step : steps) width = std::max(width, StringAt(step, "at").size());
  std::string text = fmt::format("  {}\n", OneLine(heading));
  for (const Json& step : steps) {
    text += OneLine(fmt::format("    {:<{}}  {}", StringAt(step, "at"), width,
                                StringAt(step, "code"))) +
            "\n";
  }
  return text;
}

std::string ToolFacts(const Json& tool) {
  const std::string gate = StringAt(tool, "gate");
  std::vector<std::string> inputs;
  for (const auto& input : Member(Member(tool, "inputSchema"), "properties").items())
    inputs.push_back(input.key());
  return OneLine(fmt::format("{}: {}, {}{}", IdOf(tool), MutationName(MutationOf(tool)),
                             StringAt(tool, "status"), gate.empty() ? "" : ", gate: " + gate)) +
         "\n" + Fact("Description", StringAt(tool, "description")) +
         Fact("Input", Join(inputs, ", ")) + Fact("Route", StringAt(tool, "route")) +
         Fact("Open to", Join(AuthOf(tool), ", ")) + Fact("Notes", StringAt(tool, "notes")) +
         Fact("Not wired", StringAt(tool, "unwired")) +
         Fact("Last failure", StringAt(Member(tool, "failure"), "detail"));
}

std::string VerdictView(const Json& verdict) {
  const Json& tool = Member(verdict, "tool");
  std::string text =
      tool.is_object() ? ToolFacts(tool)
                       : OneLine(fmt::format("No tool for {}: it {}", StringAt(verdict, "element"),
                                             StringAt(verdict, "reason"))) +
                             "\n";
  text += Fact("Note", StringAt(verdict, "note"));
  if (!verdict.contains("control")) {
    return text +
           Fact("Source", Join(StringsAt(tool.is_object() ? tool : verdict, "source"), ", "));
  }
  text += StepsView("Element", verdict["control"]);
  for (const Json& chain : verdict["effects"])
    text += StepsView("It " + StringAt(chain, "effect"), chain["steps"]);
  return text;
}

}  // namespace

std::string ExplanationView(const Json& explanation) {
  std::vector<std::string> parts;
  for (const Json& verdict : explanation["verdicts"]) parts.push_back(VerdictView(verdict));
  if (explanation.contains("leftOut")) {
    parts.push_back(fmt::format("Left out: {}.\n", StringAt(explanation, "leftOut")));
  } else if (parts.empty()) {
    parts.emplace_back("No interactive element is written there.\n");
  }
  if (explanation.contains("problem"))
    parts.push_back(OneLine("The file was " + StringAt(explanation, "problem")) + ".\n");
  if (const std::vector<std::string> ids = StringsAt(explanation, "passesThrough"); !ids.empty())
    parts.push_back(OneLine("These tools reach their effect through it: " + Join(ids, ", ")) +
                    "\n");
  return Join(parts, "\n");
}

}  // namespace toolsweep
