#include "coordinator/fanout/job_server.h"

#include <list>
#include <thread>
#include <unordered_map>

#include "coordinator/fanout/job_service.h"
#include "proto/grpc_setup.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::milliseconds kDispatcherTick{100};
constexpr int kMaxWorkerMessageBytes = 16 << 20;
constexpr std::size_t kMaxWorkerNameBytes = 80;

}  // namespace

/// Serves the Work calls of all workers on one thread, which never waits for any of them. Only
/// Serve takes the exchange's lock; all else expects it to be held.
class WorkStreams {
 public:
  WorkStreams(Exchange& exchange, JobService& service, grpc::ServerCompletionQueue& queue)
      : exchange_(exchange), service_(service), queue_(queue) {}

  /// Returns when the queue has been shut down.
  void Serve() {
    std::unique_lock lock(exchange_.mutex);
    AwaitCall();
    for (Instant next_tick;;) {
      lock.unlock();
      void* tag = nullptr;
      bool ok = false;
      const auto event = queue_.AsyncNext(&tag, &ok, system_clock::now() + kDispatcherTick);
      if (event == grpc::CompletionQueue::SHUTDOWN) return;
      lock.lock();
      const Instant now = std::chrono::steady_clock::now();
      if (event == grpc::CompletionQueue::GOT_EVENT) Handle(*static_cast<Step*>(tag), ok, now);
      if (now >= next_tick) {
        exchange_.dispatcher.Tick(now);
        next_tick = now + kDispatcherTick;
      }
      exchange_.Publish();
    }
  }

  /// An order makes all earlier ones needless, so at most one waits.
  void Send(WorkerId worker, wire::Order order) {
    const auto found = by_worker_.find(worker);
    if (found == by_worker_.end()) return;
    found->second->unsent = std::move(order);
    WriteUnsent(*found->second);
  }

  /// From now on it starts no operation, as the queue is about to be shut down.
  void Stop() { stopping_ = true; }

 private:
  using system_clock = std::chrono::system_clock;
  struct Call;

  /// An operation on a call. Its address is the tag in the queue.
  struct Step {
    Call* call;
    bool pending = false;

    void* Begin() {
      pending = true;
      return this;
    }
  };

  struct Call {
    grpc::ServerContext context;
    grpc::ServerAsyncReaderWriter<wire::Order, wire::Status> stream{&context};
    Step accept{this};
    Step read{this};
    Step write{this};
    wire::Status status;
    std::optional<wire::Order> unsent;
    std::optional<WorkerIdentity> worker;
    std::list<Call>::iterator position;
  };

  void AwaitCall() {
    if (stopping_) return;
    Call& call = calls_.emplace_front();
    call.position = calls_.begin();
    service_.RequestWork(&call.context, &call.stream, &queue_, &queue_, call.accept.Begin());
  }

  void Handle(Step& step, bool ok, Instant now) {
    Call& call = *step.call;
    step.pending = false;
    if (&step == &call.write) {
      if (ok) WriteUnsent(call);
    } else if (!ok || stopping_) {
      Detach(call, now);
    } else if (&step == &call.accept) {
      Accept(call);
    } else {
      Receive(call, now);
    }
    if (!call.read.pending && !call.write.pending) calls_.erase(call.position);
  }

  void Accept(Call& call) {
    AwaitCall();
    const grpc::Status admission = service_.Admit(call.context);
    if (admission.ok()) return call.stream.Read(&call.status, call.read.Begin());
    const std::string peer = call.context.peer();
    exchange_.dispatcher.Note(fmt::format(
        "refused a worker at {}: {}", peer.substr(0, peer.rfind(':')), admission.error_message()));
    call.stream.Finish(admission, call.write.Begin());
  }

  void Receive(Call& call, Instant now) {
    if (!call.worker) {
      // A heartbeat may have overtaken it, and is not missed.
      if (!call.status.has_hello()) return call.stream.Read(&call.status, call.read.Begin());
      Attach(call, call.status.hello());
    }
    exchange_.dispatcher.Receive(*call.worker, call.status, now);
    call.stream.Read(&call.status, call.read.Begin());
  }

  void Attach(Call& call, const wire::Hello& hello) {
    // With no other worker to wait for, a local one may as well take the job and say what it lacks.
    const bool browser = hello.no_browser().empty() || !service_.listens();
    call.worker = {hello.worker(),
                   OneLine(Shorten(hello.name(), kMaxWorkerNameBytes)),
                   {.browser = browser, .local = JobService::IsLocal(call.context)},
                   hello.no_browser()};
    if (call.worker->name.empty()) call.worker->name = "unnamed";
    // The worker has given up on that stream, though this end has not noticed.
    if (Call* earlier = std::exchange(by_worker_[hello.worker()], &call)) {
      earlier->context.TryCancel();
    }
  }

  void Detach(Call& call, Instant now) {
    call.unsent.reset();
    // A worker that has only closed its own half would otherwise wait for ours.
    if (!stopping_) call.context.TryCancel();
    const auto found = call.worker ? by_worker_.find(call.worker->id) : by_worker_.end();
    if (found == by_worker_.end() || found->second != &call) return;
    by_worker_.erase(found);
    exchange_.dispatcher.Disconnect(call.worker->id, now);
  }

  void WriteUnsent(Call& call) {
    if (!call.unsent || call.write.pending || stopping_) return;
    call.stream.Write(*call.unsent, call.write.Begin());
    call.unsent.reset();
  }

  Exchange& exchange_;
  JobService& service_;
  grpc::ServerCompletionQueue& queue_;
  std::list<Call> calls_;
  std::unordered_map<WorkerId, Call*> by_worker_;
  bool stopping_ = false;
};

void ListenOnTcp(grpc::ServerBuilder& builder, const TcpListener& listener, LeaseTerms terms,
                 int* port) {
  grpc::SslServerCredentialsOptions tls;
  tls.pem_key_cert_pairs = {{listener.credentials.tls.key, listener.credentials.tls.certificate}};
  builder.AddListeningPort(listener.address, grpc::SslServerCredentials(tls), port);
  // Or two coordinators could share a port, and its workers, without a word.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  // Frees the connection of a machine that has vanished. That must come after its lease has run
  // out, since a connection that closes sooner is taken for a death.
  const int patience = static_cast<int>(2 * terms.length.count());
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, patience);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, patience);
}

struct JobServer::Parts {
  Parts(Exchange& shared, const std::string& authorization)
      : exchange(shared), service(shared, authorization) {}

  Exchange& exchange;
  JobService service;
  std::unique_ptr<grpc::ServerCompletionQueue> queue;
  std::unique_ptr<grpc::Server> server;
  std::optional<WorkStreams> streams;
  std::thread thread;
};

JobServer::JobServer(Exchange& exchange, const std::string& unix_address,
                     const std::optional<TcpListener>& listener, LeaseTerms terms) {
  SetUpGrpc();
  parts_ = std::make_unique<Parts>(exchange, listener ? listener->credentials.Authorization() : "");
  grpc::ServerBuilder builder;
  int unix_bound = 0;
  builder.AddListeningPort(unix_address, grpc::InsecureServerCredentials(), &unix_bound);
  if (listener) ListenOnTcp(builder, *listener, terms, &port_);
  builder.SetMaxReceiveMessageSize(kMaxWorkerMessageBytes);
  builder.RegisterService(&parts_->service);
  parts_->queue = builder.AddCompletionQueue();
  parts_->server = builder.BuildAndStart();
  if (!parts_->server && unix_bound == 0) {
    throw Error("cannot listen on {}. If that path is long, set TMPDIR to a short one",
                unix_address);
  }
  if (!parts_->server) {
    throw InputError("cannot listen on {}: it is in use, or no address of this machine",
                     listener->address);
  }

  WorkStreams& streams = parts_->streams.emplace(exchange, parts_->service, *parts_->queue);
  exchange.send_order = std::bind_front(&WorkStreams::Send, &streams);
  parts_->thread = std::thread(&WorkStreams::Serve, &streams);
}

JobServer::~JobServer() {
  {
    const std::lock_guard lock(parts_->exchange.mutex);
    parts_->streams->Stop();
  }
  parts_->server->Shutdown(std::chrono::system_clock::now());
  parts_->queue->Shutdown();
  parts_->thread.join();
}

}  // namespace toolsweep
