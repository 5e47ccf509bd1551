#include "worker/service/workbench.h"

#include "support/error.h"
#include "support/json.h"
#include "support/passing_fault.h"
#include "worker/plan/plan.h"
#include "worker/survey/analysis_jobs.h"
#include "worker/survey/survey.h"
#include "worker/syntax/tree_packing.h"
#include "worker/verify/verifier.h"

namespace toolsweep {
namespace {

/// Past this a worker forgets its files between two jobs. The largest apps take a fifth of it.
constexpr std::size_t kMaxProjectBytes = std::size_t{256} << 20;
/// Between two apps it forgets them sooner, since few will be needed again.
constexpr std::size_t kMaxBytesOfOtherApps = std::size_t{96} << 20;

class Workbench final : public JobRunner {
 public:
  explicit Workbench(JobHost& host) : host_(host), verifier_(host) { had_passing_fault = false; }

  std::string Run(wire::JobKind kind, const std::string& spec) override {
    return CompactJson(ShardOf(kind, ParseJson(spec, "the job")));
  }

 private:
  Json ShardOf(wire::JobKind kind, const Json& spec) {
    switch (kind) {
      case wire::JOB_KIND_SURVEY:
        return RunSurveyJob(ProjectFor(spec), spec);
      case wire::JOB_KIND_INVENTORY:
        return RunInventoryJob(ProjectFor(spec), spec);
      case wire::JOB_KIND_PARSE_AHEAD:
        ParseAhead(ProjectFor(spec), spec);
        return nullptr;
      case wire::JOB_KIND_PLAN:
        return PlanEdits(ProjectFor(spec), spec);
      case wire::JOB_KIND_VERIFY:
        return verifier_.Run(spec);
      default:
        throw Error("this worker does not know jobs of kind {}", static_cast<int>(kind));
    }
  }

  Project& ProjectFor(const Json& spec) {
    if (!files_) {
      files_.emplace(host_.Files());
      trees_ = TreeStoreOf(files_->root());
    }
    const std::string app = StringAt(Member(spec, "app"), "id", app_);
    const std::size_t limit =
        std::exchange(app_, app) == app ? kMaxProjectBytes : kMaxBytesOfOtherApps;
    if (!project_ || project_->bytes_held() > limit) project_.emplace(*files_, &*trees_);
    return *project_;
  }

  JobHost& host_;
  std::optional<FileIndex> files_;
  std::optional<SharedStore> trees_;
  std::optional<Project> project_;
  std::string app_;  ///< Of the last job that had one.
  Verifier verifier_;
};

}  // namespace

std::unique_ptr<JobRunner> MakeWorkbench(JobHost& host) {
  return std::make_unique<Workbench>(host);
}

}  // namespace toolsweep
