#include "worker/service/lessee.h"

#include <algorithm>

#include "support/hash.h"

namespace toolsweep {
namespace {

Instant StampOf(const wire::Order& order) {
  return Instant(std::chrono::nanoseconds(order.stamp()));
}

}  // namespace

Lessee::Lessee(std::uint64_t worker, bool tunnelled) : tunnelled_(tunnelled) {
  ticket_.set_worker(worker);
}

bool Lessee::IsNewer(const wire::Order& order) const {
  if (StampOf(order) != confirmed_) return StampOf(order) > confirmed_;
  return order.epoch() == order_epoch_ && order.serial() > order_serial_;
}

void Lessee::Receive(const wire::Order& order, Instant now) {
  if (!IsNewer(order)) return;
  if (is_running() && now - confirmed_ > terms_.stall()) disturbed_ = true;
  confirmed_ = StampOf(order);
  order_epoch_ = order.epoch();
  order_serial_ = order.serial();
  terms_.length = std::chrono::milliseconds(order.lease_millis());
  connected_ = true;

  if (order.epoch() == ticket_.epoch() && order.lease() == ticket_.lease()) {
    // An order that is older than the last piece cannot tell whether that arrived.
    if (state_ == wire::Status::STATE_FINISHED && confirmed_ >= piece_sent_) {
      next_piece_ = std::min<std::size_t>(order.received(), outcome_.bytes.size());
    }
  } else if (is_running()) {
    Stop(now);
  } else {
    state_ = wire::Status::STATE_IDLE;
    outcome_ = {};
    next_piece_.reset();
    const bool in_time = now < confirmed_ + terms_.length;
    if (order.has_assignment() && in_time && !draining_) Begin(order);
  }
}

void Lessee::Begin(const wire::Order& order) {
  std::uint64_t& last = last_started_[order.epoch()];
  if (order.lease() <= last) return;
  last = order.lease();
  ticket_.set_epoch(order.epoch());
  ticket_.set_lease(order.lease());
  state_ = wire::Status::STATE_RUNNING;
  untaken_ = order.assignment();
  kind_ = untaken_->kind();
  disturbed_ = false;
  file_.clear();
}

std::optional<wire::Status> Lessee::Poll(Instant now) {
  if (is_running() && now - confirmed_ > terms_.stall()) disturbed_ = true;
  if (now >= confirmed_ + terms_.length) Stop(now);
  if (!std::exchange(due_, false) && !next_piece_ && now - sent_ < terms_.heartbeat()) {
    return std::nullopt;
  }

  sent_ = std::max(now, sent_ + std::chrono::nanoseconds(1));
  wire::Status status;
  status.set_stamp(std::chrono::nanoseconds(sent_.time_since_epoch()).count());
  *status.mutable_ticket() = ticket_;
  status.set_state(state_);
  status.set_file(file_);
  status.set_draining(draining_);
  if (state_ == wire::Status::STATE_FINISHED) AddReport(*status.mutable_report());
  if (connected_) {
    for (std::string& note : std::exchange(notes_, {})) status.add_notes(std::move(note));
  }
  return status;
}

void Lessee::AddReport(wire::Report& report) {
  report.set_failed(outcome_.failed);
  report.set_disturbed(is_disturbed());
  report.set_size(outcome_.bytes.size());
  report.set_hash(hash_);
  if (!next_piece_) return;
  report.set_offset(*next_piece_);
  report.set_piece(outcome_.bytes.substr(*next_piece_, kReportPieceBytes));
  next_piece_.reset();
  piece_sent_ = sent_;
}

void Lessee::Reconnect() {
  connected_ = false;
  due_ = true;
}

void Lessee::Finish(JobOutcome outcome) {
  due_ = true;
  if (std::exchange(stop_asked_, std::nullopt)) {
    state_ = wire::Status::STATE_ABANDONED;
    return;
  }
  state_ = wire::Status::STATE_FINISHED;
  outcome_ = std::move(outcome);
  hash_ = HashHex(outcome_.bytes);
  next_piece_ = 0;
}

void Lessee::Stop(Instant now) {
  if (is_running() && !stop_asked_) stop_asked_ = now;
}

bool Lessee::IsStuck(Instant now) const {
  return stop_asked_ && now - *stop_asked_ >= terms_.time_to_stop();
}

void Lessee::NameFile(std::string_view path) {
  file_ = path;
  last_before_naming_ = sent_;
  due_ = true;
}

void Lessee::Note(std::string line) {
  constexpr std::size_t kMaxUnsentNotes = 100;
  if (notes_.size() < kMaxUnsentNotes) notes_.push_back(std::move(line));
  due_ = due_ || connected_;
}

void Lessee::Drain() {
  if (std::exchange(draining_, true)) return;
  last_before_draining_ = sent_;
  due_ = true;
}

bool Lessee::IsDrained(Instant now) const {
  if (!draining_ || is_running()) return false;
  if (now >= confirmed_ + terms_.length) return true;
  // Once the coordinator knows, it has taken back any job that was on its way here.
  return state_ == wire::Status::STATE_IDLE && (!connected_ || confirmed_ > last_before_draining_);
}

}  // namespace toolsweep
