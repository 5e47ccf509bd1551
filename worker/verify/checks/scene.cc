#include "worker/verify/checks/scene.h"

#include <re2/re2.h>

#include <algorithm>

#include "shards/tool_kind.h"
#include "support/text.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

/// Enough to see each of a few slides change, and a heartbeat vary.
constexpr int kIdleSamples = 3;

std::string LikenessWithoutNumbers(const Request& request) {
  static const RE2 digits(R"(\d+)");
  std::string likeness = request.Likeness();
  RE2::GlobalReplace(&likeness, digits, "0");
  return likeness;
}

bool HasSame(const std::vector<Request>& requests, const Request& request) {
  return std::ranges::any_of(requests, [&](const Request& other) { return other.SameAs(request); });
}

/// What the browser let out and the page's log lacks: the requests of workers.
void AddUnlogged(const std::vector<Request>& sent, std::vector<Request>& requests) {
  std::map<std::string, int> logged;
  for (const Request& request : requests) ++logged[request.Summary()];
  for (Request request : sent) {
    if (--logged[request.Summary()] >= 0 || !request.IsWrite()) continue;
    // The answer is reported to nobody but the worker.
    request.status = 200;
    requests.push_back(std::move(request));
  }
}

/// The old cookies, with the present values of those that may carry the login.
Json CookiesToRestore(Json before, const Json& now) {
  static const RE2 credential("(?i)token|jwt|sess|auth|csrf|xsrf");
  for (Json& cookie : before) {
    if (!IsTrue(cookie, "httpOnly") && !RE2::PartialMatch(StringAt(cookie, "name"), credential))
      continue;
    for (const Json& present : now) {
      const auto same = [&](const char* key) {
        return Member(present, key) == Member(cookie, key);
      };
      if (same("name") && same("domain") && same("path")) cookie = present;
    }
  }
  return before;
}

}  // namespace

void Scene::Open(const std::string& url) {
  Leave();
  session_.Open(url);
}

void Scene::Show(const std::string& url) {
  if (!session_.Shows(url)) Open(url);
  if (studied_ != page().documents()) Study();
  if (!block_) own_ = session_.RequestsSinceLoad();
}

void Scene::Study() {
  Pacer& pacer = probe().pacer();
  pacer.RunAhead();
  for (int sample = 0; sample < kIdleSamples && pacer.has_timers(); ++sample) {
    if (sample == 0) probe().Ask("noteRestless");
    pacer.RunTimersOnce();
    probe().Ask("noteRestless");
  }
  allowed_reads_.clear();
  studied_ = page().documents();
}

void Scene::HoldWrites() {
  if (block_) return;
  block_.emplace(session_.browser(),
                 [this](const Request& request) { return Stops({}, Guard::kWrites, request); });
}

CallRecord Scene::Observe(const Json& tool, Guard guard, const std::function<ToolReply()>& act,
                          const std::function<void()>& at_rest) {
  Browser& browser = session_.browser();
  HoldWrites();
  const std::size_t earlier = page().network().requests().size();
  const int documents = page().documents();
  const std::string url = page().url();
  const Browser::WriteBlock block(
      browser, [&](const Request& request) { return Stops(tool, guard, request); },
      guard == Guard::kServerError ? 500 : 0);
  const auto sent_earlier = std::ssize(browser.sent());
  session_.MarkDirty();

  probe().pacer().Mark();
  CallRecord record{.reply = act()};
  const Millis patience = at_rest ? PatienceOf(tool) : Millis{0};
  page().Pause(patience);
  // A call of a tool ends with the page at rest.
  if (!record.reply.completed || patience > Millis{0} || LeavesLastClick(tool)) probe().Settle();
  if (at_rest) at_rest();
  record.ran_ahead = probe().pacer().RunAhead();

  if (page().documents() != documents || page().url() != url)
    record.new_place = PlaceOf(page().url());
  record.requests = page().network().Since(earlier);
  AddUnlogged({browser.sent().begin() + sent_earlier, browser.sent().end()}, record.requests);
  record.stopped = block.stopped();
  for (const Request& request : guard == Guard::kNone ? record.requests : record.stopped) {
    const bool counts = IsWrite(request) || request.IsActionLink() || IsDeclaredGet(tool, request);
    if (counts && !request.IsTelemetry() && !IsPagesOwn(request)) record.writes.push_back(request);
  }
  return record;
}

std::vector<Request> Scene::Leave() {
  if (!block_) return {};
  session_.MarkDirty();
  probe().pacer().Leave();
  std::vector<Request> writes = block_->stopped();
  block_.reset();
  std::erase_if(writes,
                [&](const Request& write) { return write.IsTelemetry() || IsPagesOwn(write); });
  return writes;
}

bool Scene::SendsOnLeaving(const std::string& url, const std::vector<Request>& writes) {
  Show(url);
  HoldWrites();
  const std::vector<Request> usual = Leave();
  return std::ranges::all_of(writes, [&](const Request& write) {
    return std::ranges::any_of(usual, [&](const Request& other) {
      return LikenessWithoutNumbers(other) == LikenessWithoutNumbers(write);
    });
  });
}

bool Scene::IsPagesOwn(const Request& request) const {
  std::set<std::string> variants;
  for (const Request& own : own_) {
    if (own.method != request.method) continue;
    if (own.Likeness() == request.Likeness()) return true;
    if (LikenessWithoutNumbers(own) == LikenessWithoutNumbers(request))
      variants.insert(own.Likeness());
  }
  // A heartbeat may count up.
  return variants.size() >= kIdleSamples && request.IsWrite();
}

bool Scene::IsNewRead(const Request& request) const {
  return request.CarriesData() && !IsWrite(request) && request.method != "OPTIONS" &&
         !request.IsTelemetry() && !IsPagesOwn(request);
}

void Scene::AllowReads(const std::vector<Request>& requests) {
  allowed_reads_.insert(allowed_reads_.end(), requests.begin(), requests.end());
}

bool Scene::IsWrite(const Request& request) const { return session_.app().IsWrite(request); }

bool Scene::Stops(const Json& tool, Guard guard, const Request& request) const {
  if (guard == Guard::kNone || HasSame(own_, request)) return false;
  if (IsWrite(request)) return true;
  if (guard == Guard::kWrites || HasSame(allowed_reads_, request)) return false;
  if (request.IsActionLink() || IsDeclaredGet(tool, request)) return true;
  return request.method == "GET" && MayWriteByAnyGet(tool) && IsNewRead(request);
}

StorageCheckpoint Scene::SaveStorage(const std::string& slot) {
  return {.slot = slot,
          .storage = probe().Ask("saveStorage", {slot, probe().pacer().uses_database()}),
          .cookies = page().Cookies()};
}

void Scene::RestoreStorage(const StorageCheckpoint& checkpoint) {
  Restore(checkpoint, /*keep_handles=*/false);
  const Json now = page().Cookies();
  const Json wanted = CookiesToRestore(checkpoint.cookies, now);
  if (wanted != now) page().ReplaceCookies(wanted);
}

void Scene::Restore(const StorageCheckpoint& checkpoint, bool keep_handles) {
  // The page must not save its state again as it goes.
  if (!probe().pacer().has_left()) HoldWrites();
  Leave();
  const std::string origin = StringAt(checkpoint.storage, "origin");
  if (page().shows_error_page() || !page().url().starts_with(origin + "/"))
    page().Navigate(origin + std::string(kEmptyPagePath));
  probe().Ask("restoreStorage",
              {checkpoint.storage, keep_handles, checkpoint.slot, probe().pacer().uses_database()});
}

std::string WhyBroken(Session& session) {
  BrowserPage& page = session.page();
  const std::string place = PlaceOf(page.url());
  const int status = page.DocumentStatus();
  if (status >= 500) return fmt::format("{} was answered with HTTP {}", place, status);
  if (status >= 400) return "";
  if (page.shows_error_page()) return place + " does not load";
  if (!IsTrue(session.probe().Ask("overview"), "blank")) return "";
  return fmt::format("{} stays blank{}{}", place,
                     page.script_error().empty() ? "" : "; a script threw ", page.script_error());
}

}  // namespace toolsweep
