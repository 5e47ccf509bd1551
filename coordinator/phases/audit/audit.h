#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Maps or flags every hunk since the baseline, records that as `pipeline.audit`, and writes the
/// report. It reverts nothing. In the audit phase it also completes the run.
void RunAudit(Run& run);

/// Makes the last commit of the manifest and the report, if a run ended between `done` and that.
void CommitAuditIfDue(Run& run);

/// From the manifest as it stands. A report that someone else wrote is copied aside first.
void WriteReport(Run& run);

std::size_t CountFlaggedHunks(const Manifest& manifest);

}  // namespace toolsweep
