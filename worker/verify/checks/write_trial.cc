#include "worker/verify/checks/write_trial.h"

#include <re2/re2.h>

#include <algorithm>

#include "shards/tool_kind.h"
#include "support/text.h"
#include "worker/verify/checks/calls.h"
#include "worker/verify/checks/cleanup.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/checks/harmless.h"

namespace toolsweep {
namespace {

/// "Thank you" and "Sent" are about the request, and are not expected to be there after a reload.
bool IsAcknowledgement(const std::string& fact) {
  static const RE2 words(
      R"(\b(thanks?|sent|saved|success(ful(ly)?)?|submitted|received|queued|requested|check your|)"
      R"(merci|envoy\S+|danke|gesendet|gracias|enviad[oa])(\W|$))");
  return fact.starts_with("text:") && RE2::PartialMatch(fact, words);
}

/// Whether the row that was named is as it was, and in its place, while just one other is not.
bool HitAnotherRow(const Json& before, const Json& after) {
  const std::vector<std::string> old_rows = StringsAt(before, "rows");
  const std::vector<std::string> rows = StringsAt(after, "rows");
  const int was = before.value("own", -1);
  const int is = after.value("own", -1);
  if (was < 0 || is < 0 || old_rows[was] != rows[is] || rows.size() > old_rows.size()) return false;
  const auto has_gone = [&](const std::string& row) { return std::ranges::count(rows, row) == 0; };
  // A copy that is added to a full page pushes its last row out.
  const bool was_pushed_out =
      rows.size() == old_rows.size() && rows.size() > 1 && rows.back() == old_rows[rows.size() - 2];
  return std::ranges::count_if(old_rows, has_gone) == 1 && !was_pushed_out &&
         (was == is || rows.size() < old_rows.size());
}

}  // namespace

WriteTrial::WriteTrial(Scene& scene, Docket& docket, Subject& subject,
                       std::function<void()> announce)
    : scene_(scene),
      docket_(docket),
      subject_(subject),
      report_(subject.report),
      announce_(std::move(announce)),
      trace_{.tool = subject.tool(),
             .url = scene.session().app().UrlOf(subject.report.place),
             .production = subject.production()} {}

void WriteTrial::Run() {
  const bool passed = docket_.Attempt(subject_, [&] {
    Call();
    Judge();
  });
  const std::string failed_check = report_.check;
  // After a failure, what this throws changes nothing but what the report says is left behind.
  const bool cleaned = docket_.Attempt(subject_, [&] { TakeBack(); });
  if (!passed) report_.check = failed_check;
  if (!passed || !cleaned || !docket_.Attempt(subject_, [&] { ForceServerErrorAfresh(); })) return;

  docket_.Conclude(subject_, "passed");
  if (!hides_errors_) return;
  hides_errors_->passed = report_.passed;
  hides_errors_->left_behind = report_.left_behind;
  report_ = *hides_errors_;
}

void WriteTrial::Call() {
  Probe& probe = scene_.probe();
  report_.check = "valid-example";
  scene_.Show(trace_.url);
  RequireStillRegistered(scene_, trace_);
  TryInvalidExample(scene_, trace_, report_);
  report_.check = "valid-example";
  if (!FitExample(scene_, trace_)) scene_.Show(trace_.url);
  RequireStillRegistered(scene_, trace_);
  storage_ = scene_.SaveStorage("write");
  if (trace_.UndoKind() == "remove") trace_.removers_before = probe.Ask("countRemovers");
  if (!trace_.UndoKind().empty())
    trace_.answers_before = ServerAnswers(scene_.page(), scene_.session().RequestsSinceLoad());
  if (IsTrue(trace_.drive(), "row"))
    trace_.rows_before = probe.Ask("viewRows", {trace_.drive(), trace_.RowKeys()});

  CallValidExample(scene_, trace_, Guard::kNone, [&] {
    announce_();
    // Assumed until the call has been seen to its end, in case the browser dies in the middle.
    report_.wrote = true;
    report_.left_behind = trace_.DescribeLeftovers();
  });
  may_have_effect_ = MayHaveEffect(scene_, trace_);
  report_.wrote = may_have_effect_ || !trace_.call.writes.empty();
  if (!may_have_effect_) report_.left_behind.clear();
}

void WriteTrial::Judge() {
  report_.check = "effect";
  const SentWrite write = CheckWrites(scene_, trace_);
  CheckNoErrorShown(scene_, trace_);

  report_.check = "valid-example";
  // The runtime cannot see such a write, and says so. The reload will tell.
  const std::string status = StringAt(trace_.call.reply.output, "status");
  if (!write.needs_proof || !trace_.drive().is_object() || status != "ui_changed")
    CheckAnswer(trace_.tool, trace_.call.reply, trace_.call.new_place);
  report_.Pass();
  report_.check = "effect";
  report_.Pass();

  // This document is about to go anyway.
  error_forced_ = !trace_.call.new_place && ForceServerError();

  report_.check = "reload";
  CheckKept(write);

  report_.check = "ui-change";
  if (!trace_.ChangedThePage() && !signs_->any())
    throw CheckFailed(Diagnosis::kNoEffect,
                      "the page shows the same as before, also after a reload");
  report_.Pass();
}

/// False if the page, as it is now, gives no occasion for it.
bool WriteTrial::ForceServerError() {
  // A fill-only tool has answered before anything is sent.
  if (LeavesLastClick(trace_.tool) || trace_.production) return true;
  if (!scene_.page().tools().contains(trace_.name())) return false;
  report_.check = "server-error";
  RunTrace again{.tool = trace_.tool, .url = trace_.url};
  try {
    if (!FitExample(scene_, again) && !scene_.page().tools().contains(again.name())) return false;
    if (!TryUnderServerError(scene_, again)) return false;
    report_.Pass();
  } catch (const Finding& finding) {
    if (finding.diagnosis() != Diagnosis::kErrorHidden) return false;
    hides_errors_ = docket_.WithFinding(subject_, finding);
  }
  return true;
}

void WriteTrial::ForceServerErrorAfresh() {
  if (trace_.production) {
    report_.unproven.emplace_back("It ran once only, so no server error was forced on it.");
  }
  if (error_forced_ || trace_.production || LeavesLastClick(trace_.tool)) return;
  scene_.Show(trace_.url);
  const StorageCheckpoint storage = scene_.SaveStorage("write");
  if (!ForceServerError())
    report_.unproven.emplace_back("No server error could be forced on its write.");
  // An app may keep a write that failed, to send it later.
  scene_.ForgetCopies(storage);
}

void WriteTrial::CheckKept(const SentWrite& write) {
  const bool required = MustOutliveReload(write);
  if (write.stays_in_browser) {
    report_.unproven.emplace_back(
        "The app's service worker is its back end, so no server saw the write.");
  } else {
    // What the page has kept a copy of is no evidence.
    scene_.ForgetCopies(storage_);
  }
  HoldsSoon(scene_, trace_, [&] {
    signs_ = SeekSigns(scene_, trace_, required);
    if (!signs_->any() && required && !signed_reads_ &&
        SignedReads::AreNeeded(scene_, trace_, write.request)) {
      signed_reads_.emplace(scene_.page(), write.request);
      report_.unproven.emplace_back(
          "The app reads without the user's token, so its own reload does not show the change.");
      signs_ = SeekSigns(scene_, trace_, required);
    }
    return signs_->any() || !required;
  });
  if (const std::string problem = WhyBroken(scene_.session()); !problem.empty())
    throw CheckFailed(Diagnosis::kErrorShown, "since the write, {}", problem);
  CheckOtherEntries();
  if (!signs_->any() && required) ReportNotKept(write);

  if (!signs_->dropped_field.empty()) {
    throw CheckFailed(Diagnosis::kWriteNotKept,
                      "the server accepted {}, but after a reload {} has its old value",
                      write.request.Summary(), signs_->dropped_field);
  }
  if (signs_->any()) return report_.Pass();
  const std::string& token = trace_.example.token;
  if (!token.empty() && !write.request.body.empty() && !write.request.Carries(token)) {
    ReportNotKept(write);
  }
  report_.unproven.emplace_back(
      "No page shows the write, so nothing says that it was kept. Name one in expect.shownOn.");
}

void WriteTrial::CheckOtherEntries() {
  Probe& probe = scene_.probe();
  if (trace_.UndoKind() != "restore" && signs_->in_text > 0 && !trace_.example.token.empty()) {
    if (const int twins = probe.Ask("countTwins", {trace_.example.token}); twins > 1)
      throw CheckFailed(Diagnosis::kDoubleWrite,
                        "after a reload the page shows the new entry {} times", twins);
  }
  if (signs_->url != trace_.url || signs_->page_turns > 0) return;
  CheckNoEntryLost(scene_, trace_, "the call");
  if (!trace_.rows_before.is_null() &&
      HitAnotherRow(trace_.rows_before,
                    probe.Ask("viewRows", {trace_.drive(), trace_.RowKeys()}))) {
    throw CheckFailed(Diagnosis::kWrongRow,
                      "after a reload the row {} is as it was, and another has changed",
                      CompactJson(Member(trace_.example.input, "key")));
  }
}

bool WriteTrial::MustOutliveReload(const SentWrite& write) const {
  const Request& request = write.request;
  const std::string& token = trace_.example.token;
  const std::string undo = trace_.UndoKind();
  const bool replaces = request.method == "PUT" || request.method == "PATCH";
  if (write.needs_proof || trace_.EditsExistingValues()) return true;

  const Facts added = trace_.change.Added();
  if (token.empty()) {
    if (PlaceOf(trace_.after.url) != PlaceOf(trace_.before.url)) return false;
    return trace_.change.HasSubstance() &&
           (undo == "repeat" || std::ranges::none_of(added, IsAcknowledgement));
  }
  if (Member(trace_.tool, "expect").contains("shownOn")) return true;
  if (undo == "restore" && replaces && trace_.drive().is_object()) return true;
  if (undo == "remove" && trace_.removers_before > 0) return true;
  if (std::ranges::any_of(added, [&](const std::string& fact) {
        return fact.starts_with("text:") && Contains(fact, token) &&
               (undo == "remove" || !IsAcknowledgement(fact));
      })) {
    return true;
  }
  // A page that reads what it writes to, or reads its list again, expects to find the entry there.
  const auto reads_it = [&](const Request& read) {
    return read.method == "GET" && read.IsFetch() && PlaceOf(read.url) == PlaceOf(request.url);
  };
  return std::ranges::any_of(scene_.own_requests(), reads_it) ||
         std::ranges::any_of(trace_.call.requests, [&](const Request& read) {
           return reads_it(read) || (undo == "remove" && read.IsFetch() && !read.IsWrite() &&
                                     scene_.IsPagesOwn(read));
         });
}

void WriteTrial::ReportNotKept(const SentWrite& write) const {
  const Request& request = write.request;
  const std::string& token = trace_.example.token;
  if (request.method == "GET" && trace_.call.writes.empty()) {
    throw CheckFailed(Diagnosis::kNoWrite,
                      "no write request was sent, and {} changed nothing for good",
                      request.Summary());
  }
  if (!token.empty() && !request.body.empty() && !request.Carries(token)) {
    throw CheckFailed(Diagnosis::kInputDropped, "{} does not carry the text \"{}\" that was given",
                      request.Summary(), token);
  }
  throw CheckFailed(
      Diagnosis::kWriteNotKept, "{} went out, but after a reload the page does not show {}",
      request.Summary(),
      token.empty() ? "the change" : fmt::format("the text \"{}\" that was sent", token));
}

void WriteTrial::TakeBack() {
  if (!signs_ && !storage_.slot.empty()) scene_.ForgetCopies(storage_);
  if (!may_have_effect_ || trace_.production) return;
  const bool has_failed = report_.done;
  report_.check = "cleanup";
  if (!signs_) signs_ = SeekSigns(scene_, trace_, /*thorough=*/false);
  const Cleanup cleanup = CleanUp(scene_, trace_, *signs_);
  if (cleanup != Cleanup::kImpossible) report_.left_behind.clear();
  if (cleanup == Cleanup::kUndone && signs_->page_turns == 0)
    CheckNoEntryLost(scene_, trace_, "its cleanup");
  if (has_failed) return;
  if (cleanup == Cleanup::kUndone || cleanup == Cleanup::kReset) report_.Pass();
}

}  // namespace toolsweep
