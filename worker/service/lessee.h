#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "proto/terms.h"
#include "proto/toolsweep.pb.h"

namespace toolsweep {

/// What a job has come to.
struct JobOutcome {
  bool failed = false;
  std::string bytes;  ///< The shard, or why it failed.
};

/// A worker's side of the Work stream: which job to run, when to stop it, and what to say. It has
/// no threads, sockets, files or clock. After any change, send what Poll gives.
class Lessee {
 public:
  /// `tunnelled`: its browser reaches the app through the coordinator.
  Lessee(std::uint64_t worker, bool tunnelled);

  void Receive(const wire::Order& order, Instant now);

  /// Minds the lease, and gives the Status that is due, if one is.
  std::optional<wire::Status> Poll(Instant now);

  /// The stream has ended. Whatever was on its way may be lost.
  void Reconnect();

  /// A job to run, once. Its ticket is ticket(), and it must be followed by Finish.
  std::optional<wire::Assignment> TakeJob() { return std::exchange(untaken_, std::nullopt); }
  bool has_job() const { return untaken_.has_value(); }
  const wire::Ticket& ticket() const { return ticket_; }

  /// The outcome is dropped if the job was to be stopped.
  void Finish(JobOutcome outcome);

  /// Gives up the running job, if there is one.
  void Stop(Instant now);
  bool must_stop() const { return stop_asked_.has_value(); }
  /// Nobody waits for the job, and to lose it is no news.
  bool is_job_spare() const { return kind_ == wire::JOB_KIND_PARSE_AHEAD; }

  /// The job has had its time to stop, and only ending the process will do it.
  bool IsStuck(Instant now) const;

  void NameFile(std::string_view path);
  /// The coordinator has answered since the last NameFile.
  bool is_file_known() const { return confirmed_ > last_before_naming_; }

  void Note(std::string line);

  /// From now on, starts no job.
  void Drain();
  bool draining() const { return draining_; }

  /// It is draining, and has nothing left that a coordinator waits for.
  bool IsDrained(Instant now) const;

  /// The link has stalled while the job's browser depended on it.
  bool is_disturbed() const { return disturbed_ && tunnelled_ && kind_ == wire::JOB_KIND_VERIFY; }
  bool is_running() const { return state_ == wire::Status::STATE_RUNNING; }
  /// It has had an order on the present stream.
  bool is_connected() const { return connected_; }

 private:
  bool IsNewer(const wire::Order& order) const;
  void Begin(const wire::Order& order);
  void AddReport(wire::Report& report);

  bool tunnelled_;
  LeaseTerms terms_;
  wire::Ticket ticket_;
  wire::Status::State state_ = wire::Status::STATE_IDLE;
  std::optional<wire::Assignment> untaken_;
  std::map<std::uint64_t, std::uint64_t> last_started_;  ///< The lease, by epoch.
  std::optional<Instant> stop_asked_;
  wire::JobKind kind_{};
  bool disturbed_ = false;
  std::string file_;
  Instant last_before_naming_;

  JobOutcome outcome_;
  std::string hash_;
  std::optional<std::size_t> next_piece_;
  Instant piece_sent_;

  Instant sent_;       ///< The stamp of the last Status.
  Instant confirmed_;  ///< The latest stamp that has come back.
  std::uint64_t order_epoch_ = 0;
  std::uint64_t order_serial_ = 0;
  bool connected_ = false;
  bool due_ = true;
  bool draining_ = false;
  Instant last_before_draining_;
  std::vector<std::string> notes_;
};

}  // namespace toolsweep
