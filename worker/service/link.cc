#include "worker/service/link.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>

#include "proto/crypto.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::milliseconds kFirstRedialPause{50};
constexpr std::chrono::milliseconds kLongestRedialPause{500};

Instant SteadyNow() { return std::chrono::steady_clock::now(); }

std::string DefaultWorkerName() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}.{}", host.data(), getpid());
}

wire::Hello HelloOf(const WorkerSettings& settings, const std::string& no_browser) {
  wire::Hello hello;
  hello.set_worker(RandomId());
  hello.set_name(settings.name.empty() ? DefaultWorkerName() : settings.name);
  hello.set_no_browser(no_browser);
  return hello;
}

}  // namespace

Link::Link(WorkerSettings settings, const std::string& no_browser)
    : settings_(std::move(settings)),
      channel_(settings_),
      hello_(HelloOf(settings_, no_browser)),
      lessee_(hello_.worker(), !settings_.IsLocal()),
      reader_([this] { KeepConnected(); }),
      timer_([this] { KeepTime(); }) {}

Link::~Link() {
  channel_.Close();
  const Lock lock(mutex_);
  over_ = destroyed_ = true;
  for_exit_.notify_all();
}

std::optional<wire::Assignment> Link::NextJob(const std::function<void()>& on_parting) {
  for (Lock lock(mutex_);; for_jobs_.wait(lock)) {
    if (std::exchange(parted_, false)) {
      lock.unlock();
      on_parting();
      lock.lock();
    }
    if (refusal_) throw InputError("{}", *refusal_);
    if (over_) return std::nullopt;
    if (lessee_.has_job()) return lessee_.TakeJob();
  }
}

bool Link::Finish(JobOutcome outcome) {
  Lock lock(mutex_);
  const bool wanted = !lessee_.must_stop();
  lessee_.Finish(std::move(outcome));
  SetWorkCancelled(false);
  React(std::move(lock));
  return wanted;
}

void Link::GiveUp(const std::string& reason) {
  Lock lock(mutex_);
  if (!lessee_.is_running() || lessee_.must_stop()) return;
  if (!lessee_.is_job_spare()) {
    const std::string line = "gave up a job: " + reason;
    Log(line);
    lessee_.Note(line);
  }
  lessee_.Stop(SteadyNow());
  React(std::move(lock));
}

void Link::NameFile(std::string_view path) {
  Lock lock(mutex_);
  lessee_.NameFile(path);
  naming_ = true;
  React(std::move(lock));
  lock = Lock(mutex_);
  for_jobs_.wait(lock, [&] { return lessee_.is_file_known() || lessee_.must_stop(); });
  naming_ = false;
}

wire::Ticket Link::ticket() const {
  const Lock lock(mutex_);
  return lessee_.ticket();
}

bool Link::must_stop() const {
  const Lock lock(mutex_);
  return lessee_.must_stop();
}

bool Link::is_disturbed() const {
  const Lock lock(mutex_);
  return lessee_.is_disturbed();
}

bool Link::IsReady() const {
  const Lock lock(mutex_);
  return lessee_.is_connected() && !lessee_.draining();
}

void Link::React(Lock lock) {
  const Instant now = SteadyNow();
  if (lessee_.IsDrained(now)) over_ = true;
  if (over_) lessee_.Stop(now);
  std::optional<wire::Status> status = lessee_.Poll(now);
  // With the lock held, or this might hit the next job.
  if (lessee_.must_stop()) {
    SetWorkCancelled(true);
    channel_.CancelJobCalls();
  }
  const bool wake = over_ || parted_ || naming_ || lessee_.has_job();
  lock.unlock();
  if (wake) for_jobs_.notify_one();
  if (!status) return;

  const std::lock_guard writing(write_mutex_);
  if (stream_ == nullptr) return;
  if (!std::exchange(greeted_, true)) *status->mutable_hello() = hello_;
  stream_->Write(*status);
}

void Link::KeepConnected() {
  std::chrono::milliseconds pause = kFirstRedialPause;
  for (bool said_waiting = false;;) {
    const grpc::Status status = Converse();
    Lock lock(mutex_);
    if (over_) return;
    const bool was_connected = lessee_.is_connected();
    lessee_.Reconnect();
    refusal_ = channel_.Refusal(status);
    if (was_connected) {
      parted_ = true;
      pause = kFirstRedialPause;
      said_waiting = false;
    } else if (!refusal_ && settings_.IsLocal() && drain_.signal() == 0) {
      refusal_ = fmt::format("no coordinator answers at {}", settings_.address);
    }
    // A local worker belongs to one coordinator.
    over_ = refusal_ || settings_.IsLocal();
    if (!over_ && !std::exchange(said_waiting, true)) {
      Log(fmt::format("waiting for a coordinator at {}: {}", settings_.address,
                      was_connected ? "the last one has gone" : status.error_message()));
    }
    React(std::move(lock));
    lock = Lock(mutex_);
    if (for_exit_.wait_for(lock, pause, [&] { return over_; })) return;
    pause = std::min(2 * pause, kLongestRedialPause);
  }
}

grpc::Status Link::Converse() {
  channel_.Redial();
  Channel::Call call(channel_, Channel::Call::kWorker);
  const std::unique_ptr<Stream> stream = call.stub().Work(call.context());
  const auto use_stream = [&](Stream* open) {
    const std::lock_guard writing(write_mutex_);
    stream_ = open;
    greeted_ = false;
  };
  use_stream(stream.get());
  Lock lock(mutex_);
  lessee_.Reconnect();
  React(std::move(lock));
  for (wire::Order order; stream->Read(&order);) {
    lock = Lock(mutex_);
    if (!lessee_.is_connected()) Log("working for " + settings_.address);
    last_connected_ = SteadyNow();
    lessee_.Receive(order, last_connected_);
    React(std::move(lock));
  }
  use_stream(nullptr);
  return stream->Finish();
}

void Link::KeepTime() {
  for (;;) {
    Lock lock(mutex_);
    if (for_exit_.wait_for(lock, kInterruptPoll, [&] { return destroyed_; })) return;
    const Instant now = SteadyNow();
    if (drain_.signal() == SIGTERM) {
      lessee_.Drain();
    } else if (drain_.signal() != 0) {
      over_ = true;
    }
    const bool alone = !lessee_.is_connected() && !lessee_.is_running();
    if (alone && settings_.idle_exit && now - last_connected_ >= *settings_.idle_exit) over_ = true;
    if (lessee_.IsStuck(now)) StartAfresh();
    React(std::move(lock));
  }
}

/// A thread cannot be stopped by force. The guards of our child processes end those.
void Link::StartAfresh() {
  Log("a job does not stop, so this process is replaced");
  if (!over_ && !lessee_.draining() && !settings_.IsLocal()) {
    std::vector<std::string> words;
    std::ifstream command_line("/proc/self/cmdline");
    for (std::string word; std::getline(command_line, word, '\0');) words.push_back(word);
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    execv("/proc/self/exe", arguments.data());
  }
  _exit(1);
}

void Link::Log(const std::string& line) const {
  // A local worker shares the coordinator's terminal, which shows its notes.
  if (!settings_.IsLocal()) std::fputs(fmt::format("{}\n", OneLine(line)).c_str(), stderr);
}

}  // namespace toolsweep
