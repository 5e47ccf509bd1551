#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/fanout/worker_pool.h"
#include "support/json.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {

/// Throws if that takes minutes.
void AwaitCondition(const std::function<bool()>& condition);

/// A job for tests/cluster/stunt/stunt_worker.cc.
Job StuntJob(const Json& spec, JobKind kind = JobKind::kSurvey);

/// A real pool with real processes, gRPC and TLS, whose workers do stunts.
class StuntCluster : public testing::Test {
 protected:
  StuntCluster();
  ~StuntCluster() override;

  WorkerPool& StartLocal(int size, ClusterOptions options = {});
  WorkerPool& Listen(ClusterOptions options = {});
  Child& StartRemote(const std::string& name, const std::vector<std::string>& more = {});
  void AwaitWorkers(std::size_t count);

  /// The shard of a job that must succeed.
  Json Do(const Json& spec, JobKind kind = JobKind::kSurvey);

  /// A job that tells who has started it, and then waits for Release.
  Job HeldJob();
  std::vector<std::string> Starters() const;
  pid_t AwaitStarter(const std::string& name) const;
  void Release() const { scratch_.Write("released", ""); }

  fs::path credentials() const { return scratch_.root() / "credentials"; }
  fs::path cache() const { return scratch_.root() / "cache"; }

  TempRepo repo_;
  TempRepo scratch_;
  std::string notes_;
  std::optional<WorkerPool> pool_;
  std::list<Child> remotes_;
};

}  // namespace toolsweep
