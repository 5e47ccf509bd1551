#pragma once

#include <memory>
#include <optional>

#include "coordinator/fanout/worker_pool.h"
#include "coordinator/phases/live_progress.h"
#include "shards/state_dir.h"
#include "support/git.h"

namespace toolsweep {

struct RunOptions {
  fs::path root;
  fs::path state_root;  ///< If set, `.webmcpify/` is kept there and not in `root`.
  fs::path program;     ///< The toolsweep binary, to start workers with.
  int workers = 1;      ///< The most local ones.
  ClusterOptions cluster;
  bool headed = false;
  std::string fixer;     ///< A shell line that healing may ask for a repair, or empty.
  fs::path junit;        ///< Where a second copy of the JUnit file goes, or empty.
  bool dry_run = false;  ///< Nothing is written, and no lock is taken.
};

/// What the phases of one command share: the lock, the manifest, git and the workers.
class Run {
 public:
  /// Takes the lock, and starts a new manifest in memory if there is none.
  Run(RunOptions options, Progress& progress);

  const RunOptions& options() const { return options_; }
  const fs::path& root() const { return options_.root; }
  Progress& progress() { return progress_; }
  StateDir& state() { return state_; }
  Manifest& manifest() { return manifest_; }

  /// Null without git.
  const Git* git();

  WorkerPool& workers();

  void Save();

 private:
  RunOptions options_;
  StateDir state_;
  Manifest manifest_;
  std::optional<std::optional<Git>> git_;
  std::unique_ptr<WorkerPool> workers_;
  LiveProgress progress_;  ///< Last, since it watches the workers and writes among the attempts.
};

}  // namespace toolsweep
