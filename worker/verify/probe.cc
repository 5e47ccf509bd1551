#include "worker/verify/probe.h"

#include "support/page_script.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

constexpr Millis kLoadLimit{120000};
constexpr int kQuietMs = 120;
constexpr int kRestlessMs = 600;
constexpr int kSettleRounds = 10;
constexpr int kReloadsTolerated = 3;

/// An app may draw nothing while it waits for something unseen, such as its service worker.
constexpr std::chrono::seconds kBlankLimit{8};

const std::string& ProbeScript() {
  static const std::string script =
      fmt::format("globalThis.probe = {};", LinkTemplates("verify/probe.js"));
  return script;
}

}  // namespace

Probe::Probe(Browser& browser, const std::vector<Url>& origins)
    : page_(browser, origins, ProbeScript()) {}

Json Probe::Act(std::string_view helper, const std::vector<Json>& arguments) {
  return page_.Evaluate(fmt::format("probe.{}(...{})", helper, CompactJson(Json(arguments))));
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

void Probe::Settle() {
  const NetworkLog& network = page_.network();
  for (int round = 0; round < kSettleRounds; ++round) {
    const std::size_t requests = network.requests().size();
    if (!page_.WaitUntil([&] { return !page_.loading() && !network.IsBusy(requests); },
                         kLoadLimit)) {
      throw PageError("{} did not finish loading", PlaceOf(page_.url()));
    }
    const std::size_t seen = network.requests().size();
    const int documents = page_.documents();
    try {
      Act("quiet", {kQuietMs, kRestlessMs});
    } catch (const PageError&) {
      continue;  // It navigated.
    }
    const bool unmoved = network.requests().size() == seen && page_.documents() == documents;
    if (unmoved && !page_.loading() && !network.IsBusy(seen)) return;
  }
}

void Probe::Load(const std::string& url) {
  page_.Navigate(url);
  Settle();
  if (page_.shows_error_page()) return;

  Json overview = Ask("overview");
  if (!IsTrue(overview, "secure")) {
    throw Blocker("{} is not a secure context, so it has no WebMCP; use https or localhost", url);
  }
  if (!IsTrue(overview, "hasWebMcp")) throw Blocker("the browser offers {} no native WebMCP", url);

  const auto deadline = std::chrono::steady_clock::now() + kBlankLimit;
  while (IsTrue(overview, "blank") && page_.script_error().empty() &&
         std::chrono::steady_clock::now() < deadline) {
    Settle();
    overview = Ask("overview");
    // What was just drawn may have started requests.
    if (!IsTrue(overview, "blank")) Settle();
  }
}

View Probe::Look() {
  const Json view = Ask("view");
  return {
      .url = page_.url(), .facts = StringsAt(view, "facts"), .stored = StringAt(view, "stored")};
}

}  // namespace toolsweep
