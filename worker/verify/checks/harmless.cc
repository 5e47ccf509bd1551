#include "worker/verify/checks/harmless.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// The reads that the call's result depends on, as far as that can be told.
std::vector<Request> ReadsOf(const Scene& scene, const CallRecord& call) {
  std::vector<Request> fresh;
  std::vector<Request> repeated;
  for (const Request& request : call.requests) {
    const auto failed_before = [&](const Request& own) {
      return own.Summary() == request.Summary() && !own.Succeeded();
    };
    const bool was_called_off = request.status == 0 && Contains(request.error, "ABORTED");
    const bool was_stopped = Contains(request.error, "BLOCKED_BY_CLIENT");
    if (!request.CarriesData() || request.IsTelemetry() || was_called_off || was_stopped) continue;
    if (scene.IsNewRead(request)) {
      fresh.push_back(request);
    } else if (std::ranges::none_of(scene.own_requests(), failed_before)) {
      repeated.push_back(request);
    }
  }
  return fresh.empty() ? repeated : fresh;
}

/// False if there were none.
bool CheckReads(Scene& scene, const CallRecord& call) {
  const std::vector<Request> reads = ReadsOf(scene, call);
  std::string problem;
  bool any_answered = false;
  for (const Request& read : reads) {
    const auto made_good = [&](const Request& other) {
      return other.Summary() == read.Summary() && other.Succeeded();
    };
    if (read.status >= 500 && std::ranges::none_of(reads, made_good))
      throw CheckFailed(Diagnosis::kReadFailed, "{}", HowItFailed(read));
    if (any_answered) continue;
    const std::string error = read.Succeeded() ? ErrorInBody(scene, read) : HowItFailed(read);
    any_answered = error.empty();
    if (problem.empty()) problem = error;
  }
  if (!reads.empty() && !any_answered) throw CheckFailed(Diagnosis::kReadFailed, "{}", problem);
  return any_answered;
}

bool OnlySaysLoading(const UiChange& change) {
  static const RE2 loading(R"((text|notice):(loading|searching|please wait)[.…\s]*)");
  const Facts added = change.Added();
  const auto is_loading = [](const std::string& fact) { return RE2::FullMatch(fact, loading); };
  return std::ranges::any_of(added, is_loading) &&
         std::ranges::all_of(added, [&](const std::string& fact) {
           return is_loading(fact) || fact.starts_with("state:");
         });
}

void CheckClientEffect(const RunTrace& trace) {
  if (!trace.ChangedThePage() && trace.after.stored == trace.before.stored)
    throw CheckFailed(Diagnosis::kNoEffect, "neither the page nor the browser's storage changed");
  const std::string& token = trace.example.token;
  const bool arrived = trace.prompt.Shows(token) || trace.after.Shows(token) ||
                       Contains(AsciiLower(trace.after.stored), token);
  if (trace.UndoKind() == "remove" && !token.empty() && !arrived) {
    throw CheckFailed(
        Diagnosis::kInputDropped,
        "neither the page nor the browser's storage has the text \"{}\" that was given", token);
  }
}

}  // namespace

void JudgeHarmlessRun(Scene& scene, const RunTrace& trace, ToolReport& report) {
  const bool is_client = MutationOf(trace.tool) == Mutation::kClient;
  report.check = "effect";
  CheckNothingWritten(trace.tool, trace.call.writes, report);
  const bool has_read = CheckReads(scene, trace.call);
  CheckNoErrorShown(scene, trace);

  report.check = "valid-example";
  CheckAnswer(trace.tool, trace.call.reply, trace.call.new_place);
  report.Pass();

  report.check = "effect";
  if (is_client) CheckClientEffect(trace);
  report.Pass();

  report.check = "ui-change";
  if (OnlySaysLoading(trace.change))
    throw CheckFailed(Diagnosis::kNoEffect, "the page goes on saying that it is loading");
  if (trace.ChangedThePage()) {
    report.Pass();
  } else if (trace.shows_the_same && has_read) {
    report.unproven.emplace_back("It read the data again that the page was showing already.");
  } else if (!is_client) {
    throw CheckFailed(
        Diagnosis::kNoEffect,
        "the page shows the same as before; examples.valid must be an input that changes it");
  }
}

void CheckNoErrorShown(Scene& scene, const RunTrace& trace) {
  static const std::string crash =
      R"((oops\W* )?(something went wrong|an (unexpected )?error (has )?occurred|)"
      R"((unexpected )?application error|internal server error))";
  static const RE2 crash_page("text:" + crash + ".*");
  static const RE2 complaint(
      "notice:.*(" + crash +
      "|(failed to|could not|couldn.t|unable to) (load|fetch|save|connect|update|create)).*");

  BrowserPage& page = scene.page();
  const bool led_elsewhere = trace.call.new_place.has_value();
  if (led_elsewhere && (page.shows_error_page() || page.DocumentStatus() >= 400))
    throw CheckFailed(Diagnosis::kErrorShown, "it led to an error page at {}", PlaceOf(page.url()));
  if (trace.after.IsBlank() && !trace.before.IsBlank() && !WhyBroken(scene.session()).empty())
    throw CheckFailed(Diagnosis::kErrorShown, "after the call {}", WhyBroken(scene.session()));

  // Among other content, such words may be an entry of a list.
  const bool lost_its_content = trace.prompt.facts.size() * 2 < trace.before.facts.size();
  for (const std::string& fact : UiChange(trace.before.facts, trace.prompt.facts).Added()) {
    if (RE2::FullMatch(fact, complaint) || (lost_its_content && RE2::FullMatch(fact, crash_page))) {
      throw CheckFailed(Diagnosis::kErrorShown, "after the call the page says \"{}\"",
                        fact.substr(fact.find(':') + 1));
    }
  }
}

std::string ErrorInBody(Scene& scene, const Request& request) {
  static const RE2 may_report(R"re("(errors?|failure|ok|success)")re");
  if (request.id.empty() || request.type == "Document") return "";
  const std::string body = scene.page().ResponseBody(request);
  // A list of rows may well have a column called "error".
  const bool is_list = request.method == "GET" && Trim(body).starts_with('[');
  if (is_list || !RE2::PartialMatch(body, may_report)) return "";
  const Json error = scene.probe().Ask("errorIn", {request.status, body});
  if (!error.is_string()) return "";
  return fmt::format("{} was answered with HTTP {} and the error {}", request.Summary(),
                     request.status, CompactJson(error));
}

std::string HowItFailed(const Request& request) {
  if (request.status != 0)
    return fmt::format("{} was answered with HTTP {}", request.Summary(), request.status);
  return fmt::format("{} got no answer {}", request.Summary(), request.error);
}

}  // namespace toolsweep
