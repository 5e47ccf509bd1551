#pragma once

#include "coordinator/phases/audit/report_page.h"
#include "shards/manifest.h"

namespace toolsweep {

/// The sections on what became of the tools: by role, failures, repairs, by status and by area.
void AddResults(ReportPage& report, const Manifest& manifest, const fs::path& root);

/// A cell with the tool's id.
ReportPage::Cell NameCell(const Json& tool);

}  // namespace toolsweep
