#include "coordinator/fanout/scheduler.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr int kMaxMishaps = 10;
constexpr std::size_t kMaxWithheldFiles = 3;

// A straggler has run this many times as long as the average job, and at least this long.
constexpr int kStragglerFactor = 4;
constexpr std::chrono::seconds kShortestStraggler{10};

}  // namespace

void Scheduler::Start(std::vector<Job> jobs) {
  while (!leases_.empty()) EndLease(leases_.begin()->first);
  jobs_ = std::move(jobs);
  tries_.assign(jobs_.size(), {});
  waiting_ = JobQueue(jobs_);
  stragglers_.clear();
  results_.clear();
  time_taken_ = {};
  jobs_timed_ = 0;
  for (std::size_t job = 0; job < jobs_.size(); ++job) QueueIfUnattended(job);
}

std::optional<std::uint64_t> Scheduler::Acquire(Abilities& worker, Instant now) {
  const std::optional<std::size_t> job = ChooseJob(worker);
  if (!job) return std::nullopt;
  Unqueue(*job);
  waiting_.CountWorker(*job, 1);
  worker.last_family = jobs_[*job].family;
  worker.known_families.insert(worker.last_family);
  Tries& tries = tries_[*job];
  tries.leases.push_back(++last_lease_);
  leases_[last_lease_] = {.job = *job,
                          .local = worker.local,
                          .granted = now,
                          .traced = std::exchange(tries.granted, true)};
  return last_lease_;
}

std::optional<std::size_t> Scheduler::ChooseJob(const Abilities& worker) const {
  if (const std::optional<std::size_t> job = waiting_.Choose(worker)) return job;
  for (const std::size_t job : stragglers_) {
    // A second copy on the same machine would only slow the first.
    const bool same_machine = worker.local && leases_.at(tries_[job].leases.front()).local;
    if (!same_machine && (worker.browser || !jobs_[job].NeedsBrowser())) return job;
  }
  return std::nullopt;
}

void Scheduler::Complete(std::uint64_t lease, JobResult result, Instant now) {
  const Lease* held = Find(lease);
  if (held == nullptr) return;
  const std::size_t job = held->job;
  if (result.disturbed && jobs_[job].IsRepeatable() && tries_[job].mishaps + 1 < kMaxMishaps) {
    return Revoke(lease, Loss::kMishap, "");
  }
  time_taken_ += now - held->granted;
  ++jobs_timed_;
  Conclude(job, std::move(result));
}

void Scheduler::Revoke(std::uint64_t lease, Loss loss, const std::string& cause) {
  const Lease* held = Find(lease);
  if (held == nullptr) return;
  const std::size_t job = held->job;
  Tries& tries = tries_[job];
  if (loss == Loss::kDeath) tries.deaths.push_back(held->file);
  if (loss == Loss::kMishap) ++tries.mishaps;
  EndLease(lease);

  std::optional<std::string> failure;
  if (loss != Loss::kNeverStarted && !jobs_[job].IsRepeatable()) {
    failure = cause;
  } else if (std::ssize(tries.deaths) >= jobs_[job].max_attempts) {
    failure = JudgeDeaths(job, cause);
  } else if (tries.mishaps >= kMaxMishaps && tries.leases.empty()) {
    failure = fmt::format("{} ({})", cause, Count(tries.mishaps, "attempt"));
  }
  if (failure) return Conclude(job, {.failure = std::move(*failure)});
  QueueIfUnattended(job);
}

std::optional<std::string> Scheduler::JudgeDeaths(std::size_t job, const std::string& cause) {
  Tries& tries = tries_[job];
  std::vector<std::string> named = tries.deaths;
  std::erase(named, "");
  if (named.empty()) return fmt::format("{} ({})", cause, Count(tries.deaths.size(), "attempt"));

  // One death in a file may be chance, as when a machine is pre-empted. Two are not.
  const std::string& file = named.back();
  if (std::ranges::count(named, file) < 2 || std::ranges::count(tries.withheld, file) > 0 ||
      tries.withheld.size() == kMaxWithheldFiles) {
    return fmt::format("{} while reading {} ({})", cause, file,
                       Count(tries.deaths.size(), "attempt"));
  }
  tries.withheld.push_back(file);
  tries.deaths.clear();
  return std::nullopt;
}

void Scheduler::Doubt(std::uint64_t lease) {
  const auto held = leases_.find(lease);
  if (held == leases_.end() || std::exchange(held->second.doubted, true)) return;
  QueueIfUnattended(held->second.job);
}

void Scheduler::NoteFile(std::uint64_t lease, const std::string& file) {
  if (const auto held = leases_.find(lease); held != leases_.end()) held->second.file = file;
}

void Scheduler::Review(Instant now) {
  const Instant::duration too_long = std::max<Instant::duration>(
      kShortestStraggler, kStragglerFactor * time_taken_ / std::max(jobs_timed_, 1));
  std::map<std::uint64_t, std::chrono::seconds> overdue;
  for (const auto& [id, lease] : leases_) {
    const Instant::duration age = now - lease.granted;
    if (age >= jobs_[lease.job].time_limit) {
      overdue[id] = jobs_[lease.job].time_limit;
    } else if (age >= too_long && tries_[lease.job].leases.size() == 1 && MayRunAgain(lease.job)) {
      stragglers_.insert(lease.job);
    }
  }
  for (const auto& [id, limit] : overdue) {
    Revoke(id, Loss::kDeath, fmt::format("it was not finished after {} s", limit.count()));
  }
}

const Lease* Scheduler::Find(std::uint64_t lease) const {
  const auto held = leases_.find(lease);
  return held == leases_.end() ? nullptr : &held->second;
}

std::size_t Scheduler::CountLeases() const {
  return std::ranges::count_if(
      leases_, [&](const auto& lease) { return !jobs_[lease.second.job].IsSpare(); });
}

bool Scheduler::MayRunAgain(std::size_t job) const {
  // Open leases count, so that a job cannot kill more workers than it has attempts.
  const Tries& tries = tries_[job];
  return std::ssize(tries.deaths) + std::ssize(tries.leases) < jobs_[job].max_attempts;
}

void Scheduler::QueueIfUnattended(std::size_t job) {
  const std::vector<std::uint64_t>& leases = tries_[job].leases;
  const bool unattended = std::all_of(
      leases.begin(), leases.end(), [&](std::uint64_t lease) { return leases_.at(lease).doubted; });
  if (unattended && MayRunAgain(job)) waiting_.Add(job);
}

void Scheduler::Unqueue(std::size_t job) {
  waiting_.Remove(job);
  stragglers_.erase(job);
}

void Scheduler::EndLease(std::uint64_t lease) {
  const std::size_t job = leases_.at(lease).job;
  leases_.erase(lease);
  waiting_.CountWorker(job, -1);
  std::erase(tries_[job].leases, lease);
  stragglers_.erase(job);
  ended_.push_back(lease);
}

void Scheduler::Conclude(std::size_t job, JobResult result) {
  while (!tries_[job].leases.empty()) EndLease(tries_[job].leases.back());
  Unqueue(job);
  result.index = job;
  result.withheld = tries_[job].withheld;
  results_.push_back(std::move(result));
}

}  // namespace toolsweep
