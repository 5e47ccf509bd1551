#include "worker/verify/checks/reading.h"

#include <re2/re2.h>

#include <algorithm>

#include "shards/secrets.h"
#include "support/text.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// As in templates/runtime/call.ts.
constexpr std::size_t kMaxRowsRead = 50;

/// Without white space, and without the half of a character that a cut may leave.
std::string ComparableText(std::string text, bool ignore_digits) {
  static const RE2 layout(R"([\s\x{FFFD}])");
  static const RE2 digits(R"(\d)");
  RE2::GlobalReplace(&text, layout, "");
  if (ignore_digits) RE2::GlobalReplace(&text, digits, "");
  return text;
}

/// A row's cells, or the one text of a row or an answer.
std::vector<std::string> TextsOfEntry(const Json& entry) {
  std::vector<std::string> texts = {StringAt(entry, "text")};
  for (const Json& cell : Member(entry, "cells")) texts.push_back(JsonAsText(cell));
  return texts;
}

void CheckEntry(const Json& entry, const std::string& shown, bool ticks) {
  const std::vector<std::string> texts = TextsOfEntry(entry);
  if (Join(texts, "").empty() && !shown.empty())
    throw CheckFailed(Diagnosis::kWrongAnswer, "the answer leaves out \"{}\"",
                      Shorten(HideSecrets(shown), 60));
  for (const std::string& text : texts) {
    if (!Contains(ComparableText(shown, ticks), ComparableText(text, ticks)))
      throw CheckFailed(Diagnosis::kWrongAnswer, "the page does not show \"{}\" there",
                        Shorten(HideSecrets(text), 60));
  }
}

}  // namespace

void CheckReading(const Json& tool, const Json& answer, const std::vector<std::string>& before,
                  const std::vector<std::string>& after) {
  const Json& drive = Member(tool, "drive");
  if (Join(after, "").empty())
    throw CheckFailed(Diagnosis::kControlHidden, "{} shows no text to read",
                      StringAt(drive, "read"));
  // A clock or a relative time changes by itself.
  const bool ticks = before != after;
  if (!IsTrue(drive, "row")) {
    CheckEntry(answer, Join(after, ""), ticks);
    return;
  }
  const Json& rows = Member(answer, "rows");
  if (!rows.is_array() || rows.size() != std::min(after.size(), kMaxRowsRead)) {
    throw CheckFailed(Diagnosis::kWrongAnswer, "the answer has {} rows and the page shows {}",
                      rows.size(), after.size());
  }
  for (std::size_t at = 0; at < rows.size(); ++at) CheckEntry(rows[at], after[at], ticks);
}

bool OnlyReads(const Json& tool) { return Member(Member(tool, "drive"), "read").is_string(); }

void TryReading(Scene& scene, RunTrace& trace, ToolReport& report) {
  Probe& probe = scene.probe();
  const auto look = [&] { return StringsAt(probe.Ask("readShown", {trace.drive()}), "texts"); };
  std::vector<std::string> shown_before;
  std::vector<std::string> shown_after;
  report.check = "valid-example";
  const CallRecord run = scene.Observe(trace.tool, Guard::kLinksToo, [&] {
    shown_before = look();
    trace.before = probe.Look();
    ToolReply reply =
        probe.InvokeTool(trace.name(), Member(Member(trace.tool, "examples"), "valid"));
    trace.after = probe.Look();
    shown_after = look();
    return reply;
  });
  CheckAnswer(trace.tool, run.reply, run.new_place);
  report.Pass();

  report.check = "effect";
  CheckNothingWritten(trace.tool, run.writes, report);
  const UiChange change(trace.before.facts, trace.after.facts);
  const bool changed = run.new_place || trace.after.stored != trace.before.stored ||
                       (change.HasSubstance() && !change.only_numbers());
  // A tab that was opened stays open, so only then may the page differ afterwards.
  if (changed && Member(trace.drive(), "open").empty())
    throw CheckFailed(Diagnosis::kWrongAnswer, "reading changed the page or its storage");
  CheckReading(trace.tool, run.reply.output, shown_before, shown_after);
  report.Pass();
}

}  // namespace toolsweep
