#include "coordinator/check/sarif.h"

#include <fmt/format.h>

#include <map>

#include "support/hash.h"
#include "support/json.h"
#include "support/text.h"
#include "support/version.h"

namespace toolsweep {
namespace {

std::string PathAsUri(std::string_view path) {
  std::string uri;
  for (const char byte : path) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_plain = std::isalnum(code) != 0 || Contains("/-._~", {&byte, 1});
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return uri;
}

/// Viewers read `[text](target)` in a message as a link, and `{0}` as a placeholder.
std::string SarifText(std::string_view text) {
  std::string escaped;
  for (const char byte : OneLine(text)) {
    if (byte == '[' || byte == ']' || byte == '\\') escaped += '\\';
    if (byte == '{' || byte == '}') escaped += byte;
    escaped += byte;
  }
  return escaped;
}

Json SarifRules() {
  Json rules = Json::array();
  for (const DriftRule& rule : kDriftRules) {
    rules.push_back({{"id", rule.id},
                     {"shortDescription", {{"text", rule.title}}},
                     {"fullDescription", {{"text", fmt::format("{}.", rule.title)}}},
                     {"help", {{"text", rule.remedy}}},
                     {"defaultConfiguration", {{"level", "error"}}}});
  }
  return rules;
}

}  // namespace

Json DriftAsSarif(const std::vector<Drift>& drifts, std::string_view prefix) {
  Json results = Json::array();
  std::map<std::string, int> repeats;
  for (const Drift& drift : drifts) {
    const Json location = {
        {"artifactLocation", {{"uri", PathAsUri(fmt::format("{}{}", prefix, drift.path))}}},
        {"region", {{"startLine", drift.line}}}};
    // Free of line numbers, so that an alert stays the same one when its code moves.
    const std::string hash = HashHex(fmt::format("{} {}{}", drift.rule().id, prefix,
                                                 drift.tool.empty() ? drift.path : drift.tool));
    results.push_back(
        {{"ruleId", drift.rule().id},
         {"ruleIndex", static_cast<int>(drift.kind)},
         {"level", "error"},
         {"message",
          {{"text", SarifText(fmt::format("{} {}", drift.message, drift.rule().remedy))}}},
         {"locations", Json::array({{{"physicalLocation", location}}})},
         {"partialFingerprints", {{"toolsweep/v1", fmt::format("{}:{}", hash, ++repeats[hash])}}}});
  }
  const Json driver = {{"name", "toolsweep"}, {"version", kVersion}, {"rules", SarifRules()}};
  return {
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Json::array({{{"tool", {{"driver", driver}}}, {"results", std::move(results)}}})}};
}

}  // namespace toolsweep
