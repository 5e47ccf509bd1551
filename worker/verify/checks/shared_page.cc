#include "worker/verify/checks/shared_page.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/checks/calls.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/checks/harmless.h"
#include "worker/verify/checks/reading.h"

namespace toolsweep {
namespace {

/// Those that disturb the page least go first.
int RankOf(const Subject* subject) {
  const Json& tool = subject->tool();
  return OnlyReads(tool) ? -1 : static_cast<int>(MutationOf(tool));
}

std::string FirstWordOf(const std::string& text) {
  return AsciiLower(text.substr(0, text.find(' ')));
}

/// A search or a filter: the page's own request for its list, asked with what the tool was given.
bool NarrowsTheList(const Scene& scene, const RunTrace& trace, const Request& read) {
  const auto loads_it = [&](const Request& own) { return own.Summary() == read.Summary(); };
  const std::string query =
      AsciiLower(read.url.substr(std::min(read.url.find('?'), read.url.size())));
  const auto is_asked = [&](const Json& value) {
    return value.is_string() && Contains(query, "=" + FirstWordOf(value.get<std::string>()));
  };
  const Json& input = trace.example.input;
  return read.method == "GET" && !IsTrue(trace.drive(), "row") &&
         std::ranges::any_of(scene.own_requests(), loads_it) &&
         std::any_of(input.begin(), input.end(), is_asked);
}

}  // namespace

void SharedPage::Run(std::vector<Subject*> subjects) {
  std::ranges::stable_sort(subjects, {}, RankOf);
  for (Subject* subject : subjects) {
    const bool has_moved = PlaceOf(scene_.page().url()) != PlaceOf(fresh_.url);
    if (has_moved || !scene_.page().tools().contains(IdOf(subject->tool()))) End();
    if (!Try(*subject)) Try(*subject);
  }
  End();
  for (Subject* subject : std::exchange(suspects_, {})) {
    Try(*subject);
    End();
  }
}

/// False if the tool needs an untouched page, which the next call gets.
bool SharedPage::Try(Subject& subject) {
  Turn turn{&subject, subject.report, {.tool = subject.tool(), .url = url_}};
  bool needs_own_page = false;
  const bool passed = docket_.Attempt(subject, [&] {
    Begin();
    const bool was_untouched = is_untouched_;
    try {
      Play(turn);
    } catch (const Blocker&) {
      throw;
    } catch (const Finding& finding) {
      // A write that was tried is a fact, whatever the page had been through.
      const bool stands = finding.diagnosis() == Diagnosis::kUndeclaredWrite;
      if (was_untouched || stands) throw;
      needs_own_page = true;
    }
  });
  ++players_;
  if (passed && !needs_own_page) {
    turns_.push_back(std::move(turn));
    return true;
  }
  if (needs_own_page) subject.report = turn.report_before;
  End();
  return !needs_own_page;
}

void SharedPage::Begin() {
  if (is_open_) return;
  scene_.Show(url_);
  fresh_ = scene_.probe().Look();
  storage_ = scene_.SaveStorage("shared");
  is_open_ = is_untouched_ = true;
}

void SharedPage::Play(Turn& turn) {
  RunTrace& trace = turn.trace;
  ToolReport& report = turn.subject->report;
  RequireStillRegistered(scene_, trace);
  if (OnlyReads(trace.tool)) {
    TryInvalidExample(scene_, trace, report);
    is_untouched_ &= Member(trace.drive(), "open").empty();
    return TryReading(scene_, trace, report);
  }

  const bool was_untouched = std::exchange(is_untouched_, false);
  const auto start_again = [&] {
    if (!was_untouched) throw CheckFailed(Diagnosis::kNoEffect, "the page has been changed");
    scene_.RestoreStorage(storage_);
    scene_.Show(url_);
  };
  if (!TryInvalidExample(scene_, trace, report)) start_again();
  report.check = "valid-example";
  if (!FitExample(scene_, trace)) start_again();
  RequireStillRegistered(scene_, trace);

  CallValidExample(scene_, trace, Guard::kLinksToo);
  JudgeHarmlessRun(scene_, trace, report);
  for (const Request& request : trace.call.requests) {
    if (!turn.read && scene_.IsNewRead(request) && !NarrowsTheList(scene_, trace, request))
      turn.read = request;
  }
  // To take back what another tool did is no effect that a fresh page would show.
  if (!was_untouched && trace.ChangedThePage() && trace.after.facts == fresh_.facts) start_again();
}

void SharedPage::End() {
  std::vector<Turn> turns = std::exchange(turns_, {});
  const bool was_shared = std::exchange(players_, 0) > 1;
  if (!std::exchange(is_open_, false)) return;
  std::vector<Request> writes = scene_.Leave();
  scene_.RestoreStorage(storage_);
  if (turns.empty()) return;

  const bool is_restored = scene_.probe().Stored() == fresh_.stored;
  if (!writes.empty() && scene_.SendsOnLeaving(url_, writes)) writes.clear();
  const std::optional<Facts> drift = LastingDrift(turns);
  for (Turn& turn : turns) {
    if (was_shared && !writes.empty()) {
      turn.subject->report = turn.report_before;
      suspects_.push_back(turn.subject);
    } else if (docket_.Attempt(*turn.subject, [&] { Review(turn, writes, drift, is_restored); })) {
      docket_.Conclude(*turn.subject, "passed");
    }
  }
}

/// A read can write too. If any was sent, this is what a fresh page shows now, if that differs from
/// before although the browser's storage does not, and not by chance.
std::optional<Facts> SharedPage::LastingDrift(const std::vector<Turn>& turns) {
  if (std::ranges::none_of(turns, &Turn::has_read)) return std::nullopt;
  const auto look = [&] {
    scene_.Show(url_);
    return scene_.probe().Look().facts;
  };
  Facts facts = look();
  if (!UiChange(fresh_.facts, facts).HasSubstance()) return std::nullopt;
  scene_.session().MarkDirty();
  return UiChange(facts, look()).HasSubstance() ? std::nullopt : std::optional(std::move(facts));
}

void SharedPage::Review(const Turn& turn, const std::vector<Request>& late_writes,
                        const std::optional<Facts>& drift, bool is_restored) {
  const RunTrace& trace = turn.trace;
  ToolReport& report = turn.subject->report;
  report.check = "reload";
  CheckNothingWritten(trace.tool, late_writes, report);

  if (drift && turn.has_read() && trace.change.HasSubstance() &&
      trace.change.CountRemaining(*drift) == trace.change.Substance() &&
      trace.change.CountRemaining(fresh_.facts) < trace.change.Substance()) {
    report.wrote = true;
    report.left_behind = trace.DescribeLeftovers();
    report.evidence["request"] = DescribeRequest(*turn.read);
    throw CheckFailed(Diagnosis::kUndeclaredWrite,
                      "the server has kept what {} changed: a fresh page still shows it",
                      turn.read->Summary());
  }
  if (MutationOf(trace.tool) != Mutation::kClient) return;
  report.check = "cleanup";
  if (is_restored) return report.Pass();
  report.left_behind = trace.DescribeLeftovers() + ", in the test browser only";
}

}  // namespace toolsweep
