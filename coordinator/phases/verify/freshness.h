#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "coordinator/phases/run.h"
#include "shards/edits.h"

namespace toolsweep {

/// Tells whether a tool's evidence still speaks of the code as it is. Reads each file once.
class Freshness {
 public:
  Freshness(fs::path root, const Manifest& manifest);

  /// The keys of `verifiedAgainst` that say what was verified: `entry`, `files` and `roles`.
  Json Stamp(const Json& tool);

  /// Such as "src/a.tsx has changed". Empty for a tool that toolsweep has not verified.
  std::optional<std::string> WhyStale(const Json& tool);

  /// Whether the code still holds the tool's insertions, and its definition as the manifest has it.
  bool IsAsIntegrated(const Json& tool);

 private:
  const std::optional<std::string>& CodeOf(const std::string& path);
  /// Of the file without our insertions, so that a neighbour's marker does not concern a tool.
  const std::string& HashOf(const std::string& path);
  const Json& TableAt(const std::string& path);
  std::vector<std::string> PathsThatLostEdits(const Json& tool);

  fs::path root_;
  const Manifest& manifest_;

  std::unordered_map<std::string, EditRecords> insertions_;  ///< By path.
  std::unordered_map<std::string, std::optional<std::string>> code_;
  std::unordered_map<std::string, std::string> hashes_;
  std::unordered_map<std::string, Json> tables_;
};

/// Makes the verified tools in scope that a change affects `integrated` again.
void ReopenStaleTools(Run& run);

}  // namespace toolsweep
