#include "coordinator/phases/run.h"

#include <fmt/format.h>

namespace toolsweep {
namespace {

Json DescribeWorkers(const WorkerPool& pool) {
  Json workers = Json::array();
  for (const WorkerView& worker : pool.Workers()) {
    workers.push_back({{"name", worker.name},
                       {"remote", worker.remote},
                       {"hasBrowser", worker.has_browser},
                       {"job", worker.job},
                       {"jobsDone", worker.jobs_done},
                       {"lost", worker.lost}});
  }
  return workers;
}

}  // namespace

Run::Run(RunOptions options, Progress& progress)
    : options_(std::move(options)),
      state_(options_.state_root.empty() ? options_.root : options_.state_root,
             options_.dry_run ? StateDir::Access::kRead : StateDir::Access::kWrite),
      manifest_(state_.Load().value_or(Manifest())),
      progress_(progress) {
  if (!options_.dry_run) progress_.Publish(state_.root());
  // At once, so that workers can join meanwhile and a bad address stops nothing half done.
  if (!options_.cluster.listen.empty()) workers();
}

const Git* Run::git() {
  if (!git_) git_ = Git::Open(root());
  return *git_ ? &**git_ : nullptr;
}

WorkerPool& Run::workers() {
  if (!workers_) {
    workers_ =
        std::make_unique<WorkerPool>(options_.program, options_.workers, options_.cluster,
                                     [this](const std::string& line) { progress_.Note(line); });
    progress_.Watch([this] { return DescribeWorkers(*workers_); });
  }
  return *workers_;
}

void Run::Save() {
  if (std::optional<std::string> copy = state_.Save(manifest_)) {
    progress_.Note(
        fmt::format("The manifest is plain JSON again. Your comments are in {}.", *copy));
  }
}

}  // namespace toolsweep
