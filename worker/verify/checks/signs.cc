#include "worker/verify/checks/signs.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/checks/contract.h"

namespace toolsweep {
namespace {

constexpr int kMaxPageTurns = 20;

bool IsSameValue(const Json& a, const Json& b) {
  if (!a.is_string() || !b.is_string()) return a == b;
  return Trim(a.get_ref<const std::string&>()) == Trim(b.get_ref<const std::string&>());
}

void ReadFields(Scene& scene, const RunTrace& trace, Signs& signs) {
  if (trace.UndoKind() != "restore" || !trace.drive().is_object() || signs.url != trace.url) return;
  Json live;
  const auto inspect = [&] {
    live = scene.probe().Ask("inspect", {trace.drive(), trace.RowKeys()});
    return ToolReply{};
  };
  // With nothing to open, the page stays as good as new for the next tool.
  if (Member(trace.drive(), "open").empty()) {
    inspect();
  } else {
    scene.Observe(trace.tool, Guard::kWrites, inspect);
  }
  signs.fields_readable = live.contains("fields");
  for (const auto& entry : trace.example.previous.items()) {
    const Json& field = Member(Member(live, "fields"), entry.key());
    const Json& given = Member(trace.example.input, entry.key());
    if (field.is_null()) continue;
    if (!IsSameValue(Member(field, "value"), entry.value())) {
      ++signs.in_fields;
    } else if (!StringAt(field, "value").empty() && !HoldsAlready(field, given)) {
      signs.dropped_field = entry.key();
    }
  }
}

std::size_t CountInText(Scene& scene, const RunTrace& trace) {
  const View view = scene.probe().Look();
  if (!trace.example.token.empty()) return view.Shows(trace.example.token) ? 1 : 0;
  if (PlaceOf(trace.after.url) == PlaceOf(trace.before.url))
    return trace.change.CountRemaining(view.facts);
  // The run showed another page, so this one can only be compared with what it was.
  return UiChange(trace.before.facts, view.facts).Substance();
}

bool IsInAResponse(Scene& scene, const std::string& token) {
  return std::ranges::any_of(scene.session().RequestsSinceLoad(), [&](const Request& request) {
    // A document may hold it in a message that says "saved".
    return request.IsFetch() && request.Succeeded() && !request.from_service_worker &&
           Contains(AsciiLower(scene.page().ResponseBody(request)), token);
  });
}

bool TurnPage(Scene& scene, const RunTrace& trace) {
  const Facts before = scene.probe().Look().facts;
  scene.Observe(trace.tool, Guard::kWrites, [&] {
    scene.probe().Ask("turnPage");
    return ToolReply{};
  });
  return scene.probe().Look().facts != before;
}

Signs LookOn(Scene& scene, const RunTrace& trace, const std::string& url) {
  scene.session().MarkDirty();
  scene.Show(url);
  Signs signs{.url = url};
  // An error page may quote the address, and so the token.
  if (scene.page().DocumentStatus() >= 400) return signs;
  const std::string& token = trace.example.token;
  signs.in_text = CountInText(scene, trace);
  ReadFields(scene, trace, signs);
  signs.in_response = !signs.on_page() && !token.empty() && IsInAResponse(scene, token);
  return signs;
}

std::vector<std::string> PlacesToLook(Scene& scene, const RunTrace& trace) {
  std::vector<std::string> urls = {trace.url};
  if (trace.example.token.empty()) return urls;
  // An app may go on to the page of what it has made, or to one that echoes its query.
  const std::string& led_to = trace.after.url;
  const bool echoes =
      Contains(led_to.substr(std::min(led_to.find('?'), led_to.size())), trace.example.token);
  if (led_to != trace.before.url && !echoes && scene.page().MayReach(led_to))
    urls.push_back(led_to);
  const std::string named = StringAt(Member(trace.tool, "expect"), "shownOn");
  if (!named.empty()) urls.push_back(scene.session().app().UrlOf(named));
  return urls;
}

}  // namespace

Signs SeekSigns(Scene& scene, const RunTrace& trace, bool thorough) {
  const bool turns_pages =
      thorough && !trace.example.token.empty() && trace.UndoKind() != "restore";
  Signs best;
  for (const std::string& url : PlacesToLook(scene, trace)) {
    Signs signs = LookOn(scene, trace, url);
    while (!signs.on_page() && turns_pages && signs.page_turns < kMaxPageTurns &&
           TurnPage(scene, trace)) {
      ++signs.page_turns;
      signs.in_text = CountInText(scene, trace);
    }
    if (signs.on_page()) return signs;
    if (!best.any()) best = signs;
  }
  return best;
}

Signs Revisit(Scene& scene, const RunTrace& trace, const Signs& earlier) {
  Signs signs = LookOn(scene, trace, earlier.url);
  while (signs.page_turns < earlier.page_turns && TurnPage(scene, trace)) {
    ++signs.page_turns;
    signs.in_text = CountInText(scene, trace);
  }
  return signs;
}

bool HoldsSoon(Scene& scene, const RunTrace& trace, const std::function<bool()>& holds) {
  for (const Millis pause : {Millis{400}, Millis{1600} + PatienceOf(trace.tool)}) {
    if (holds()) return true;
    scene.page().Pause(pause);
  }
  return holds();
}

}  // namespace toolsweep
