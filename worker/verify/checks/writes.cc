#include "worker/verify/checks/writes.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/checks/harmless.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// A 307 or 308 asks for the same request again.
bool WasTaken(const Request& write) {
  return write.Succeeded() && write.status != 307 && write.status != 308;
}

/// The writes, or if there are none the first GET that could be one.
std::vector<Request> CandidatesIn(const Scene& scene, const RunTrace& trace) {
  if (!trace.call.writes.empty() || !MayWriteByAnyGet(trace.tool)) return trace.call.writes;
  for (const Request& request : trace.call.requests) {
    if (request.method == "GET" && scene.IsNewRead(request)) return {request};
  }
  return {};
}

std::vector<Request> OwnWritesOf(const Scene& scene, const RunTrace& trace) {
  const std::vector<Request> candidates = CandidatesIn(scene, trace);
  if (candidates.empty()) {
    const ToolReply& reply = trace.call.reply;
    const Diagnosis diagnosis = DiagnoseAnswer(trace.tool, reply);
    const bool says_why = diagnosis != Diagnosis::kWrongAnswer || !reply.completed;
    throw CheckFailed(says_why ? diagnosis : Diagnosis::kNoWrite,
                      "no write request was sent, and {}", DescribeReply(reply));
  }
  std::vector<Request> own = OwnWrites(trace.tool, candidates, trace.example.token);
  if (own.empty()) {
    throw CheckFailed(Diagnosis::kWrongWrite,
                      "the page sent {}, but no request that the tool's effects name",
                      candidates[0].Summary());
  }
  return own;
}

void CheckSentOnce(const std::vector<Request>& own, const Request& write,
                   const std::string& token) {
  const auto times = std::ranges::count_if(own, [&](const Request& other) {
    // Each of the two may have an id of its own, but then only the token tells that they are one.
    const bool is_twin =
        write.Carries(token) ? other.Likeness() == write.Likeness() : other.SameAs(write);
    return is_twin && WasTaken(other);
  });
  if (times > 1)
    throw CheckFailed(Diagnosis::kDoubleWrite, "{} was sent {} times", write.Summary(), times);
}

void CheckAccepted(Scene& scene, const RunTrace& trace, const std::vector<Request>& own,
                   const Request& write) {
  static const RE2 login(R"((?i)/(log|sign)[-_]?in\b)");
  if (!write.Succeeded()) {
    // A retry may have made up for it, and a third party that we blocked is not the tool's failure.
    const auto makes_up = [&](const Request& other) {
      return WasTaken(other) &&
             (other.Likeness() == write.Likeness() || !scene.page().MayReach(write.url));
    };
    if (std::ranges::any_of(own, makes_up)) return;
    throw CheckFailed(Diagnosis::kWriteRefused, "{}", HowItFailed(write));
  }
  for (const Request& hop : trace.call.requests) {
    const bool follows = !write.id.empty() && hop.id == write.id && !hop.SameAs(write);
    if (follows && RE2::PartialMatch(PlaceOf(hop.url), login)) {
      throw CheckFailed(Diagnosis::kWriteRefused, "{} was sent on to {}", write.Summary(),
                        PlaceOf(hop.url));
    }
  }
  if (const std::string error = ErrorInBody(scene, write); !error.empty())
    throw CheckFailed(Diagnosis::kErrorInBody, "{}", error);
  if (write.type == "Document" && write.status == 200 && trace.after.rejects &&
      !trace.before.rejects) {
    throw CheckFailed(Diagnosis::kInputRejected,
                      "{} was answered with the form again, with a field marked as invalid",
                      write.Summary());
  }
}

/// The longest run of letters, which no encoding changes.
std::string PlainestWord(const std::string& text) {
  static const RE2 letters("([a-z]+)");
  const std::string lower = AsciiLower(text);
  re2::StringPiece rest(lower);
  std::string longest;
  for (std::string word; RE2::FindAndConsume(&rest, letters, &word);) {
    if (word.size() > longest.size()) longest = word;
  }
  return longest;
}

/// Where the token travels in the clear, so do the other texts.
void CheckTextsSent(const RunTrace& trace) {
  const auto is_sent = [&](const std::string& word) {
    return std::ranges::any_of(trace.call.requests,
                               [&](const Request& request) { return request.Carries(word); });
  };
  if (!is_sent(trace.example.token)) return;
  for (const std::string& param : trace.example.free_texts) {
    const std::string text = StringAt(trace.example.input, param);
    const std::string word = PlainestWord(text);
    if (!word.empty() && !is_sent(word) && text != StringAt(trace.example.previous, param))
      throw CheckFailed(Diagnosis::kInputDropped, "no request carries the value of {}", param);
  }
}

bool WentOut(Scene& scene, const Request& request) {
  return !request.from_service_worker ||
         std::ranges::any_of(scene.session().browser().sent(), [&](const Request& sent) {
           return sent.Summary() == request.Summary();
         });
}

}  // namespace

SentWrite CheckWrites(Scene& scene, const RunTrace& trace) {
  const std::vector<Request> own = OwnWritesOf(scene, trace);
  for (const Request& write : own) {
    CheckSentOnce(own, write, trace.example.token);
    CheckAccepted(scene, trace, own, write);
  }
  CheckTextsSent(trace);

  const auto carrier = std::ranges::find_if(
      own, [&](const Request& write) { return write.Carries(trace.example.token); });
  SentWrite sent{.request = carrier == own.end() ? own[0] : *carrier};
  const Request& write = sent.request;
  if (!WentOut(scene, write)) {
    const auto asks_a_server = [&](const Request& read) {
      return read.IsFetch() && read.Succeeded() && WentOut(scene, read);
    };
    if (std::ranges::any_of(scene.own_requests(), asks_a_server)) {
      throw CheckFailed(Diagnosis::kNoWrite,
                        "a service worker answered {} and sent it to no server", write.Summary());
    }
    sent.stays_in_browser = true;
  }
  sent.needs_proof = write.id.empty() || write.method == "GET" || write.type == "Ping";
  return sent;
}

bool MayHaveEffect(Scene& scene, const RunTrace& trace) {
  return std::ranges::any_of(CandidatesIn(scene, trace), [&](const Request& write) {
    return write.Succeeded() || (write.status == 0 && scene.page().MayReach(write.url));
  });
}

}  // namespace toolsweep
