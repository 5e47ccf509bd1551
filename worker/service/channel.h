#pragma once

#include <grpcpp/grpcpp.h>

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "proto/credentials.h"
#include "proto/toolsweep.grpc.pb.h"
#include "worker/service/worker.h"

namespace toolsweep {

/// The way to a coordinator, and the calls that are under way on it. Safe to use from any thread.
class Channel {
 public:
  /// Throws an InputError if the address or the credentials will not do.
  explicit Channel(const WorkerSettings& settings);

  /// Later calls use a new connection. Unlike gRPC's own reconnecting, that has no growing pauses
  /// and looks the name up again, which may by now be another machine's.
  void Redial();

  /// Cancels the calls of the job, or all calls for good.
  void CancelJobCalls();
  void Close();

  /// Why there is no point in trying again, if that is so.
  std::optional<std::string> Refusal(const grpc::Status& status) const;

  class Call {
   public:
    enum Owner { kJob, kWorker };

    Call(Channel& channel, Owner owner);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    wire::Coordinator::Stub& stub() { return *stub_; }
    grpc::ClientContext* context() { return &context_; }

   private:
    friend class Channel;
    Channel& channel_;
    const Owner owner_;
    std::shared_ptr<wire::Coordinator::Stub> stub_;
    grpc::ClientContext context_;
  };

 private:
  const std::string address_;
  std::optional<Credentials> credentials_;
  std::mutex mutex_;  ///< Guards everything below.
  std::shared_ptr<wire::Coordinator::Stub> stub_;
  std::set<Call*> calls_;
  bool closed_ = false;
};

}  // namespace toolsweep
