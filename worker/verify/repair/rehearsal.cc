#include "worker/verify/repair/rehearsal.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// An action has this many spells of this length to show a first sign.
constexpr int kSpells = 12;
constexpr int kSpellMs = 500;

/// The event that the runtime listens for from its start.
constexpr std::string_view kRuntimeEvent = "webmcpify-stop";

}  // namespace

Rehearsal::Rehearsal(Session& session, const Json& spec)
    : session_(session),
      tool_(Member(spec, "tool")),
      brief_(Member(spec, "brief")),
      url_(session.app().UrlOf(StringAt(spec, "place"))) {
  scene_.Show(url_);
  session_.MarkDirty();
  at_start_ = scene_.SaveStorage("repair");
  if (!IsTrue(Member(tool_, "drive"), "row")) return;
  for (const Json& creator : Member(spec, "neighbours")) {
    if (seeding_ || !CanSeed(creator) || !session_.page().tools().contains(IdOf(creator))) continue;
    seeding_ = std::make_unique<Seeding>(scene_, creator, IdOf(tool_));
  }
}

Rehearsal::~Rehearsal() {
  try {
    scene_.RestoreStorage(at_start_);
  } catch (const Error&) {
    // The page or the browser has gone, which the next step finds and reports.
  }
}

std::string Rehearsal::FindFault(const Json& drive) {
  try {
    if (drive.contains("read")) return FaultInAction(drive, {.input = Json::object()});
    const Json live = Survey("inspectGuarded", drive);
    if (const Json objection = session_.probe().Ask("stoppedPress"); objection.is_string()) {
      return fmt::format("it reaches {}", objection.get<std::string>());
    }
    if (live.contains("problem")) return "the way is barred: " + StringAt(live, "problem");
    Json tool = tool_;
    tool["drive"] = drive;
    return FaultInAction(drive, PrepareExample(tool, live, /*production=*/false));
  } catch (const Untestable& reason) {
    return reason.what();
  } catch (const PageError& error) {
    return error.what();
  }
}

Json Rehearsal::Survey(std::string_view helper, const Json& drive) {
  Reload();
  const Browser::WriteBlock block(session_.browser());
  try {
    Json answer = session_.probe().Act(helper, {drive, brief_});
    session_.probe().Settle();
    return answer;
  } catch (const PageError& error) {
    return {{"problem", error.what()}};  // A selector is malformed, or a step left the page.
  }
}

bool Rehearsal::HasRuntime() {
  BrowserPage& page = session_.page();
  const Json window = page.Call("Runtime.evaluate", {{"expression", "window"}});
  const Json found = page.Call("DOMDebugger.getEventListeners",
                               {{"objectId", Member(Member(window, "result"), "objectId")}});
  const Json& listeners = Member(found, "listeners");
  return std::any_of(listeners.begin(), listeners.end(),
                     [](const Json& one) { return StringAt(one, "type") == kRuntimeEvent; });
}

void Rehearsal::Reload() {
  if (!std::exchange(touched_, true)) return;
  scene_.RestoreStorage(at_start_);
  scene_.Show(url_);
  session_.MarkDirty();
}

/// Without those that the page makes by itself, or to origins that are not the app's.
std::vector<Request> Rehearsal::WritesSince(std::size_t requests,
                                            const Browser::WriteBlock& block) {
  std::vector<Request> writes = session_.page().network().Since(requests);
  writes.insert(writes.end(), block.stopped().begin(), block.stopped().end());
  std::erase_if(writes, [&](const Request& request) {
    return !request.IsWrite() || !session_.page().MayReach(request.url) ||
           scene_.IsPagesOwn(request);
  });
  return writes;
}

std::string Rehearsal::FaultInAction(const Json& drive, const Example& example) {
  Reload();
  Probe& probe = session_.probe();
  const Browser::WriteBlock block(session_.browser());
  const std::size_t requests = session_.page().network().requests().size();
  const View at_rest = probe.Look();
  const Json problem = probe.Act("stageAction", {drive, brief_, example.input});
  if (problem.is_string()) return problem;
  if (const std::vector<Request> early = WritesSince(requests, block); !early.empty()) {
    return fmt::format("it sends {} before its last step", early[0].Summary());
  }
  if (drive.contains("read")) return "";

  const View staged = probe.Look();
  try {
    if (const Json objection = probe.Act("takeLastStep"); objection.is_string()) return objection;
  } catch (const PageError&) {
    // It submitted a form, and the page has gone.
  }
  const bool must_write = MutationOf(tool_) == Mutation::kServer;
  for (int spell = 0; spell < kSpells; ++spell) {
    probe.Settle();
    const std::vector<Request> writes = WritesSince(requests, block);
    if (!writes.empty()) return FaultInWrites(writes, example.token);
    const View now = probe.Look();
    const auto differs = [&](const View& then) {
      return now.url != then.url || now.stored != then.stored || now.facts != then.facts;
    };
    if (!must_write && differs(staged) && differs(at_rest)) return "";
    probe.Ask("quiet", {kSpellMs, kSpellMs});
  }
  return must_write ? "it sends no write" : "it changes nothing";
}

std::string Rehearsal::FaultInWrites(const std::vector<Request>& writes,
                                     const std::string& token) const {
  for (const Request& write : writes) {
    // The token would vouch for any request that a form sends, also for another button's.
    if (MutationOf(tool_) != Mutation::kServer || OwnWrites(tool_, {write}, "").empty()) {
      return fmt::format("it sends {}, which was not approved", write.Summary());
    }
  }
  const auto carries_token = [&](const Request& write) {
    return write.body.empty() || Contains(write.body, token) || Contains(write.url, token);
  };
  return std::ranges::any_of(writes, carries_token) ? ""
                                                    : "its write lacks the text that it was given";
}

}  // namespace toolsweep
