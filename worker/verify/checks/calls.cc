#include "worker/verify/checks/calls.h"

#include "shards/tool_kind.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

/// Calls a tool that leaves the last click to the user, and returns what takes that click.
std::function<ToolReply()> FillIn(Scene& scene, RunTrace& trace) {
  Probe& probe = scene.probe();
  const Json& input = trace.example.input;
  // A declarative call stays open until its form is submitted.
  std::string open_call;
  const CallRecord filled = scene.Observe(trace.tool, Guard::kWrites, [&] {
    if (!IsDeclarative(trace.tool)) return probe.InvokeTool(trace.name(), input);
    open_call = scene.page().StartTool(trace.name(), input);
    return ToolReply{};
  });
  if (!filled.writes.empty()) {
    throw CheckFailed(Diagnosis::kFillOnlyWrote, "the tool is fill-only but tried to send {}",
                      filled.writes[0].Summary());
  }
  if (open_call.empty()) CheckAnswer(trace.tool, filled.reply, std::nullopt);
  trace.opened_facts = probe.Look().facts;
  return [&probe, &trace, &input, open_call, reply = filled.reply] {
    const Json problem = probe.Act("finish", {trace.drive(), input});
    if (problem.is_string())
      throw CheckFailed(Diagnosis::kWayBarred, "the last step cannot be taken: {}",
                        problem.get<std::string>());
    return open_call.empty() ? reply : probe.AwaitReply(open_call);
  };
}

bool IsRefusal(const Json& tool, const ToolReply& reply) {
  if (IsDeclarative(tool)) return !reply.completed;
  if (Member(tool, "drive").is_object()) return StringAt(reply.output, "status") == "invalid";
  return !ClaimsSuccess(tool, reply) && reply.error != ToolReply::kSilence;
}

}  // namespace

bool FitExample(Scene& scene, RunTrace& trace) {
  Json live;
  bool is_as_it_was = true;
  if (trace.drive().is_object()) {
    Probe& probe = scene.probe();
    const bool opens = !Member(trace.drive(), "open").empty();
    const Facts at_rest = opens ? probe.Look().facts : Facts();
    const CallRecord opening = scene.Observe(trace.tool, Guard::kWrites, [&] {
      live = probe.Ask("inspect", {trace.drive(), Json::array()});
      return ToolReply{};
    });
    if (live.contains("problem")) {
      throw CheckFailed(Diagnosis::kWayBarred, "the way to {} is barred: {}",
                        StringAt(trace.drive(), "control"), StringAt(live, "problem"));
    }
    scene.AllowReads(opening.requests);
    trace.opened_facts = StringsAt(live, "openedFacts");
    trace.shows_the_same = IsTrue(live, "showsTheSame");
    is_as_it_was =
        !opening.new_place && opening.writes.empty() && (!opens || probe.Look().facts == at_rest);
  }
  trace.example = PrepareExample(trace.tool, live, trace.production);
  return is_as_it_was;
}

void RequireStillRegistered(Scene& scene, const RunTrace& trace) {
  if (!scene.session().AwaitTool(trace.name(), kPatienceIfRequired + PatienceOf(trace.tool)))
    throw CheckFailed(Diagnosis::kLostOnReturn, "the tool was registered and has gone again");
}

bool TryInvalidExample(Scene& scene, const RunTrace& trace, ToolReport& report) {
  report.check = "invalid-example";
  const Json& given = Member(Member(trace.tool, "examples"), "invalid");
  // With nothing to get wrong it may refuse or run, as long as that has no side effect.
  const bool may_run = given.is_null() && MutationOf(trace.tool) == Mutation::kNone;
  if (!may_run && !given.is_object())
    throw Untestable(Diagnosis::kExampleUnusable, "examples.invalid must be an object");
  const Json input = may_run ? Json{{"unexpected", true}} : given;

  Probe& probe = scene.probe();
  const std::string stored = probe.Stored();
  const CallRecord run = scene.Observe(trace.tool, Guard::kLinksToo,
                                       [&] { return probe.InvokeTool(trace.name(), input); });
  if (!run.writes.empty() && !may_run) {
    throw CheckFailed(Diagnosis::kInvalidWrote, "the invalid example tried to send {}",
                      run.writes[0].Summary());
  }
  CheckNothingWritten(trace.tool, run.writes, report);
  const bool refused = IsRefusal(trace.tool, run.reply) && !run.new_place;
  if (!refused && !may_run) {
    throw CheckFailed(Diagnosis::kInvalidAccepted, "the invalid example was not refused: {}",
                      DescribeReply(run.reply));
  }
  if (refused && probe.Stored() != stored)
    throw CheckFailed(Diagnosis::kInvalidWrote,
                      "the invalid example changed the browser's storage");
  report.Pass();
  return refused;
}

void CallValidExample(Scene& scene, RunTrace& trace, Guard guard,
                      const std::function<void()>& about_to_act) {
  Probe& probe = scene.probe();
  trace.before = trace.prompt = trace.after = probe.Look();
  std::function<ToolReply()> act = [&] {
    return probe.InvokeTool(trace.name(), trace.example.input);
  };
  if (LeavesLastClick(trace.tool)) act = FillIn(scene, trace);

  if (about_to_act) about_to_act();
  trace.call = scene.Observe(trace.tool, guard, act, [&] { trace.prompt = probe.Look(); });
  trace.after = trace.call.ran_ahead ? probe.Look() : trace.prompt;
  trace.change = UiChange(trace.before.facts, trace.after.facts);
}

bool TryUnderServerError(Scene& scene, const RunTrace& trace) {
  const CallRecord run = scene.Observe(trace.tool, Guard::kServerError, [&] {
    return scene.probe().InvokeTool(trace.name(), trace.example.input);
  });
  const bool claims_success = ClaimsSuccess(trace.tool, run.reply);
  const std::vector<Request> own = OwnWrites(trace.tool, run.writes, trace.example.token);
  if (claims_success && !own.empty()) {
    throw CheckFailed(Diagnosis::kErrorHidden, "when {} {}, {}", own[0].Summary(),
                      own[0].IsMessage() ? "was lost" : "was answered with HTTP 500",
                      DescribeReply(run.reply));
  }
  return !claims_success && !run.stopped.empty();
}

}  // namespace toolsweep
