#include "coordinator/fanout/dispatcher.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/hash.h"
#include "support/text.h"
#include "support/url.h"

namespace toolsweep {
namespace {

// A worker chooses what it sends, so all of it is bounded before it is kept or shown.
constexpr std::size_t kMaxWaitingNotes = 1000;
constexpr std::size_t kMaxWorkerTextBytes = 2000;

struct KindNames {
  wire::JobKind on_wire;
  const char* for_people;
};

KindNames NamesOf(JobKind kind) {
  constexpr std::array<KindNames, 5> kNames = {{{wire::JOB_KIND_SURVEY, "survey"},
                                                {wire::JOB_KIND_INVENTORY, "inventory"},
                                                {wire::JOB_KIND_PLAN, "plan"},
                                                {wire::JOB_KIND_VERIFY, "verify"},
                                                {wire::JOB_KIND_PARSE_AHEAD, "parse ahead"}}};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string WorkerText(std::string_view text) {
  return OneLine(Shorten(text, kMaxWorkerTextBytes));
}

}  // namespace

void Dispatcher::Start(std::vector<Job> jobs, std::uint64_t workspace, Instant now) {
  scheduler_.Start(std::move(jobs));
  workspace_ = workspace;
  granting_ = true;
  Settle(now);
}

void Dispatcher::Receive(const WorkerIdentity& sender, const wire::Status& status, Instant now) {
  Worker& worker = workers_[sender.id];
  if (status.stamp() <= worker.stamp) return;
  if (std::exchange(worker.lost, false)) {
    worker.identity = sender;
    NoteAbout(worker, sender.abilities.browser
                          ? "joined"
                          : fmt::format("joined without a browser: {}", sender.no_browser));
  }
  worker.stamp = status.stamp();
  worker.heard = now;
  worker.connected = true;
  worker.running = status.state() == wire::Status::STATE_RUNNING;
  worker.draining = status.draining();
  for (const std::string& note : status.notes()) {
    Note(fmt::format("worker {}: {}", sender.name, note));
  }
  if (worker.lease != 0) FollowLease(worker, status, now);
  Settle(now, &worker);
}

void Dispatcher::FollowLease(Worker& worker, const wire::Status& status, Instant now) {
  worker.started = status.ticket().epoch() == epoch_ && status.ticket().lease() == worker.lease;
  if (!worker.started) {
    if (worker.draining) scheduler_.Revoke(worker.lease, Loss::kNeverStarted, "");
  } else if (worker.running) {
    scheduler_.NoteFile(worker.lease, WorkerText(status.file()));
  } else if (status.state() == wire::Status::STATE_FINISHED) {
    ReceiveReport(worker, status.report(), now);
  } else {
    scheduler_.Revoke(worker.lease, Loss::kMishap, "its worker had to stop it");
  }
}

void Dispatcher::ReceiveReport(Worker& worker, const wire::Report& report, Instant now) {
  JobResult result{.disturbed = report.disturbed()};
  if (!worker.identity.abilities.local) result.remote_worker = worker.identity.name;
  if (report.size() > kMaxShardBytes) {
    result.failure = fmt::format("its shard is over the limit of {} MiB", kMaxShardBytes >> 20);
  } else {
    if (report.offset() == worker.report.size()) worker.report += report.piece();
    if (worker.report.size() < report.size()) return;
    if (HashHex(worker.report) != report.hash()) {
      return scheduler_.Revoke(worker.lease, Loss::kMishap, "its shard was damaged");
    }
    if (report.failed()) {
      result.failure = worker.report.empty() ? "it failed" : WorkerText(worker.report);
    } else {
      result.bytes = std::move(worker.report);
    }
  }
  ++worker.jobs_done;
  if (result.disturbed) NoteAbout(worker, "had its link stall during a job in the browser");
  // Given up before Settle comes to it, so that the worker keeps its origins.
  const std::uint64_t lease = std::exchange(worker.lease, 0);
  scheduler_.Complete(lease, std::move(result), now);
}

void Dispatcher::Disconnect(WorkerId id, Instant now) {
  const auto found = workers_.find(id);
  if (found == workers_.end() || found->second.lost) return;
  Worker& worker = found->second;
  worker.connected = false;
  if (worker.identity.abilities.local) {
    Lose(worker, Loss::kDeath, "its worker died");
  } else if (worker.lease != 0) {
    scheduler_.Doubt(worker.lease);
  } else {
    NoteAbout(worker, "left");
    workers_.erase(found);
  }
  Settle(now);
}

void Dispatcher::Tick(Instant now) {
  for (auto& entry : workers_) {
    Worker& worker = entry.second;
    if (worker.lost || now - worker.heard < terms_.doubt()) continue;
    if (now - worker.heard < terms_.length) {
      scheduler_.Doubt(worker.lease);
    } else if (worker.connected) {
      Lose(worker, Loss::kMishap, "its worker fell silent");
    } else {
      // Only a machine that is still there closes the connection of a process that is not.
      Lose(worker, Loss::kDeath, "its worker died");
    }
  }
  scheduler_.Review(now);
  Settle(now);
}

void Dispatcher::Lose(Worker& worker, Loss loss, const std::string& cause) {
  worker.lost = true;
  worker.origins.clear();
  NoteAbout(worker, "was lost");
  if (worker.identity.abilities.local) lost_locals_.push_back(worker.identity.name);
  // When many workers go at once, a job passes through some that are already gone. A traced job
  // says that it has begun before it does anything, so those deaths were not its doing.
  const Lease* lease = scheduler_.Find(worker.lease);
  const bool innocent = lease != nullptr && lease->traced && !worker.started &&
                        scheduler_.job(lease->job).IsRepeatable();
  scheduler_.Revoke(worker.lease, innocent ? Loss::kNeverStarted : loss, cause);
}

/// Tells those whose leases have ended, and hands out what there is to do.
void Dispatcher::Settle(Instant now, Worker* to_answer) {
  for (const std::uint64_t lease : scheduler_.TakeEnded()) {
    const auto holder = workers_.find(holders_.extract(lease).mapped());
    Worker& worker = holder->second;
    worker.report = {};
    if (std::exchange(worker.lease, 0) != lease) continue;
    worker.origins.clear();
    if (&worker != to_answer) SendOrder(worker);
  }
  if (to_answer != nullptr) {
    Grant(*to_answer, now);
    // Whatever this has left for other workers can wait for the next tick.
    return SendOrder(*to_answer);
  }
  for (auto& entry : workers_) {
    if (!scheduler_.HasOffer()) break;
    if (Grant(entry.second, now)) SendOrder(entry.second);
  }
}

bool Dispatcher::Grant(Worker& worker, Instant now) {
  const bool present = worker.connected && !worker.lost && now - worker.heard < terms_.doubt();
  if (!granting_ || !present || worker.lease != 0 || worker.running || worker.draining) {
    return false;
  }
  worker.lease = scheduler_.Acquire(worker.identity.abilities, now).value_or(0);
  if (worker.lease == 0) return false;
  holders_[worker.lease] = worker.identity.id;
  worker.started = false;
  worker.origins.clear();
  for (const std::string& origin : scheduler_.job(scheduler_.Find(worker.lease)->job).origins) {
    if (const std::optional<Url> url = Url::Parse(origin)) {
      worker.origins.emplace(url->host, url->port);
    }
  }
  return true;
}

void Dispatcher::SendOrder(const Worker& worker) {
  wire::Order& order = orders_.emplace_back(worker.identity.id, wire::Order()).second;
  order.set_epoch(epoch_);
  order.set_serial(++last_serial_);
  order.set_stamp(worker.stamp);
  order.set_lease_millis(terms_.length.count());
  order.set_lease(worker.lease);
  order.set_received(worker.report.size());
  if (worker.lease == 0 || worker.started) return;

  const Lease& lease = *scheduler_.Find(worker.lease);
  wire::Assignment& assignment = *order.mutable_assignment();
  assignment.set_kind(NamesOf(scheduler_.job(lease.job).kind).on_wire);
  assignment.set_spec(scheduler_.job(lease.job).spec);
  assignment.set_workspace(workspace_);
  assignment.set_traced(lease.traced);
  for (const std::string& file : scheduler_.Withheld(lease.job)) assignment.add_withheld(file);
}

void Dispatcher::Note(std::string_view line) {
  const bool repeated = !notes_.empty() && notes_.back() == line;
  if (!repeated && notes_.size() < kMaxWaitingNotes) notes_.push_back(WorkerText(line));
}

void Dispatcher::NoteAbout(const Worker& worker, std::string_view event) {
  if (!worker.identity.abilities.local) {
    Note(fmt::format("worker {} {}", worker.identity.name, event));
  }
}

const Job* Dispatcher::JobOf(const wire::Ticket& ticket) const {
  const auto holder = holders_.find(ticket.lease());
  if (ticket.epoch() != epoch_ || holder == holders_.end() || holder->second != ticket.worker()) {
    return nullptr;
  }
  return &scheduler_.job(scheduler_.Find(ticket.lease())->job);
}

bool Dispatcher::MayReach(WorkerId id, const std::string& host, int port) const {
  const auto worker = workers_.find(id);
  return worker != workers_.end() && worker->second.origins.contains({host, port});
}

std::string Dispatcher::Shortage() const {
  const bool wants_browser = scheduler_.CountWaiting(true) > 0;
  if (!wants_browser && scheduler_.CountWaiting(false) == 0) return "";
  std::vector<const WorkerIdentity*> unsuitable;
  for (const auto& entry : workers_) {
    const Worker& worker = entry.second;
    if (worker.lost || worker.draining) continue;
    if (!wants_browser || worker.identity.abilities.browser) return "";
    unsuitable.push_back(&worker.identity);
  }
  if (!wants_browser) return "worker";
  if (unsuitable.empty()) return "worker with a browser";
  return WorkerText(fmt::format("worker with a browser ({} connected; {} says: {})",
                                unsuitable.size(), unsuitable[0]->name, unsuitable[0]->no_browser));
}

std::size_t Dispatcher::LocalDemand() const {
  const auto is_busy = [](const auto& entry) {
    const Worker& worker = entry.second;
    return worker.identity.abilities.local && !worker.lost && (worker.lease != 0 || worker.running);
  };
  return scheduler_.CountWaiting(false) + scheduler_.CountWaiting(true) +
         std::count_if(workers_.begin(), workers_.end(), is_busy);
}

std::vector<WorkerView> Dispatcher::Workers() const {
  std::vector<WorkerView> views;
  for (const auto& entry : workers_) {
    const Worker& worker = entry.second;
    std::string doing;
    if (const Lease* lease = scheduler_.Find(worker.lease)) {
      const Job& job = scheduler_.job(lease->job);
      doing = Trim(fmt::format("{} {}", NamesOf(job.kind).for_people, job.label));
    }
    views.push_back({worker.identity.name, !worker.identity.abilities.local,
                     worker.identity.no_browser.empty(), doing, worker.jobs_done, worker.lost});
  }
  std::stable_sort(views.begin(), views.end(),
                   [](const WorkerView& a, const WorkerView& b) { return a.name < b.name; });
  return views;
}

}  // namespace toolsweep
