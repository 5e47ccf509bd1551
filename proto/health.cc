#include "proto/health.h"

#include <grpcpp/grpcpp.h>

#include "proto/grpc_setup.h"
#include "proto/health.grpc.pb.h"
#include "support/error.h"
#include "support/files.h"

namespace toolsweep {
namespace {

using grpc::health::v1::Health;
using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

constexpr const char* kReadyService = "ready";
constexpr std::chrono::seconds kTimeToAnswerProbe{5};

}  // namespace

class HealthServer::Service final : public Health::Service {
 public:
  grpc::Status Check(grpc::ServerContext*, const HealthCheckRequest* request,
                     HealthCheckResponse* response) override {
    const bool about_readiness = request->service() == kReadyService;
    if (!about_readiness && !request->service().empty()) {
      return {grpc::StatusCode::NOT_FOUND, "no such service"};
    }
    const bool serving = answer(about_readiness ? HealthQuestion::kReady : HealthQuestion::kAlive);
    response->set_status(serving ? HealthCheckResponse::SERVING : HealthCheckResponse::NOT_SERVING);
    return grpc::Status::OK;
  }

  std::function<bool(HealthQuestion)> answer;
  std::unique_ptr<grpc::Server> server;
};

HealthServer::HealthServer(const fs::path& socket, std::function<bool(HealthQuestion)> answer)
    : service_(std::make_unique<Service>()) {
  SetUpGrpc();
  service_->answer = std::move(answer);
  grpc::ServerBuilder builder;
  builder.AddListeningPort("unix:" + socket.string(), grpc::InsecureServerCredentials());
  builder.RegisterService(service_.get());
  service_->server = builder.BuildAndStart();
  if (!service_->server) {
    throw InputError("cannot create the socket {}. It needs a new, short name in a writable folder",
                     socket.string());
  }
}

HealthServer::~HealthServer() { service_->server->Shutdown(std::chrono::system_clock::now()); }

void CheckHealth(const fs::path& socket, HealthQuestion question) {
  SetUpGrpc();
  HealthCheckRequest request;
  if (question == HealthQuestion::kReady) request.set_service(kReadyService);
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + kTimeToAnswerProbe);
  HealthCheckResponse response;
  const grpc::Status status =
      Health::NewStub(
          grpc::CreateChannel("unix:" + socket.string(), grpc::InsecureChannelCredentials()))
          ->Check(&context, request, &response);
  if (!status.ok()) {
    throw Error("no worker answers at {}: {}", socket.string(), status.error_message());
  }
  if (response.status() != HealthCheckResponse::SERVING) {
    throw Error("the worker at {} has no coordinator, or is draining", socket.string());
  }
}

}  // namespace toolsweep
