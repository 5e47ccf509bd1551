#include "coordinator/phases/pipeline.h"

#include "coordinator/phases/audit/audit.h"
#include "coordinator/phases/detection.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/integrate/integrate.h"
#include "coordinator/phases/integrate/withdrawal.h"
#include "coordinator/phases/inventory.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/verify.h"

namespace toolsweep {
namespace {

bool RunPhase(Run& run) {
  switch (run.manifest().phase()) {
    case Phase::kDetect:
    case Phase::kInventory:
      RunInventory(run, /*again=*/false);
      return true;
    case Phase::kGate: {
      const bool decided = Advance(run.manifest());
      if (!decided && !ToolsToWithdraw(run.manifest()).empty()) WithdrawTools(run);
      ReportSecurityFindings(run.manifest());
      run.Save();
      return decided;
    }
    case Phase::kIntegrate:
      RunIntegration(run);
      return true;
    case Phase::kVerify:
    case Phase::kHeal:
      return RunVerification(run, /*again=*/false);
    case Phase::kAudit:
      RunAudit(run);
      return true;
    case Phase::kDone:
      break;
  }
  return true;
}

}  // namespace

void Resume(Run& run) {
  RecoverFromBuild(run);
  MergeLeftoverShards(run);
  Rewind(run.manifest());
}

bool RunThrough(Run& run, Phase last) {
  if (run.manifest().phase() >= Phase::kGate && run.manifest().phase() < Phase::kAudit) {
    RefreshDetection(run);
  }
  while (run.manifest().phase() <= last && run.manifest().phase() != Phase::kDone) {
    if (!RunPhase(run)) return false;
  }
  if (last >= Phase::kAudit) CommitAuditIfDue(run);
  return true;
}

}  // namespace toolsweep
