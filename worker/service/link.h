#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "support/interrupt.h"
#include "worker/service/channel.h"
#include "worker/service/lessee.h"

namespace toolsweep {

/// The Lessee behind gRPC. Two threads of its own keep the Work stream open and the heart beating,
/// while the thread that made it runs the jobs. When a job must stop, ThrowIfInterrupted throws.
class Link {
 public:
  /// `no_browser` is why this worker cannot run one, or empty.
  Link(WorkerSettings settings, const std::string& no_browser);
  ~Link();

  /// Waits for a job. Empty once the worker should exit. `on_parting` is called when a coordinator
  /// has gone. Throws an InputError if the coordinator will not have this worker.
  std::optional<wire::Assignment> NextJob(const std::function<void()>& on_parting);

  /// False if the job was to be stopped, and its outcome has been dropped.
  bool Finish(JobOutcome outcome);

  /// Stops the running job, if there is one. The coordinator gives it out again if it may.
  void GiveUp(const std::string& reason);

  /// Waits until the coordinator has the name. What it has yet to read is lost if we die.
  void NameFile(std::string_view path);

  wire::Ticket ticket() const;
  bool must_stop() const;
  bool is_disturbed() const;
  /// Connected, and not draining. It blocks if the link is deadlocked.
  bool IsReady() const;

  Channel& channel() { return channel_; }

 private:
  using Stream = grpc::ClientReaderWriter<wire::Status, wire::Order>;
  using Lock = std::unique_lock<std::mutex>;

  void KeepConnected();
  grpc::Status Converse();
  void KeepTime();
  /// Acts on a change to the lessee, and releases the lock.
  void React(Lock lock);
  void Log(const std::string& line) const;
  void StartAfresh();

  const WorkerSettings settings_;
  const DrainScope drain_;
  Channel channel_;
  wire::Hello hello_;

  mutable std::mutex mutex_;  ///< Guards these, and is never held while writing.
  std::condition_variable for_jobs_;
  std::condition_variable for_exit_;
  Lessee lessee_;
  Instant last_connected_ = std::chrono::steady_clock::now();
  bool naming_ = false;
  bool parted_ = false;
  bool over_ = false;
  bool destroyed_ = false;
  std::optional<std::string> refusal_;

  std::mutex write_mutex_;  ///< Guards these two.
  Stream* stream_ = nullptr;
  bool greeted_ = false;

  std::jthread reader_;
  std::jthread timer_;
};

}  // namespace toolsweep
