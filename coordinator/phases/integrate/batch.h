#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "coordinator/phases/integrate/change_set.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// What a batch would do. Nothing has been written yet.
struct Batch {
  explicit Batch(StateDir& state) : changes(state) {}

  ChangeSet changes;
  std::map<std::string, Json> edits;  ///< By tool id: its `edits`, or null to take it out.
  std::map<std::string, std::string> refusals;  ///< By tool id: why it cannot be wired.
  Json setup_edits = Json::array();
  std::map<std::string, std::set<std::string>> setup_paths;  ///< By key of `pipeline.setup`.
  std::set<std::string> generated;
};

/// Has a worker plan the insertions for these tools of one app, and adds the generated files.
Batch PlanAddition(Run& run, const std::vector<Json*>& tools);

/// Takes these tools of one app out of their tables, with the markers that no other tool uses.
Batch PlanWithdrawal(Run& run, const std::vector<Json*>& tools);

}  // namespace toolsweep
