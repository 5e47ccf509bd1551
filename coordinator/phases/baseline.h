// Where a wave of edits starts: the commit that the audit compares with, and the files that held
// someone's uncommitted work then.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// True if the file held uncommitted work at the baseline.
bool IsUntouchable(const Manifest& manifest, const std::string& path);

/// Records HEAD and the files that hold someone's uncommitted work, which we then never touch.
void RecordBaseline(Run& run, const std::vector<std::string>& dirty);

/// Before editing: takes a new baseline for a new wave, and frees the files whose uncommitted work
/// a person has committed or discarded since.
void UpdateBaseline(Run& run);

/// Tells the person at the gate which tools would need an untouchable file.
void ReportUntouchableTools(Manifest& manifest);

/// Where there is no baseline commit, a copy of each file from before the wave's first edit stands
/// in for it.
void KeepBaselineCopy(Run& run, const std::string& path);
std::optional<std::string> ReadBaselineCopy(Run& run, const std::string& path);

}  // namespace toolsweep
