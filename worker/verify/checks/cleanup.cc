#include "worker/verify/checks/cleanup.h"

#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// A double write leaves more than one entry.
constexpr int kMaxRemovals = 3;

/// False if the page offers no way to do it.
bool UndoInPage(Scene& scene, const RunTrace& trace, const Signs& signs) {
  const std::string kind = trace.UndoKind();
  const bool removes = kind == "remove" && !trace.example.token.empty();
  // A form that starts empty does not say what to put back.
  const bool restores = kind == "restore" && (signs.in_fields > 0 || trace.EditsExistingValues());
  const bool redoes = (restores || kind == "repeat") && trace.drive().is_object();
  if (!removes && !redoes) return false;
  if (redoes && scene.page().url() != trace.before.url) scene.Show(trace.url);

  Probe& probe = scene.probe();
  // On a later page of the list there is nothing to compare with.
  const int removers = signs.page_turns > 0 ? 0 : trace.removers_before;
  bool acted = true;
  scene.Observe(trace.tool, Guard::kNone, [&] {
    try {
      acted = removes
                  ? probe.Act("removeEntry", {trace.example.token, removers}) == true
                  : probe.Act("perform", {trace.drive(), trace.RowKeys(), trace.example.previous})
                        .is_null();
    } catch (const PageError&) {
      // The control submitted a form, and the page has gone. The caller checks the result.
    }
    return ToolReply{};
  });
  return acted;
}

/// Whether the page has read its data again since the undo, and both are just as before the run. A
/// reload could tell no more.
bool IsBackAlready(Scene& scene, const RunTrace& trace, const ServerAnswers& with_effect,
                   std::size_t requests_before_undo) {
  BrowserPage& page = scene.page();
  return page.url() == trace.before.url &&
         trace.answers_before.AreRestored(with_effect,
                                          {page, page.network().Since(requests_before_undo)}) &&
         scene.probe().Look().facts == trace.before.facts;
}

/// A history may go on telling of the change, so not every sign need have gone.
bool IsGone(Scene& scene, const RunTrace& trace, const Signs& before, int removers_with_entry) {
  const Signs now = Revisit(scene, trace, before);
  // A page that shows nothing shows no effect either.
  if (const std::string problem = WhyBroken(scene.session()); !problem.empty())
    throw CheckFailed(Diagnosis::kCleanupFailed, "since the cleanup, {}", problem);
  if (before.in_fields > 0 && now.fields_readable) return now.in_fields == 0;
  if (trace.example.token.empty()) return now.in_text < before.in_text;
  if (!now.any()) return true;
  return trace.UndoKind() == "remove" &&
         scene.probe().Ask("countTwins", {trace.example.token}) <= 1 &&
         scene.probe().Ask("countRemovers") <=
             std::min(removers_with_entry - 1, trace.removers_before);
}

}  // namespace

Cleanup CleanUp(Scene& scene, const RunTrace& trace, const Signs& signs) {
  const bool removes = trace.UndoKind() == "remove";
  const int removers = removes ? scene.probe().Ask("countRemovers").get<int>() : 0;
  const int entries = removes && signs.in_text > 0 && !trace.example.token.empty()
                          ? scene.probe().Ask("countTwins", {trace.example.token}).get<int>()
                          : 1;
  const auto is_gone = [&] { return IsGone(scene, trace, signs, removers); };

  BrowserPage& page = scene.page();
  const ServerAnswers with_effect(page, scene.session().RequestsSinceLoad());
  const std::size_t requests = page.network().requests().size();

  // An effect that cannot be seen cannot be seen to go, and undoing blindly is one more write.
  const bool undone = signs.on_page() && UndoInPage(scene, trace, signs);
  if (undone && IsBackAlready(scene, trace, with_effect, requests)) {
    scene.session().MarkClean(trace.url);
    return Cleanup::kUndone;
  }
  for (int entry = 1; undone && entry < std::min(entries, kMaxRemovals); ++entry) {
    if (Revisit(scene, trace, signs).on_page()) UndoInPage(scene, trace, signs);
  }
  if (undone && HoldsSoon(scene, trace, is_gone)) return Cleanup::kUndone;

  if (!scene.session().app().has_reset_command) {
    if (!undone) return Cleanup::kImpossible;
    throw CheckFailed(Diagnosis::kCleanupFailed, "the effect is still there after the undo ({})",
                      trace.UndoKind());
  }
  scene.Leave();
  scene.session().MarkDirty();
  const std::string problem = StringAt(scene.session().host().Ask({{"reset", true}}), "problem");
  if (!problem.empty()) throw CheckFailed(Diagnosis::kResetFailed, "{}", problem);
  if (!signs.any()) return Cleanup::kResetUnseen;
  if (HoldsSoon(scene, trace, is_gone)) return Cleanup::kReset;
  throw CheckFailed(Diagnosis::kCleanupFailed, "the effect is still there after app.resetCommand");
}

void CheckNoEntryLost(Scene& scene, const RunTrace& trace, std::string_view culprit) {
  if (trace.removers_before == 0 || scene.page().url() != trace.before.url) return;
  if (const int now = scene.probe().Ask("countRemovers"); now < trace.removers_before) {
    throw CheckFailed(Diagnosis::kDataLost,
                      "after {} the page has {} entries that can be deleted, and before it had {}",
                      culprit, now, trace.removers_before);
  }
}

}  // namespace toolsweep
