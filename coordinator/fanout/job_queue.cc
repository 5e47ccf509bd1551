#include "coordinator/fanout/job_queue.h"

namespace toolsweep {

JobQueue::JobQueue(const std::vector<Job>& jobs) {
  entries_.reserve(jobs.size());
  for (const Job& job : jobs) {
    const FamilyKey key{job.family, job.NeedsBrowser(), job.IsSpare()};
    Family& family = families_.try_emplace(key, Family{key}).first->second;
    entries_.push_back({{-static_cast<std::int64_t>(job.weight), entries_.size()}, &family});
  }
}

void JobQueue::Add(std::size_t job) { SetWaiting(job, true); }

void JobQueue::Remove(std::size_t job) { SetWaiting(job, false); }

void JobQueue::SetWaiting(std::size_t job, bool waits) {
  const Entry& entry = entries_[job];
  std::set<Place>& waiting = entry.family->waiting;
  std::size_t& size = sizes_[entry.family->key.in_browser];
  if (!waiting.empty()) firsts_.erase(*waiting.begin());
  if (waits) {
    size += waiting.insert(entry.place).second ? 1 : 0;
  } else {
    size -= waiting.erase(entry.place);
  }
  if (!waiting.empty()) firsts_.insert(*waiting.begin());
}

std::optional<std::size_t> JobQueue::Choose(const Abilities& worker) const {
  const auto rank_of = [&](const Family& family) {
    const std::string& name = family.key.name;
    if (family.key.is_spare) return 4;
    if (name.empty() || name == worker.last_family) return 0;
    if (worker.known_families.contains(name)) return 1;
    return family.workers == 0 ? 2 : 3;
  };
  std::optional<std::size_t> best;
  int best_rank = 5;
  for (const Place& first : firsts_) {
    const Family& family = *entries_[first.second].family;
    if (family.key.in_browser && !worker.browser) continue;
    if (const int rank = rank_of(family); rank < best_rank) {
      best = first.second;
      best_rank = rank;
    }
    if (best_rank == 0) break;
  }
  return best;
}

}  // namespace toolsweep
