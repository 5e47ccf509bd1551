#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "coordinator/fanout/scheduler.h"
#include "proto/toolsweep.pb.h"

namespace toolsweep {

using WorkerId = std::uint64_t;

/// Who is at the other end of a stream.
struct WorkerIdentity {
  WorkerId id = 0;
  std::string name;
  Abilities abilities;
  std::string no_browser;  ///< Why not.
};

/// The coordinator's side of the Work stream: heartbeats, fencing, and reports that come in pieces.
/// Like the scheduler, it has no threads, sockets, files or clock.
class Dispatcher {
 public:
  using Orders = std::vector<std::pair<WorkerId, wire::Order>>;

  Dispatcher(std::uint64_t epoch, LeaseTerms terms) : epoch_(epoch), terms_(terms) {}

  /// Takes all earlier jobs away. `workspace` counts the changes to the files.
  void Start(std::vector<Job> jobs, std::uint64_t workspace, Instant now);

  /// Until the next Start, lets the running jobs finish and starts no others.
  void StopGranting() { granting_ = false; }

  void Receive(const WorkerIdentity& sender, const wire::Status& status, Instant now);

  /// Its stream has ended. A local worker is then dead, but a remote one may open another.
  void Disconnect(WorkerId id, Instant now);

  /// Notices silent workers, overdue jobs and stragglers.
  void Tick(Instant now);

  Orders TakeOrders() { return std::exchange(orders_, {}); }
  std::vector<JobResult> TakeResults() { return scheduler_.TakeResults(); }
  /// The names of local workers that are dead or frozen.
  std::vector<std::string> TakeLostLocals() { return std::exchange(lost_locals_, {}); }
  /// Lines for a person.
  std::vector<std::string> TakeNotes() { return std::exchange(notes_, {}); }
  void Note(std::string_view line);
  bool HasNews() const { return scheduler_.has_result() || !lost_locals_.empty(); }

  /// The fence: null unless the ticket is that of a lease which its worker holds now.
  const Job* JobOf(const wire::Ticket& ticket) const;

  /// True for an origin of the worker's job, and after that job has been completed until the next:
  /// its pages stay open. Never after a job was taken away.
  bool MayReach(WorkerId id, const std::string& host, int port) const;

  /// If jobs wait that no worker here can do: what kind of worker is wanted. Otherwise empty.
  std::string Shortage() const;

  /// How many local workers could be at work now.
  std::size_t LocalDemand() const;

  std::vector<WorkerView> Workers() const;
  const Scheduler& scheduler() const { return scheduler_; }

 private:
  struct Worker {
    WorkerIdentity identity;
    std::int64_t stamp = 0;
    Instant heard;
    bool connected = false;
    bool lost = true;
    bool running = false;  ///< Perhaps a job that was taken away, and has yet to stop.
    bool draining = false;
    std::uint64_t lease = 0;
    bool started = false;  ///< It has said that it has that lease.
    std::string report;
    std::set<std::pair<std::string, int>> origins;
    std::size_t jobs_done = 0;
  };

  void FollowLease(Worker& worker, const wire::Status& status, Instant now);
  void ReceiveReport(Worker& worker, const wire::Report& report, Instant now);
  void Lose(Worker& worker, Loss loss, const std::string& cause);
  void Settle(Instant now, Worker* to_answer = nullptr);
  bool Grant(Worker& worker, Instant now);
  void SendOrder(const Worker& worker);
  void NoteAbout(const Worker& worker, std::string_view event);

  const std::uint64_t epoch_;
  const LeaseTerms terms_;
  Scheduler scheduler_;
  std::uint64_t workspace_ = 0;
  bool granting_ = true;
  std::map<WorkerId, Worker> workers_;
  std::unordered_map<std::uint64_t, WorkerId> holders_;  ///< By lease.
  std::uint64_t last_serial_ = 0;
  Orders orders_;
  std::vector<std::string> lost_locals_;
  std::vector<std::string> notes_;
};

}  // namespace toolsweep
