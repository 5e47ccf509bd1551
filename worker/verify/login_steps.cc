#include "worker/verify/login_steps.h"

#include "support/text.h"

namespace toolsweep {
namespace {

/// Each waits for the page to settle and then half a second for the step's target.
constexpr int kAttemptsPerStep = 6;

std::string WhereAndWhy(Probe& probe) {
  const std::vector<std::string> notices = StringsAt(probe.Ask("overview"), "notices");
  return PlaceOf(probe.page().url()) +
         (notices.empty() ? "" : fmt::format(", which says \"{}\"", Join(notices, " ")));
}

/// `filled` is the target of the step before, if that filled a field.
void TakeStep(Probe& probe, const Json& step, int number, const std::string& filled) {
  for (const std::string verb : {"fill", "submit", "click", "waitFor"}) {
    const std::string target = StringAt(step, verb);
    if (target.empty()) continue;
    const Json& value = Member(step, "value");
    const std::vector<Json> arguments = {
        verb, target, value.is_number() ? CompactJson(value) : StringAt(step, "value")};
    for (int attempt = 0; attempt < kAttemptsPerStep; ++attempt) {
      const bool done = probe.Ask("loginStep", arguments) == true;
      // Some forms show their next field only once the first has been sent.
      if (!done && attempt == 0 && verb == "fill" && !filled.empty())
        probe.Ask("loginStep", {"continue", filled, ""});
      if (!done || verb == "click" || verb == "submit") probe.Settle();
      if (done) return;
    }
    throw Error("step {} found no \"{}\" on {}", number, target, WhereAndWhy(probe));
  }
  throw Error("step {} has none of goto, fill, submit, click and waitFor", number);
}

}  // namespace

std::string TakeLoginSteps(Probe& probe, const AppSettings& app, const Json& steps,
                           std::string& form_place) {
  if (!steps.front().contains("goto")) probe.Load(app.UrlOf("/"));
  std::string form;
  std::string filled;
  int number = 0;
  for (const Json& step : steps) {
    ++number;
    if (const std::string place = StringAt(step, "goto"); !place.empty()) {
      probe.Load(app.UrlOf(place));
    } else {
      TakeStep(probe, step, number, filled);
    }
    filled = StringAt(step, "fill");
    if (!filled.empty()) form_place = PlaceOf(probe.page().url());
    if (!filled.empty() && form.empty()) form = probe.Ask("formSignature", {filled});
  }
  if (steps.back().contains("waitFor")) return form;

  // Without a sign of success to wait for, the form must at least have gone.
  for (int attempt = 0; attempt < kAttemptsPerStep; ++attempt) {
    if (probe.Ask("loginStep", {"leave", form, ""}) == true) return form;
    probe.Settle();
  }
  throw Error("after the last step a login is still asked for on {}", WhereAndWhy(probe));
}

}  // namespace toolsweep
