#include "coordinator/phases/run.h"

#include <fmt/format.h>

namespace toolsweep {

Run::Run(RunOptions options, Progress& progress)
    : options_(std::move(options)),
      state_(options_.state_root.empty() ? options_.root : options_.state_root,
             options_.dry_run ? StateDir::Access::kRead : StateDir::Access::kWrite),
      manifest_(state_.Load().value_or(Manifest())),
      progress_(progress) {
  if (!options_.dry_run) progress_.Publish(state_.root());
}

const Git* Run::git() {
  if (!git_) git_ = Git::Open(root());
  return *git_ ? &**git_ : nullptr;
}

WorkerPool& Run::workers() {
  if (!workers_) {
    const fs::path attempts =
        options_.dry_run ? scratch_.emplace().path() : state_.AttemptsFolder();
    workers_ = std::make_unique<WorkerPool>(options_.program, options_.workers, attempts);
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
