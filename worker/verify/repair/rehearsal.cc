#include "worker/verify/repair/rehearsal.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// The event that the runtime listens for from its start.
constexpr std::string_view kRuntimeEvent = "webmcpify-stop";

}  // namespace

Rehearsal::Rehearsal(Session& session, const Json& spec)
    : session_(session),
      tool_(Member(spec, "tool")),
      brief_(Member(spec, "brief")),
      url_(session.app().UrlOf(StringAt(spec, "place"))) {
  scene_.Show(url_);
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
  try {
    Json answer;
    Act(helper, {drive, brief_}, answer);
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
}

std::vector<Request> Rehearsal::Act(std::string_view helper, const std::vector<Json>& arguments,
                                    Json& answer) {
  const auto act = [&] {
    answer = session_.probe().Act(helper, arguments);
    return ToolReply{};
  };
  return scene_.Observe({}, Guard::kLinksToo, act).writes;
}

std::string Rehearsal::FaultInAction(const Json& drive, const Example& example) {
  Reload();
  Probe& probe = session_.probe();
  const View at_rest = probe.Look();
  Json problem;
  const std::vector<Request> early = Act("stageAction", {drive, brief_, example.input}, problem);
  if (problem.is_string()) return problem;
  if (!early.empty()) return fmt::format("it sends {} before its last step", early[0].Summary());
  if (drive.contains("read")) return "";

  const View staged = probe.Look();
  bool changed = false;
  const auto note_change = [&] {
    const View now = probe.Look();
    const auto differs = [&](const View& then) {
      return now.url != then.url || now.stored != then.stored || now.facts != then.facts;
    };
    changed |= differs(staged) && differs(at_rest);
  };
  const auto last_step = [&] {
    try {
      problem = probe.Act("takeLastStep");
    } catch (const PageError&) {
      // It submitted a form, and the page has gone.
    }
    return ToolReply{};
  };
  const CallRecord call = scene_.Observe(tool_, Guard::kLinksToo, last_step, note_change);
  if (problem.is_string()) return problem;
  if (!call.writes.empty()) return FaultInWrites(call.writes, example.token);
  if (MutationOf(tool_) == Mutation::kServer) return "it sends no write";
  note_change();
  return changed ? "" : "it changes nothing";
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
    return write.body.empty() || Contains(write.body + write.url, token);
  };
  return std::ranges::any_of(writes, carries_token) ? ""
                                                    : "its write lacks the text that it was given";
}

}  // namespace toolsweep
