#pragma once

#include <grpcpp/grpcpp.h>

#include <string>

#include "coordinator/fanout/exchange.h"
#include "proto/toolsweep.grpc.pb.h"

namespace toolsweep {

/// The calls that a job makes, each on a thread of its own. WorkStreams serves the Work call.
class JobService final
    : public wire::Coordinator::WithAsyncMethod_Work<wire::Coordinator::Service> {
 public:
  /// `authorization` is what a caller over TCP must show. Empty if there is no such listener.
  JobService(Exchange& exchange, std::string authorization)
      : exchange_(exchange), authorization_(std::move(authorization)) {}

  /// The check that every call passes first: the token, and the version.
  grpc::Status Admit(const grpc::ServerContext& context) const;

  /// It came through the Unix socket, which only our own user can reach.
  static bool IsLocal(const grpc::ServerContext& context);

  bool listens() const { return !authorization_.empty(); }

  grpc::Status ListFiles(grpc::ServerContext* context, const wire::Ticket* ticket,
                         wire::FileList* list) override;
  grpc::Status ReadFiles(grpc::ServerContext* context, const wire::FileRequest* request,
                         wire::FileReply* reply) override;
  grpc::Status Ask(grpc::ServerContext* context, const wire::Question* question,
                   wire::Answer* answer) override;
  grpc::Status Tunnel(grpc::ServerContext* context,
                      grpc::ServerReaderWriter<wire::Packet, wire::Packet>* stream) override;

 private:
  grpc::Status WithFiles(const grpc::ServerContext& context, const wire::Ticket& ticket,
                         const std::function<void(SharedFiles&)>& serve);

  Exchange& exchange_;
  const std::string authorization_;
};

}  // namespace toolsweep
