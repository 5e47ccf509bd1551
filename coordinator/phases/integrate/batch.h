#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "coordinator/phases/integrate/change_set.h"
#include "coordinator/phases/run.h"
#include "shards/edits.h"

namespace toolsweep {

/// What a batch would do. Nothing has been written yet.
struct Batch {
  explicit Batch(Run& run);

  bool AddsTools() const;

  /// The tool's `edits` after the batch.
  const Json& EditsOf(const Json& tool) const;

  /// The insertions that will be in the code after the batch, by path.
  std::map<std::string, EditRecords> Staying(const Manifest& manifest) const;

  ChangeSet changes;
  std::map<std::string, Json> edits;  ///< By tool id: its `edits`, or null to take it out.
  std::map<std::string, std::string> refusals;  ///< By tool id: why it cannot be wired.
  Json setup_edits;                             ///< `pipeline.setupEdits` after the batch.
  Json runtimes;                                ///< `pipeline.runtimes` after the batch.
  std::set<std::string> generated;
  std::map<std::string, EditRecords> made;   ///< By path.
  std::map<std::string, EditRecords> going;  ///< By path.
  std::string subject;             ///< Of its commit, unless it exposes or withdraws tools.
  std::vector<std::string> notes;  ///< For the person: what it has to leave in place.
};

/// The insertions that the manifest records in this file.
EditRecords RecordedInsertions(Run& run, const std::string& path);

struct BatchRequest {
  std::vector<Json*> adding;
  std::vector<Json*> withdrawing;
  /// A person has named the tools, so their edits also leave files that are dirty at the baseline.
  bool by_name = false;
};

class BatchPlanner {
 public:
  explicit BatchPlanner(Run& run) : run_(run) {}

  /// Has a worker plan the insertions, takes out those that no tool needs any more, and brings the
  /// generated files into line. Throws a StalePlan if a file changes meanwhile.
  Batch Plan(const BatchRequest& request);

 private:
  Json RequestPlan(const std::vector<Json*>& tools);
  Batch PlanAdditions(const std::vector<Json*>& tools);

  Run& run_;
  std::optional<std::vector<std::string>> listed_files_;
  std::vector<std::string> submodules_;
};

}  // namespace toolsweep
