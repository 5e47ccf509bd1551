#include "worker/service/linked_host.h"

#include "proto/relay.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"
#include "worker/service/remote_source.h"

namespace toolsweep {
namespace {

class WithholdingSource final : public FileIndex::Source {
 public:
  WithholdingSource(FileIndex files, std::set<std::string> withheld)
      : files_(std::move(files)), withheld_(std::move(withheld)) {}

  std::string Read(std::string_view path) override {
    if (withheld_.contains(std::string(path))) {
      throw Error("cannot read {}: set aside, because workers died on it", path);
    }
    return files_.Read(path);
  }
  bool IsLinked(std::string_view path) override { return files_.IsLinked(path); }
  void ReadAhead(std::span<const std::string_view> paths) override { files_.ReadAhead(paths); }

 private:
  FileIndex files_;
  std::set<std::string> withheld_;
};

}  // namespace

template <typename Request, typename Reply>
Reply LinkedHost::Call(grpc::Status (wire::Coordinator::Stub::*method)(grpc::ClientContext*,
                                                                       const Request&, Reply*),
                       const Request& request) {
  for (;; std::this_thread::sleep_for(kInterruptPoll)) {
    ThrowIfInterrupted();
    Channel::Call call(link_.channel(), Channel::Call::kJob);
    Reply reply;
    const grpc::Status status = (call.stub().*method)(call.context(), request, &reply);
    if (status.ok()) return reply;
    const bool passing = status.error_code() == grpc::StatusCode::UNAVAILABLE ||
                         status.error_code() == grpc::StatusCode::CANCELLED;
    if (!passing) Abandon(status.error_message());
  }
}

void LinkedHost::Abandon(const std::string& reason) {
  link_.GiveUp(reason);
  throw Interrupted{0};
}

FileIndex LinkedHost::Files() {
  const wire::FileList list = Call(&wire::Coordinator::Stub::ListFiles, link_.ticket());
  const std::vector<std::string_view> listed = Split(list.paths(), '\0');
  std::vector<std::string> paths(listed.begin(), listed.end());
  const auto read = [this](wire::FileRequest request) {
    *request.mutable_ticket() = link_.ticket();
    wire::FileReply reply = Call(&wire::Coordinator::Stub::ReadFiles, request);
    if (!IsSoundReply(request, reply)) Abandon("source arrived damaged");
    return reply;
  };
  const auto open = [&]() -> FileIndex {
    if (local_) return {fs::path(list.root()), std::move(paths)};
    auto source = std::make_shared<RemoteSource>(paths, read);
    return {std::move(source), std::move(paths)};
  };
  if (withheld_.empty()) return open();
  return {std::make_shared<WithholdingSource>(open(), withheld_), {listed.begin(), listed.end()}};
}

Json LinkedHost::Ask(const Json& question) {
  wire::Question request;
  *request.mutable_ticket() = link_.ticket();
  request.set_number(++questions_);
  request.set_json(CompactJson(question));
  request.set_disturbed(link_.is_disturbed());
  const wire::Answer answer = Call(&wire::Coordinator::Stub::Ask, request);
  if (!answer.has_json()) throw Error("{}", answer.failure());
  return ParseJson(answer.json(), "the coordinator's answer");
}

std::string LinkedHost::Proxy() {
  if (local_) return "";
  if (!proxy_) proxy_.emplace(std::bind_front(&LinkedHost::Tunnel, this));
  return proxy_->url();
}

void LinkedHost::Tunnel(const SocksProxy::Client& client) {
  // A browser sends a request again, a write too, if its connection closes before the answer. So a
  // broken tunnel stops the job before the browser hears of it, and a stopped job gets no new one.
  const auto give_up = [&] { link_.GiveUp("its browser lost the way to the app"); };
  if (link_.must_stop()) return;
  Channel::Call call(link_.channel(), Channel::Call::kWorker);
  const auto stream = call.stub().Tunnel(call.context());
  wire::Packet packet;
  packet.mutable_destination()->set_worker(link_.ticket().worker());
  packet.mutable_destination()->set_host(client.host);
  packet.mutable_destination()->set_port(client.port);
  if (stream->Write(packet) && stream->Read(&packet)) {
    client.Confirm();
    Relay(client.socket, {.read = [&](wire::Packet* next) { return stream->Read(next); },
                          .write = [&](const wire::Packet& next) { return stream->Write(next); },
                          .on_break = give_up});
    stream->Finish();
    return;
  }
  const grpc::StatusCode code = stream->Finish().error_code();
  if (code != grpc::StatusCode::PERMISSION_DENIED && code != grpc::StatusCode::NOT_FOUND) give_up();
}

}  // namespace toolsweep
