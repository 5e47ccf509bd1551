#include "worker/service/worker.h"

#include <grpcpp/grpcpp.h>

#include "proto/toolsweep.grpc.pb.h"
#include "support/error.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/version.h"
#include "worker/service/workbench.h"

namespace toolsweep {
namespace {

std::string DoJob(Workbench& bench, const wire::Lease& lease) {
  switch (lease.kind()) {
    case wire::JOB_KIND_SURVEY:
      return bench.Survey(lease.spec());
    case wire::JOB_KIND_INVENTORY:
      return bench.Inventory(lease.spec());
    case wire::JOB_KIND_PLAN:
      return bench.Plan(lease.spec());
    case wire::JOB_KIND_VERIFY:
      return bench.Verify(lease.spec());
    default:
      throw Error("this worker does not know jobs of kind {}", static_cast<int>(lease.kind()));
  }
}

wire::WorkerMessage Serve(Workbench& bench, const wire::Lease& lease) {
  wire::WorkerMessage message;
  wire::Report& report = *message.mutable_report();
  report.set_lease(lease.id());
  try {
    if (lease.has_workspace()) bench.Reset(lease.workspace().root(), lease.workspace().paths());
    const std::string shard = DoJob(bench, lease);
    PublishFile(lease.shard_path(), shard);
    report.set_shard_hash(HashHex(shard));
  } catch (const std::exception& error) {
    report.set_failure(error.what());
  }
  return message;
}

}  // namespace

void RunWorker(const std::string& address, const std::string& name) {
  if (!address.starts_with("unix:")) {
    throw InputError("cannot connect to {}: workers use a Unix socket, given as unix:PATH",
                     address);
  }
  grpc::ChannelArguments arguments;
  // A lease may carry the file list of a very large repository.
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto coordinator = wire::Coordinator::NewStub(
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));

  grpc::ClientContext context;
  const auto stream = coordinator->Work(&context);
  wire::WorkerMessage message;
  message.mutable_hello()->set_version(kVersion);
  message.mutable_hello()->set_name(name);

  Workbench bench;
  const bool connected = stream->Write(message);
  for (wire::Lease lease; stream->Read(&lease) && stream->Write(Serve(bench, lease));) {
    ThrowIfInterrupted();
  }
  ThrowIfInterrupted();
  const grpc::Status status = stream->Finish();
  const bool coordinator_left = status.error_code() == grpc::StatusCode::CANCELLED ||
                                (status.error_code() == grpc::StatusCode::UNAVAILABLE && connected);
  if (!status.ok() && !coordinator_left) throw Error("{}: {}", address, status.error_message());
}

}  // namespace toolsweep
