#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shards/manifest.h"

// A person's decisions. Each function changes only the manifest in memory, moves the phase on or
// back as the decision requires, and throws an InputError for a decision that is not allowed.

namespace toolsweep {

struct Approval {
  std::string note;  ///< Required for a tool that writes to the server.
  bool fill_only = false;
  std::string production_effect;
  std::string lift_gate;
};

struct Policy {
  std::string commits;  ///< "commit-per-batch" or "no-commit".
  bool commit_state = false;
  bool disposable_data = false;
};

Json& ToolNamed(Manifest& manifest, const std::string& id);

/// Leaves the phase as it is.
void MarkRejected(Manifest& manifest, Json& tool);

void ApproveTool(Manifest& manifest, const std::string& id, const Approval& approval);

/// Approves the undecided tools of these kinds, and names them. Never a tool that writes to the
/// server.
std::vector<std::string> ApproveInBulk(Manifest& manifest, bool read_only, bool client);

/// The same for those of these tools that only read or change only the user's browser.
std::vector<std::string> ApproveAmong(Manifest& manifest, const std::vector<std::string>& ids);

void RejectTools(Manifest& manifest, const std::vector<std::string>& ids);

/// Takes approvals and rejections back. A gate that was lifted closes again.
void UndecideTools(Manifest& manifest, const std::vector<std::string>& ids);

/// Sets what an agent reads. A tool that is in the code is integrated and verified again.
void EditTool(Manifest& manifest, const std::string& id, const std::string& name,
              std::string_view description);

std::vector<std::string> UndecidedTools(Manifest& manifest);

/// Lets skipped tools be integrated or verified again.
void RetryTools(Manifest& manifest, const std::vector<std::string>& ids);

void SetPolicy(Manifest& manifest, const Policy& policy, bool has_git);

/// Why a tool whose status says that it was approved, perhaps by hand, may not be exposed.
std::optional<std::string> MissingApproval(const Json& tool);

/// True if an approval can only make the tool fill-only: it has a gate, and no run is done yet.
bool StaysFillOnly(const Manifest& manifest, const Json& tool);

/// True if calling the tool changes something with no click of the user's.
bool SubmitsByItself(const Json& tool);

bool HasDisposableData(const Manifest& manifest, const Json& app);

/// The effect on production that a person has allowed verification to cause once, or empty.
std::string ProductionEffect(const Json& tool);

}  // namespace toolsweep
