#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "coordinator/fanout/job.h"

namespace toolsweep {

/// What scheduling needs to know of a worker.
struct Abilities {
  bool browser = true;
  bool local = false;
  std::string last_family;
  std::set<std::string> known_families;
};

/// The jobs that wait, by their index, and which of them suits a worker best.
class JobQueue {
 public:
  JobQueue() = default;
  /// None of them waits yet.
  explicit JobQueue(const std::vector<Job>& jobs);

  /// Neither minds being repeated.
  void Add(std::size_t job);
  void Remove(std::size_t job);

  /// One more worker is at this job, or one fewer.
  void CountWorker(std::size_t job, int change) { entries_[job].family->workers += change; }

  /// The heaviest that it can do: of the family that it worked on last, or else of one that it
  /// knows, or else of one that nobody is at, or else of all. A spare job comes last.
  std::optional<std::size_t> Choose(const Abilities& worker) const;

  std::size_t size(bool in_browser) const { return sizes_[in_browser]; }

 private:
  using Place = std::pair<std::int64_t, std::size_t>;  ///< The negated weight, and the index.
  struct FamilyKey {
    std::string name;
    bool in_browser = false;
    bool is_spare = false;
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 that this is compared with for one.
    auto operator<=>(const FamilyKey&) const = default;
  };

  struct Family {
    FamilyKey key;
    std::set<Place> waiting;
    int workers = 0;
  };
  struct Entry {
    Place place;
    Family* family;
  };

  void SetWaiting(std::size_t job, bool waits);

  std::map<FamilyKey, Family> families_;
  std::vector<Entry> entries_;
  std::set<Place> firsts_;  ///< The heaviest waiting job of each family.
  std::array<std::size_t, 2> sizes_{};
};

}  // namespace toolsweep
