// The record of healing: `attempts` and `repairs` on a tool, and `pipeline.healing`.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "shards/edits.h"
#include "shards/manifest.h"

namespace toolsweep {

inline constexpr int kMaxHealAttempts = 3;

/// A change to how one tool is integrated, which leaves its contract as it is.
struct Repair {
  Json* tool = nullptr;
  std::string kind;
  std::string what;                          ///< For people.
  Json values = Json::object();              ///< New values of its entry. Null takes a key out.
  std::map<std::string, std::string> files;  ///< New contents, by path.
  EditRecords markers;                       ///< The insertions that `files` gain.
  EditRecords dropped_markers;               ///< And those that they lose.
  Json copies;  ///< Where their old contents are, if not only markers differ.
};

inline constexpr std::string_view kFixerKind = "fixer";

/// Exchanges `values` with those in the tool's entry, so a second call takes it back.
void SwapValues(Json& tool, Json& values);

/// Counts an attempt and puts the repair's values into the entry. The tool is then `integrated`,
/// and the repair open until it is verified or given up.
void RecordRepair(Repair repair);

/// Counts an attempt that changed nothing. `outcome` is "refused" or "gate".
void RecordFruitlessAttempt(const Repair& repair, std::string_view outcome);

/// Those that are neither kept nor undone yet, the latest first.
std::vector<Json*> OpenRepairs(Json& tool);
void KeepRepairs(Json& tool);

/// Something has been healed since all tools were last verified together.
bool IsHealing(const Manifest& manifest);
void SetHealing(Manifest& manifest, bool healing);

}  // namespace toolsweep
