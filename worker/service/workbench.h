#pragma once

#include <memory>

#include "worker/service/job_loop.h"

namespace toolsweep {

/// Runs the real jobs, and keeps from one to the next the parsed files and a browser.
std::unique_ptr<JobRunner> MakeWorkbench(JobHost& host);

}  // namespace toolsweep
