#include "worker/verify/probe.h"

#include <algorithm>

#include "support/page_script.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

constexpr int kReloadsTolerated = 3;

/// Most helpers wait for nothing, and have answered by then.
constexpr Millis kTimeToAnswerAtOnce{5};

/// An app may draw nothing while it waits for something unseen.
constexpr std::chrono::seconds kBlankLimit{8};
constexpr Millis kBlankPoll{50};

/// A server that is overloaded, or restarts after a change, drops a connection now and then.
bool WasCutOff(const Request& request) {
  return request.method == "GET" && (request.error == "net::ERR_EMPTY_RESPONSE" ||
                                     request.error == "net::ERR_CONNECTION_RESET");
}

const std::string& ProbeScript() {
  static const std::string script =
      fmt::format("(globalThis.probe = {}).followClock();", LinkTemplates("verify/probe.js"));
  return script;
}

}  // namespace

Probe::Probe(Browser& browser, const std::vector<Url>& origins)
    : devtools_(browser.devtools()),
      page_(browser, origins, ProbeScript()),
      pacer_(browser, page_) {}

Json Probe::Act(std::string_view helper, const std::vector<Json>& arguments) {
  const int call =
      page_.StartEvaluation(fmt::format("probe.{}(...{})", helper, CompactJson(Json(arguments))));
  const auto answered = [&] { return devtools_.IsAnswered(call); };
  const bool may_wait_for_page =
      !pacer_.has_left() && !page_.WaitUntil(answered, kTimeToAnswerAtOnce);
  if (may_wait_for_page && !pacer_.Await(answered)) {
    devtools_.Forget(call);
    throw PageError("{} kept the verifier waiting", PlaceOf(page_.url()));
  }
  return page_.FinishEvaluation(call);
}

Json Probe::Ask(std::string_view helper, const std::vector<Json>& arguments) {
  for (int reloads = 0;; ++reloads) {
    try {
      return Act(helper, arguments);
    } catch (const PageError&) {
      if (reloads == kReloadsTolerated) throw;
      Settle();
    }
  }
}

ToolReply Probe::AwaitReply(const std::string& id) {
  pacer_.AwaitAndSettle([&] { return page_.HasReply(id); });
  return page_.AwaitReply(id, Millis{0});
}

void Probe::Load(const std::string& url) {
  const std::size_t earlier = page_.network().requests().size();
  page_.Navigate(url);
  Settle();
  if (std::ranges::any_of(page_.network().Since(earlier), WasCutOff)) {
    page_.Navigate(url);
    Settle();
  }
  if (page_.shows_error_page()) return;

  Json overview = Ask("overview");
  if (!IsTrue(overview, "secure")) {
    throw Blocker(Diagnosis::kInsecureContext,
                  "{} is not a secure context, so it has no WebMCP; use https or localhost", url);
  }
  if (!IsTrue(overview, "hasWebMcp"))
    throw Blocker(Diagnosis::kNoWebMcp, "the browser offers {} no native WebMCP", url);

  const auto deadline = std::chrono::steady_clock::now() + kBlankLimit;
  while (IsTrue(overview, "blank") && page_.script_error().empty() &&
         page_.DocumentStatus() < 400 && std::chrono::steady_clock::now() < deadline) {
    page_.Pause(kBlankPoll);
    Settle();
    pacer_.RunAhead();
    overview = Ask("overview");
    // What was just drawn may have started requests.
    if (!IsTrue(overview, "blank")) Settle();
  }
}

View Probe::Look() {
  const Json view = Ask("view", {pacer_.uses_database()});
  // A field may save itself as it loses the focus.
  if (IsTrue(view, "blurred")) Settle();
  return {.url = page_.url(),
          .facts = StringsAt(view, "facts"),
          .stored = StringAt(view, "stored"),
          .rejects = IsTrue(view, "rejects")};
}

}  // namespace toolsweep
