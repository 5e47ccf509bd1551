#include "coordinator/check/contract_change.h"

#include <fmt/format.h>

#include "coordinator/phases/audit/tool_facts.h"
#include "shards/tool.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// The parameters of `tool` that `other` lacks.
std::string ParametersOnlyIn(const Json& tool, const Json& other) {
  const Json& others = Member(Member(other, "inputSchema"), "properties");
  std::vector<std::string> names;
  for (const auto& property : Member(Member(tool, "inputSchema"), "properties").items()) {
    if (!others.contains(property.key())) names.push_back(fmt::format("`{}`", property.key()));
  }
  return Join(names, ", ");
}

std::string DescribeSchemaChange(const Json& then, const Json& now) {
  std::vector<std::string> parts;
  if (const std::string added = ParametersOnlyIn(now, then); !added.empty()) {
    parts.push_back("now takes " + added);
  }
  if (const std::string dropped = ParametersOnlyIn(then, now); !dropped.empty()) {
    parts.push_back("no longer takes " + dropped);
  }
  return parts.empty() ? "the rules for its parameters differ" : "it " + Join(parts, " and ");
}

std::string EffectsInBrief(const Json& tool) {
  constexpr std::size_t kMaxBytes = 200;
  const std::string effects = DescribeEffects(tool);
  return effects.empty() ? "none" : Shorten(effects, kMaxBytes);
}

}  // namespace

std::string DescribeContractChange(const Json& then, const Json& now) {
  const auto differs = [&](std::string_view key) {
    return Fingerprint(then, key) != Fingerprint(now, key);
  };
  std::vector<std::string> changes;
  if (differs("mutating")) {
    changes.push_back(fmt::format("it was {} and is now {}", MutationName(MutationOf(then)),
                                  MutationName(MutationOf(now))));
  }
  if (differs("gate")) {
    changes.push_back(fmt::format("its gate was {} and is now {}", StringAt(then, "gate", "none"),
                                  StringAt(now, "gate", "none")));
  }
  if (differs("effects")) {
    changes.push_back(fmt::format("its effects were {} and are now {}", EffectsInBrief(then),
                                  EffectsInBrief(now)));
  }
  if (differs("inputSchema")) changes.push_back(DescribeSchemaChange(then, now));
  if (differs("annotations")) changes.emplace_back("its annotations differ");
  // A person had already edited the entry to what the code now says.
  return changes.empty() ? "its code says something else" : Join(changes, "; ");
}

}  // namespace toolsweep
