#include "worker/service/worker.h"

#include <sys/resource.h>

#include "support/error.h"
#include "worker/browser/browser.h"
#include "worker/service/workbench.h"

namespace toolsweep {
namespace {

std::string WhyNoBrowser(const WorkerSettings& settings) {
  try {
    FindBrowser(/*headed=*/false);
    // A broken browser would cost a cluster every job that came here. On the coordinator's own
    // machine a job says as much itself, and an inventory is not kept waiting.
    if (!settings.IsLocal()) const Browser trial(/*headed=*/false);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

void RunWorker(const WorkerSettings& settings) {
  // A core dump would put on this machine's disk the logins that it and its browser hold.
  const rlimit nothing{};
  if (!settings.IsLocal()) setrlimit(RLIMIT_CORE, &nothing);
  ServeJobs(settings, WhyNoBrowser(settings), MakeWorkbench);
}

}  // namespace toolsweep
