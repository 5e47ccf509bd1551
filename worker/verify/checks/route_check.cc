#include "worker/verify/checks/route_check.h"

#include <algorithm>

#include "shards/tool_kind.h"
#include "worker/verify/checks/contract.h"

namespace toolsweep {
namespace {

/// Whether the page would let a user take the tool's action now. Unknown for a tool written by
/// hand.
std::optional<bool> HasControl(Scene& scene, const Json& tool) {
  const Json& drive = Member(tool, "drive");
  if (!drive.is_object()) return std::nullopt;
  return StringAt(scene.probe().Ask("whyUnavailable", {drive}), "diagnosis") ==
         InfoOf(Diagnosis::kNotRegistered).name;
}

/// False if the probe's helper says so.
bool Travel(Scene& scene, const char* helper) {
  bool moved = true;
  scene.Observe({}, Guard::kLinksToo, [&] {
    try {
      moved = scene.probe().Act(helper) != false;
    } catch (const PageError&) {
      // A script has loaded another document.
    }
    return ToolReply{};
  });
  return moved;
}

/// What one trip has shown.
struct RoundTrip {
  std::string away;  ///< Where it led. Empty if the page cannot be left without loading another.
  std::vector<Subject*> stayed;
  std::vector<Subject*> lost;
};

RoundTrip LeaveAndReturn(Scene& scene, const std::vector<Subject*>& subjects) {
  BrowserPage& page = scene.page();
  const std::string home = page.url();
  const int document = page.documents();
  RoundTrip trip;
  if (!Travel(scene, "leaveRoute")) return trip;
  if (page.documents() == document && PlaceOf(page.url()) != PlaceOf(home)) trip.away = page.url();
  for (Subject* subject : subjects) {
    const Json& tool = subject->tool();
    // The browser itself ties a declarative tool to its form.
    if (!trip.away.empty() && page.tools().contains(IdOf(tool)) && !IsDeclarative(tool) &&
        !HasControl(scene, tool).value_or(false)) {
      trip.stayed.push_back(subject);
    }
  }
  Travel(scene, "returnToRoute");
  if (trip.away.empty() || page.url() != home) return trip;
  for (Subject* subject : subjects) {
    const Json& tool = subject->tool();
    if (!page.tools().contains(IdOf(tool)) && HasControl(scene, tool).value_or(true) &&
        !scene.session().AwaitTool(IdOf(tool), kPatienceIfRequired + PatienceOf(tool))) {
      trip.lost.push_back(subject);
    }
  }
  return trip;
}

}  // namespace

void CheckRouteChange(Scene& scene, Docket& docket, const std::string& url,
                      const std::vector<Subject*>& subjects) {
  RoundTrip trip;
  Facts at_home;
  docket.Attempt(*subjects.front(), [&] {
    scene.Show(url);
    at_home = scene.probe().Look().facts;
    trip = LeaveAndReturn(scene, subjects);
    // A page that has come back just as it was is as good as new.
    const bool is_back = PlaceOf(scene.page().url()) == PlaceOf(url) && trip.lost.empty();
    if (is_back && scene.probe().Look().facts == at_home) scene.session().MarkClean(url);
  });

  for (Subject* subject : subjects) {
    const bool is_lost = std::ranges::count(trip.lost, subject) > 0;
    const bool has_stayed = std::ranges::count(trip.stayed, subject) > 0;
    if (subject->report.done) continue;
    docket.Attempt(*subject, [&] {
      subject->report.check = "route";
      if (is_lost) {
        throw CheckFailed(Diagnosis::kLostOnReturn,
                          "it is not registered after going to {} and back", PlaceOf(trip.away));
      }
      if (has_stayed) scene.Show(trip.away);
      if (has_stayed && !scene.session().AwaitTool(IdOf(subject->tool()), kPatienceIfRequired)) {
        throw CheckFailed(
            Diagnosis::kOutlivesRoute,
            "it stays registered after going to {}, which does not have it when loaded",
            PlaceOf(trip.away));
      }
      subject->report.Pass();
    });
  }
}

}  // namespace toolsweep
