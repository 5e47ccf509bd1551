#pragma once

#include <string_view>

#include "coordinator/fanout/job.h"
#include "support/file_index.h"

namespace toolsweep {

/// Throws an Error that says why, unless `bytes` is a JSON object of bounded depth that claims
/// nothing but what is the job's to give: no status or approval, no other area or tool, and no path
/// outside the run's files and the job's apps.
void CheckRemoteShard(const Job& job, std::string_view bytes, const FileIndex& files);

}  // namespace toolsweep
