#include "worker/verify/pacer.h"

#include <algorithm>
#include <map>

#include "support/page_script.h"

namespace toolsweep {
namespace {

using std::chrono::steady_clock;

constexpr const char* kPace = R"(globalThis[Symbol.for("toolsweep")])";

// In the page's time.
constexpr double kStrideMs = 100;
constexpr double kSettleMs = 500;
constexpr double kHorizonMs = 65000;
constexpr double kAnswerMs = 30000;
/// A call that has shown no sign of life for this long is about to give up. It may be waiting for
/// something that we cannot see, so until kSlowUntilMs the clock runs only a little fast.
constexpr double kSlowFromMs = 700;
constexpr double kSlowUntilMs = 3200;
/// Each jump ahead is at least this much longer than the last, so that a poller costs few of them.
constexpr double kStrideGrowth = 1.6;

// In real time.
constexpr Millis kSlowStride{30};
constexpr Millis kOutOfSightPoll{5};
constexpr Millis kOutOfSightLimit{3000};
constexpr Millis kLastChance{2000};
constexpr Millis kRestLimit{120000};

/// A page that has begun the same request this often without a rest will go on doing so.
constexpr int kRepeatsOfAPoller = 4;
constexpr int kMaxSettleStrides = 20;

std::optional<double> NumberAt(const Json& object, std::string_view key) {
  const Json& value = Member(object, key);
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

bool PollsWithoutRest(const std::vector<Request>& requests) {
  std::map<std::string, int> repeats;
  return std::ranges::any_of(requests, [&](const Request& request) {
    return request.type != "Image" && ++repeats[request.Likeness()] == kRepeatsOfAPoller;
  });
}

}  // namespace

Pacer::Pacer(Browser& browser, BrowserPage& page) : browser_(browser), page_(page) {
  static const std::string script =
      fmt::format("({} = {}).install(toolsweepTell); delete globalThis.toolsweepTell;", kPace,
                  LinkTemplates("verify/pace.js"));
  page_.Inject(script, "toolsweepTell", [this](const Json& called) { OnQuestion(called); });
}

bool Pacer::Await(const std::function<bool()>& done) {
  const auto deadline = steady_clock::now() + kRestLimit;
  double total = 0;
  double quiet = 0;
  for (Advance(0, done); !done();) {
    is_resting_ = false;
    if (total > kAnswerMs || steady_clock::now() > deadline)
      return page_.WaitUntil(done, kLastChance);
    if (quiet >= kSlowFromMs && quiet < kSlowUntilMs && page_.WaitUntil(done, kSlowStride)) break;
    const double stride = total < 2 * kSlowUntilMs ? kStrideMs : total / 2;
    const std::size_t activity = page_.network().activity();
    Advance(stride, done);
    total += stride;
    quiet = page_.network().activity() == activity ? quiet + stride : 0;
  }
  return true;
}

void Pacer::AwaitAndSettle(const std::function<bool()>& done) {
  Await(done);
  if (!is_resting_) Advance(0);
  RunNearTimers();
}

void Pacer::Settle() {
  Advance(0);
  RunNearTimers();
}

void Pacer::RunNearTimers() {
  double left = kSettleMs;
  for (int strides = 0; strides < kMaxSettleStrides; ++strides) {
    if (!pulse_.next_timeout || *pulse_.next_timeout > left || left <= 0) return;
    const double stride = std::max(*pulse_.next_timeout, kStrideMs);
    const int documents = page_.documents();
    Advance(stride);
    left = page_.documents() == documents ? left - stride : kSettleMs;
  }
}

bool Pacer::RunAhead() {
  const bool has_stirred = page_.network().activity() != activity_at_pulse_;
  if (has_stirred) Settle();
  if (!has_timers()) return has_stirred;
  bool old_have_run = false;
  double least = kStrideMs;
  for (double left = kHorizonMs; left > 0; least *= kStrideGrowth) {
    if (pulse_.next_new && *pulse_.next_new <= left) {
      const double stride = std::max(*pulse_.next_new, least);
      Advance(stride);
      left -= stride;
    } else if (std::exchange(old_have_run, true)) {
      return true;
    } else {
      RunTimersOnce();
    }
  }
  if (!old_have_run) RunTimersOnce();
  return true;
}

bool Pacer::has_timers() const {
  return pulse_.last_old || (pulse_.next_new && *pulse_.next_new <= kHorizonMs);
}

void Pacer::RunTimersOnce() {
  if (!has_timers()) return;
  const double next_new = pulse_.next_new.value_or(0);
  Advance(std::max(next_new <= kHorizonMs ? next_new : 0, pulse_.last_old.value_or(0)) + 1);
}

void Pacer::Leave() {
  if (has_left()) return;
  const std::size_t activity = page_.network().activity();
  Step(0, "announceLeaving");
  if (page_.network().activity() != activity || pulse_.waiting) Advance(0);
  page_.Send("Runtime.evaluate", {{"expression", fmt::format("{}?.seal()", kPace)}});
  left_ = page_.documents();
}

void Pacer::Advance(double skip, const std::function<bool()>& done) {
  NetworkLog& network = page_.network();
  const std::size_t earlier = network.requests().size();
  const auto start = steady_clock::now();
  const auto is_done = [&] { return done && done(); };
  is_resting_ = false;
  for (Millis poll{0};;) {
    const std::size_t begun = network.requests().size();
    const auto has_ended = [&] {
      return is_done() || (!page_.loading() && !network.IsBusy(begun));
    };
    if (!page_.WaitUntil(has_ended, kRestLimit))
      throw PageError("{} did not finish loading", PlaceOf(page_.url()));
    if (is_done()) return;

    // Time stands still until the page has dealt with all that has come in.
    const std::size_t activity = network.activity();
    const bool is_calm = activity == activity_at_pulse_;
    const bool stepped = Step(is_calm ? std::exchange(skip, 0) : 0);
    activity_at_pulse_ = activity;
    const auto elapsed = steady_clock::now() - start;
    if (stepped && pulse_.waiting && elapsed < kOutOfSightLimit) {
      // A tool's registration, the most common cause, is through by the time that we ask again.
      page_.WaitUntil(is_done, poll);
      poll = std::min(poll + Millis{1}, kOutOfSightPoll);
      continue;
    }
    const bool rests = stepped && network.activity() == activity && !page_.loading() &&
                       !network.IsBusy(network.requests().size());
    is_resting_ = rests && skip == 0;
    if (is_resting_ || elapsed > kRestLimit) return;
    if (!rests && PollsWithoutRest(network.Since(earlier))) {
      Step(skip);
      return;
    }
  }
}

/// False if the document went away first.
bool Pacer::Step(double skip, std::string_view helper) {
  const int since = mark_.document == page_.documents() ? mark_.serial : -1;
  Json pulse;
  try {
    pulse = page_.Evaluate(
        fmt::format("{}?.{}({}, {}, {})", kPace, helper, skip, since, kHorizonMs), World::kPage);
  } catch (const PageError&) {
    page_.Pause(kOutOfSightPoll);
    return false;
  }
  pulse_ = {.serial = static_cast<int>(NumberAt(pulse, "serial").value_or(0)),
            .next_timeout = NumberAt(pulse, "nextTimeout"),
            .next_new = NumberAt(pulse, "nextNew"),
            .last_old = NumberAt(pulse, "lastOld"),
            .waiting = IsTrue(pulse, "waiting"),
            .uses_channels = IsTrue(pulse, "usesChannels")};
  uses_database_ |= IsTrue(pulse, "usesDatabase");
  return true;
}

void Pacer::OnQuestion(const Json& called) {
  Request request =
      Request::From(Json::parse(StringAt(called, "payload"), nullptr, /*allow_exceptions=*/false));
  if (!Url::Parse(request.url)) request = {.method = "GET"};
  bool allowed = true;
  if (request.IsMessage()) {
    allowed = browser_.Admit(request);
    // Nothing says whether the server took it.
    request.status = allowed ? 200 : 0;
    page_.network().Add(request);
  }
  // Past the service worker, it comes to where the browser stops it like any other.
  const bool bypasses =
      !request.IsMessage() && !request.method.empty() && browser_.WouldStop(request);
  if (bypasses) page_.Send("Network.setBypassServiceWorker", {{"bypass", true}});
  page_.Send("Runtime.evaluate", {{"expression", fmt::format("{}.release({})", kPace, allowed)},
                                  {"contextId", Member(called, "executionContextId")}});
  if (bypasses) page_.Send("Network.setBypassServiceWorker", {{"bypass", false}});
}

}  // namespace toolsweep
