#include "coordinator/fanout/worker_pool.h"

#include <algorithm>
#include <csignal>

#include "coordinator/fanout/exchange.h"
#include "coordinator/fanout/job_server.h"
#include "coordinator/fanout/shard_checks.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Long enough for a worker that is already running to find the coordinator.
constexpr std::chrono::seconds kQuietWaitForWorkers{2};

}  // namespace

/// One call of Run. However that ends, its jobs are then taken away from their workers.
class WorkerPool::Shift {
 public:
  Shift(WorkerPool& pool, std::vector<Job> jobs)
      : pool_(pool),
        exchange_(*pool.exchange_),
        outstanding_(jobs.size() - std::ranges::count_if(jobs, &Job::IsSpare)) {
    Replace(std::move(jobs));
    pool_.running_ = true;
  }
  Shift(const Shift&) = delete;
  Shift& operator=(const Shift&) = delete;
  ~Shift() {
    Replace({});
    pool_.running_ = false;
  }

  void Finish(const std::function<void(JobResult&)>& on_result) {
    for (std::chrono::milliseconds patience{}; outstanding_ > 0; patience = kInterruptPoll) {
      News news = Wait(patience);
      ThrowIfInterrupted();
      for (const std::string& note : news.notes) pool_.note_(note);
      for (const std::string& name : news.lost_locals) pool_.local_.Dismiss(name);
      if (!draining_since_) pool_.local_.Provide(news.local_demand, pool_.Open());
      for (const auto& question : news.questions) Answer(*question);
      for (JobResult& result : news.results) {
        if (exchange_.dispatcher.scheduler().job(result.index).IsSpare()) continue;
        --outstanding_;
        Screen(result);
        on_result(result);
      }
      if (outstanding_ > 0) draining_since_ ? EndDrain(news.leases) : MindShortage(news.shortage);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct News {
    std::vector<JobResult> results;
    std::vector<std::shared_ptr<PendingQuestion>> questions;
    std::vector<std::string> notes;
    std::vector<std::string> lost_locals;
    std::size_t local_demand;
    std::size_t leases;
    std::string shortage;
  };

  void Replace(std::vector<Job> jobs) {
    const std::lock_guard lock(exchange_.mutex);
    exchange_.unanswered.clear();
    exchange_.last_question.clear();
    exchange_.dispatcher.Start(std::move(jobs), pool_.workspace_, Clock::now());
    exchange_.Publish();
  }

  News Wait(std::chrono::milliseconds patience) {
    Dispatcher& dispatcher = exchange_.dispatcher;
    std::unique_lock lock(exchange_.mutex);
    exchange_.news.wait_for(lock, patience,
                            [&] { return dispatcher.HasNews() || !exchange_.unanswered.empty(); });
    MindSignal();
    return {dispatcher.TakeResults(), std::exchange(exchange_.unanswered, {}),
            dispatcher.TakeNotes(),   dispatcher.TakeLostLocals(),
            dispatcher.LocalDemand(), dispatcher.scheduler().CountLeases(),
            dispatcher.Shortage()};
  }

  /// With the lock held.
  void MindSignal() {
    if (drain_.signal() == 0 || draining_since_) return;
    draining_since_ = Clock::now();
    exchange_.dispatcher.StopGranting();
  }

  // Only this thread replaces the jobs and the files, so it may use them without the lock.

  void Answer(PendingQuestion& pending) {
    std::unique_lock lock(exchange_.mutex);
    const Job* job = exchange_.dispatcher.JobOf(pending.question.ticket());
    lock.unlock();
    wire::Answer answer;
    try {
      if (job == nullptr || !job->on_ask) throw Error("the coordinator has no answer for this job");
      Json question = ParseJson(pending.question.json(), "a question");
      if (pending.question.disturbed() && question.is_object()) question["disturbed"] = true;
      answer.set_json(CompactJson(job->on_ask(question)));
    } catch (const std::exception& error) {
      answer.set_failure(error.what());
    }
    lock.lock();
    MindSignal();
    pending.promise.set_value(std::move(answer));
  }

  /// A local worker is this same program, with this user's rights. A remote one is not trusted.
  void Screen(JobResult& result) {
    if (result.remote_worker.empty()) return;
    const Job& job = exchange_.dispatcher.scheduler().job(result.index);
    try {
      if (result.failure.empty()) CheckRemoteShard(job, result.bytes, exchange_.files->index());
    } catch (const std::exception& error) {
      result.bytes.clear();
      result.failure = fmt::format("its shard was refused: {}", OneLine(error.what()));
    }
    if (!result.failure.empty()) {
      result.failure += fmt::format(" (on worker {})", result.remote_worker);
    }
  }

  void EndDrain(std::size_t leases) const {
    if (leases == 0 || Clock::now() - *draining_since_ >= pool_.cluster_.lease) {
      throw Interrupted{drain_.signal()};
    }
  }

  void MindShortage(const std::string& wanted) {
    const ClusterOptions& cluster = pool_.cluster_;
    if (wanted.empty()) {
      served_ = Clock::now();
      said_waiting_ = false;
      return;
    }
    const Clock::duration waited = Clock::now() - served_;
    if (cluster.listen.empty()) {
      if (waited < cluster.wait_for_workers) return;
      throw Error("no local worker has started in {} s", cluster.wait_for_workers.count());
    }
    const std::string how = fmt::format(
        "Start one with `toolsweep worker --connect {} --credentials DIR`", cluster.listen);
    if (waited >= cluster.wait_for_workers) {
      throw Error("after {} s there is still no {}. {}, or allow longer with --wait-for-workers",
                  cluster.wait_for_workers.count(), wanted, how);
    }
    if (waited >= kQuietWaitForWorkers && !std::exchange(said_waiting_, true)) {
      pool_.note_(fmt::format("There is no {}. Waiting up to {} s. {}.", wanted,
                              cluster.wait_for_workers.count(), how));
    }
  }

  WorkerPool& pool_;
  Exchange& exchange_;
  std::size_t outstanding_;
  const DrainScope drain_;
  std::optional<Instant> draining_since_;
  Instant served_ = Clock::now();
  bool said_waiting_ = false;
};

WorkerPool::WorkerPool(fs::path program, int size, ClusterOptions cluster, Notes note)
    : cluster_(std::move(cluster)),
      note_(std::move(note)),
      exchange_(std::make_unique<Exchange>(LeaseTerms{cluster_.lease})),
      local_(std::move(program), size) {
  if (!cluster_.listen.empty()) {
    CheckTcpAddress(cluster_.listen, "--listen");
    cluster_.credentials = fs::weakly_canonical(fs::absolute(cluster_.credentials));
  }
  SetWorkspace({}, {});
  if (!cluster_.listen.empty()) Open();
}

WorkerPool::~WorkerPool() {
  // A worker has nothing to save. Only a browser is worth ending in order, and all are told before
  // any is waited for.
  local_.Signal(used_browser_ ? SIGINT : SIGKILL);
  server_.reset();
}

std::string WorkerPool::Open() {
  if (!socket_folder_) socket_folder_.emplace();
  std::string address = "unix:" + (socket_folder_->path() / "jobs").string();
  if (server_) return address;

  std::optional<TcpListener> listener;
  std::string& listen = cluster_.listen;
  if (!listen.empty()) listener = {listen, Credentials::OfCoordinator(cluster_.credentials)};
  server_ = std::make_unique<JobServer>(*exchange_, address, listener, LeaseTerms{cluster_.lease});
  if (listener) {
    listen = fmt::format("{}:{}", listen.substr(0, listen.rfind(':')), server_->port());
    note_(fmt::format("Listening for workers on {}", listen));
  }
  return address;
}

void WorkerPool::Warm(std::size_t count) { local_.Provide(count, Open()); }

void WorkerPool::SetWorkspace(const fs::path& root, const std::vector<std::string>& paths) {
  auto files = std::make_shared<SharedFiles>(root, paths, cluster_.credentials);
  const std::lock_guard lock(exchange_->mutex);
  exchange_->files = std::move(files);
  ++workspace_;
}

void WorkerPool::Run(std::vector<Job> jobs, const std::function<void(JobResult&)>& on_result) {
  if (running_) throw Error("jobs cannot be started from the callback of another");
  ThrowIfInterrupted();
  if (jobs.empty()) return;
  used_browser_ =
      used_browser_ || std::any_of(jobs.begin(), jobs.end(), std::mem_fn(&Job::NeedsBrowser));
  Open();
  Shift(*this, std::move(jobs)).Finish(on_result);
}

JobResult WorkerPool::RunOne(Job job) {
  JobResult only;
  Run({std::move(job)}, [&](JobResult& result) { only = std::move(result); });
  return only;
}

std::vector<WorkerView> WorkerPool::Workers() const {
  const std::lock_guard lock(exchange_->mutex);
  return exchange_->dispatcher.Workers();
}

}  // namespace toolsweep
