#include "coordinator/fanout/job_server.h"

#include <grpcpp/grpcpp.h>

#include <condition_variable>
#include <mutex>

#include "coordinator/fanout/scheduler.h"
#include "proto/toolsweep.grpc.pb.h"
#include "support/error.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/version.h"

namespace toolsweep {
namespace {

wire::JobKind ToWire(JobKind kind) {
  switch (kind) {
    case JobKind::kSurvey:
      return wire::JOB_KIND_SURVEY;
    case JobKind::kInventory:
      return wire::JOB_KIND_INVENTORY;
    case JobKind::kPlan:
      return wire::JOB_KIND_PLAN;
    case JobKind::kVerify:
      return wire::JOB_KIND_VERIFY;
  }
  return wire::JOB_KIND_UNSPECIFIED;
}

/// Throws unless the shard on disk is the one that the worker reports.
JobResult ReadReport(const wire::Report& report, const fs::path& shard) {
  if (report.has_failure()) return {.failure = report.failure()};
  JobResult result{.shard = shard, .bytes = ReadFile(shard)};
  if (HashHex(result.bytes) != report.shard_hash()) throw Error("its shard was damaged");
  return result;
}

}  // namespace

class JobServer::Service final : public wire::Coordinator::Service {
 public:
  using Stream = grpc::ServerReaderWriter<wire::Lease, wire::WorkerMessage>;

  grpc::Status Work(grpc::ServerContext* context, Stream* stream) override {
    wire::WorkerMessage message;
    if (!stream->Read(&message) || !message.has_hello()) {
      return {grpc::StatusCode::INVALID_ARGUMENT, "a worker must start with Hello"};
    }
    if (message.hello().version() != kVersion) {
      return {grpc::StatusCode::FAILED_PRECONDITION,
              fmt::format("the coordinator is version {} and this worker is version {}", kVersion,
                          message.hello().version())};
    }
    const std::string worker = message.hello().name();
    Change([&] { connected.insert(worker); });

    int workspace_sent = 0;
    while (std::optional<wire::Lease> lease = NextLease(*context, worker, workspace_sent)) {
      try {
        const bool answered = stream->Write(*lease) && stream->Read(&message);
        if (!answered || message.report().lease() != lease->id()) throw Error("its worker died");
        JobResult result = ReadReport(message.report(), lease->shard_path());
        Change([&] { scheduler.Complete(lease->id(), std::move(result)); });
      } catch (const Error& error) {
        Change([&] { scheduler.Revoke(lease->id(), error.what()); });
        return {grpc::StatusCode::ABORTED, error.what()};
      }
    }
    return grpc::Status::OK;
  }

  /// Runs `change` under the lock, and wakes whoever it concerns.
  template <typename Function>
  void Change(Function change) {
    const std::lock_guard lock(mutex);
    change();
    if (stopping || scheduler.has_waiting_job()) job_waiting.notify_all();
    if (scheduler.has_result()) result_ready.notify_one();
  }

  fs::path attempts_folder;
  std::unique_ptr<grpc::Server> server;

  std::mutex mutex;  ///< Guards everything below.
  std::condition_variable job_waiting;
  std::condition_variable result_ready;
  Scheduler scheduler;
  wire::Workspace workspace;
  int workspace_revision = 0;
  std::set<std::string> connected;
  bool stopping = false;

 private:
  std::optional<wire::Lease> NextLease(grpc::ServerContext& context, const std::string& worker,
                                       int& workspace_sent) {
    std::unique_lock lock(mutex);
    job_waiting.wait(lock, [&] { return stopping || scheduler.has_waiting_job(); });
    // A worker that died while idle must not use up a job's attempt.
    if (stopping || context.IsCancelled()) return std::nullopt;
    const Lease granted = scheduler.Acquire(worker, std::chrono::steady_clock::now()).value();

    wire::Lease lease;
    lease.set_id(granted.id);
    lease.set_kind(ToWire(scheduler.job(granted.job).kind));
    lease.set_spec(scheduler.job(granted.job).spec);
    // The worker's name keeps an orphan of an earlier run from writing to the same path.
    lease.set_shard_path(attempts_folder / fmt::format("{}-{}.json", worker, granted.id));
    if (std::exchange(workspace_sent, workspace_revision) != workspace_revision) {
      *lease.mutable_workspace() = workspace;
    }
    return lease;
  }
};

JobServer::JobServer(const std::string& address, fs::path attempts_folder)
    : service_(std::make_unique<Service>()) {
  service_->attempts_folder = std::move(attempts_folder);
  grpc::ServerBuilder builder;
  builder.AddListeningPort(address, grpc::InsecureServerCredentials());
  builder.RegisterService(service_.get());
  service_->server = builder.BuildAndStart();
  if (!service_->server) {
    throw Error("cannot listen on {}. If that path is long, set TMPDIR to a short one", address);
  }
}

JobServer::~JobServer() {
  service_->Change([&] { service_->stopping = true; });
  service_->server->Shutdown(std::chrono::system_clock::now());
}

void JobServer::SetWorkspace(const fs::path& root, const std::vector<std::string>& paths) {
  std::string joined;
  for (const std::string& path : paths) joined.append(path).push_back('\0');
  service_->Change([&] {
    service_->workspace.set_root(root);
    service_->workspace.set_paths(std::move(joined));
    ++service_->workspace_revision;
  });
}

void JobServer::Start(std::vector<Job> jobs) {
  service_->Change([&] { service_->scheduler.Start(std::move(jobs)); });
}

JobServer::News JobServer::Wait(std::chrono::milliseconds patience) {
  {
    std::unique_lock lock(service_->mutex);
    service_->result_ready.wait_for(lock, patience,
                                    [&] { return service_->scheduler.has_result(); });
  }
  News news;
  service_->Change([&] {
    news.overdue_workers = service_->scheduler.Expire(std::chrono::steady_clock::now());
    news.results = service_->scheduler.TakeResults();
  });
  return news;
}

bool JobServer::HasConnected(const std::string& worker) const {
  const std::lock_guard lock(service_->mutex);
  return service_->connected.contains(worker);
}

}  // namespace toolsweep
