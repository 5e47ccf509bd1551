// What the manifest records of our changes to the code, so that they can be audited and undone.
//
// An insertion is {"path", "text", "line": [before, after]}, where `line` is the line as it was
// without any insertion, cut where this one went. A tool's `edits` holds its insertions, its table
// as {"path"}, and each insertion of `pipeline.setupEdits` that it needs as {"path", "setup": key}.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "support/json.h"

namespace toolsweep {

using EditRecords = std::vector<Json>;

/// A longer line is not recorded, so it must not be broken up either.
inline constexpr std::size_t kMaxRecordedLine = 1500;

inline constexpr const char* kRuntimeVendored = "runtimeVendored";
inline constexpr const char* kRuntimeStarted = "runtimeStarted";
inline constexpr const char* kOriginTrialNoted = "originTrialNoted";

/// The `data-mcp-` name that the edit inserts, which stands for one element; or empty.
std::string MarkerOf(const Json& edit);

/// What a tool's `edits` holds for a setup edit that it needs.
Json ReferenceTo(const Json& setup_edit);

bool IsTableEdit(const Json& edit);

/// Why a person must wire the tool, if so.
std::optional<std::string> WhyUnwired(const Json& tool);

/// In the code by another program's or a person's doing, so there is no record of how.
bool IsWiredByOthers(const Json& tool);

template <typename List>
void AppendOnce(List& list, const Json& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

}  // namespace toolsweep
