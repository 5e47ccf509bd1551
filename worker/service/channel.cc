#include "worker/service/channel.h"

#include "proto/grpc_setup.h"
#include "proto/terms.h"
#include "support/error.h"
#include "support/text.h"
#include "support/version.h"

namespace toolsweep {
namespace {

/// Together they end a dead connection well within the default lease.
constexpr int kKeepAliveMillis = 10'000;
constexpr int kTimeToConnectMillis = 10'000;

}  // namespace

Channel::Channel(const WorkerSettings& settings) : address_(settings.address) {
  if (!settings.IsLocal()) {
    CheckTcpAddress(address_, "--connect");
    if (settings.credentials.empty()) {
      throw InputError("--connect needs --credentials DIR, as `toolsweep credentials DIR` made it");
    }
    credentials_ = Credentials::OfWorker(settings.credentials);
  }
  SetUpGrpc();
}

void Channel::Redial() {
  grpc::ChannelArguments arguments;
  // The list of a very large repository's files comes in one message.
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  std::shared_ptr<grpc::Channel> channel;
  if (credentials_) {
    arguments.SetSslTargetNameOverride(kCertificateName);
    arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
    arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kTimeToConnectMillis);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepAliveMillis);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepAliveMillis);
    arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    channel = grpc::CreateCustomChannel(
        "dns:///" + address_,
        grpc::SslCredentials({.pem_root_certs = credentials_->tls.certificate}), arguments);
  } else {
    channel = grpc::CreateCustomChannel(address_, grpc::InsecureChannelCredentials(), arguments);
  }
  const std::lock_guard lock(mutex_);
  stub_ = wire::Coordinator::NewStub(channel);
}

void Channel::CancelJobCalls() {
  const std::lock_guard lock(mutex_);
  for (Call* call : calls_) {
    if (call->owner_ == Call::kJob) call->context_.TryCancel();
  }
}

void Channel::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (Call* call : calls_) call->context_.TryCancel();
}

std::optional<std::string> Channel::Refusal(const grpc::Status& status) const {
  const auto because = [&](std::string_view cause) {
    return fmt::format("cannot work for {}: {}", address_, cause);
  };
  constexpr const char* kAdvice = "Give --credentials a copy of the coordinator's folder";
  if (status.error_code() == grpc::StatusCode::UNAUTHENTICATED) {
    return because(fmt::format("it does not accept this token. {}", kAdvice));
  }
  if (status.error_code() == grpc::StatusCode::FAILED_PRECONDITION) {
    return because(status.error_message() + ". Run the same version on both");
  }
  // gRPC gives this no code of its own. A connection that merely breaks is worded otherwise.
  if (Contains(status.error_message(), "Ssl handshake failed")) {
    return because(fmt::format("it does not have this TLS certificate. {}", kAdvice));
  }
  return std::nullopt;
}

Channel::Call::Call(Channel& channel, Owner owner) : channel_(channel), owner_(owner) {
  context_.AddMetadata(kVersionMetadata, kVersion);
  if (channel.credentials_) {
    context_.AddMetadata(kTokenMetadata, channel.credentials_->Authorization());
  }
  const std::lock_guard lock(channel.mutex_);
  stub_ = channel.stub_;
  channel.calls_.insert(this);
  if (channel.closed_) context_.TryCancel();
}

Channel::Call::~Call() {
  const std::lock_guard lock(channel_.mutex_);
  channel_.calls_.erase(this);
}

}  // namespace toolsweep
