#include "coordinator/fanout/job_service.h"

#include <fmt/format.h>
#include <netdb.h>
#include <sys/socket.h>

#include "proto/relay.h"
#include "support/interrupt.h"
#include "support/text.h"
#include "support/version.h"

namespace toolsweep {
namespace {

constexpr timeval kTimeToReachApp = {.tv_sec = 10};

grpc::Status StaleTicket() { return {grpc::StatusCode::ABORTED, "that lease has ended"}; }

std::string_view MetadataOf(const grpc::ServerContext& context, const char* key) {
  const auto found = context.client_metadata().find(key);
  if (found == context.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

/// Closed if nothing listens there. `host` is as in a URL.
Fd ConnectToApp(std::string host, int port) {
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  // A browser asks no resolver about these.
  if (host.ends_with(".localhost")) host = "localhost";
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) return {};
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);
  for (; found != nullptr; found = found->ai_next) {
    Fd app(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    setsockopt(app.get(), SOL_SOCKET, SO_SNDTIMEO, &kTimeToReachApp, sizeof kTimeToReachApp);
    if (connect(app.get(), found->ai_addr, found->ai_addrlen) != 0) continue;
    const timeval no_limit{};
    setsockopt(app.get(), SOL_SOCKET, SO_SNDTIMEO, &no_limit, sizeof no_limit);
    return app;
  }
  return {};
}

}  // namespace

bool JobService::IsLocal(const grpc::ServerContext& context) {
  return context.peer().starts_with("unix:");
}

grpc::Status JobService::Admit(const grpc::ServerContext& context) const {
  if (!IsLocal(context) &&
      !(listens() && SameSecret(MetadataOf(context, kTokenMetadata), authorization_))) {
    return {grpc::StatusCode::UNAUTHENTICATED, "its token is not the coordinator's"};
  }
  // Another version could give another inventory.
  const std::string_view version = MetadataOf(context, kVersionMetadata);
  if (version == kVersion) return grpc::Status::OK;
  return {grpc::StatusCode::FAILED_PRECONDITION,
          fmt::format("the coordinator is version {} and the worker is version {}", kVersion,
                      Shorten(version, 100))};
}

grpc::Status JobService::WithFiles(const grpc::ServerContext& context, const wire::Ticket& ticket,
                                   const std::function<void(SharedFiles&)>& serve) {
  if (grpc::Status refusal = Admit(context); !refusal.ok()) return refusal;
  std::unique_lock lock(exchange_.mutex);
  const Job* job = exchange_.dispatcher.JobOf(ticket);
  if (job == nullptr) return StaleTicket();
  const std::shared_ptr<SharedFiles> files = exchange_.files;
  if (job->NeedsBrowser() || !files) {
    return {grpc::StatusCode::PERMISSION_DENIED, "this job has no files"};
  }
  lock.unlock();
  serve(*files);
  return grpc::Status::OK;
}

grpc::Status JobService::ListFiles(grpc::ServerContext* context, const wire::Ticket* ticket,
                                   wire::FileList* list) {
  return WithFiles(*context, *ticket,
                   [&](SharedFiles& files) { *list = files.List(IsLocal(*context)); });
}

grpc::Status JobService::ReadFiles(grpc::ServerContext* context, const wire::FileRequest* request,
                                   wire::FileReply* reply) {
  return WithFiles(*context, request->ticket(),
                   [&](SharedFiles& files) { *reply = files.Read(*request); });
}

grpc::Status JobService::Ask(grpc::ServerContext* context, const wire::Question* question,
                             wire::Answer* answer) {
  if (grpc::Status refusal = Admit(*context); !refusal.ok()) return refusal;
  std::unique_lock lock(exchange_.mutex);
  if (exchange_.dispatcher.JobOf(question->ticket()) == nullptr) return StaleTicket();
  std::shared_ptr<PendingQuestion>& last = exchange_.last_question[question->ticket().lease()];
  if (!last || last->question.number() < question->number()) {
    last = std::make_shared<PendingQuestion>();
    last->question = *question;
    exchange_.unanswered.push_back(last);
    exchange_.news.notify_one();
  }
  const std::shared_ptr<PendingQuestion> pending = last;
  lock.unlock();

  while (pending->answer.wait_for(kInterruptPoll) != std::future_status::ready) {
    if (context->IsCancelled()) return grpc::Status::CANCELLED;
  }
  *answer = pending->answer.get();
  return grpc::Status::OK;
}

grpc::Status JobService::Tunnel(grpc::ServerContext* context,
                                grpc::ServerReaderWriter<wire::Packet, wire::Packet>* stream) {
  if (grpc::Status refusal = Admit(*context); !refusal.ok()) return refusal;
  wire::Packet first;
  if (!stream->Read(&first)) return grpc::Status::CANCELLED;
  const wire::Packet::Destination& to = first.destination();
  const auto may_reach = [&] {
    const std::lock_guard lock(exchange_.mutex);
    return exchange_.dispatcher.MayReach(to.worker(), to.host(), static_cast<int>(to.port()));
  };
  if (!may_reach()) return {grpc::StatusCode::PERMISSION_DENIED, "not an origin of this job"};
  const Fd app = ConnectToApp(to.host(), static_cast<int>(to.port()));
  if (!app) return {grpc::StatusCode::NOT_FOUND, "nothing answers there"};

  stream->Write({});
  Relay(app, {.read = [&](wire::Packet* packet) { return stream->Read(packet); },
              .write = [&](const wire::Packet& packet) { return stream->Write(packet); },
              .may_go_on = [&] { return !context->IsCancelled() && may_reach(); }});
  return grpc::Status::OK;
}

}  // namespace toolsweep
