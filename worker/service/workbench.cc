#include "worker/service/workbench.h"

#include "support/error.h"
#include "support/json.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/plan.h"
#include "worker/survey/survey.h"
#include "worker/verify/verifier.h"

namespace toolsweep {
namespace {

class Workbench final : public JobRunner {
 public:
  explicit Workbench(JobHost& host) : host_(host), verifier_(host) {}

  std::string Run(wire::JobKind kind, const std::string& spec) override {
    return CompactJson(ShardOf(kind, ParseJson(spec, "the job")));
  }

 private:
  Json ShardOf(wire::JobKind kind, const Json& spec) {
    switch (kind) {
      case wire::JOB_KIND_SURVEY:
        return SurveyApp(project(), spec);
      case wire::JOB_KIND_INVENTORY:
        return InventoryArea(project(), spec);
      case wire::JOB_KIND_PLAN:
        return PlanEdits(project(), spec);
      case wire::JOB_KIND_VERIFY:
        return verifier_.Run(spec);
      default:
        throw Error("this worker does not know jobs of kind {}", static_cast<int>(kind));
    }
  }

  Project& project() {
    if (!project_) project_.emplace(files_.emplace(host_.Files()));
    return *project_;
  }

  JobHost& host_;
  std::optional<FileIndex> files_;
  std::optional<Project> project_;
  Verifier verifier_;
};

}  // namespace

std::unique_ptr<JobRunner> MakeWorkbench(JobHost& host) {
  return std::make_unique<Workbench>(host);
}

}  // namespace toolsweep
