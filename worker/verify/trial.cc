#include "worker/verify/trial.h"

#include <algorithm>

#include "shards/tool_kind.h"
#include "worker/verify/cleanup.h"
#include "worker/verify/contract.h"
#include "worker/verify/failure.h"
#include "worker/verify/reading.h"

namespace toolsweep {
namespace {

/// Longer than a clock's tick.
constexpr int kTickMs = 1100;
constexpr Millis kTimeToReturn{3000};

/// How long a tool that must not write is watched at least. Autosave usually waits up to a second.
constexpr Millis kWatchForLateWrite{1300};

bool IsSameRequest(const Request& a, const Request& b) {
  return a.method == b.method && a.url == b.url && a.body == b.body;
}

template <typename Predicate>
bool AnyRequest(const std::vector<Request>& requests, Predicate predicate) {
  return std::any_of(requests.begin(), requests.end(), predicate);
}

std::string HowItFailed(const Request& request) {
  if (request.status != 0)
    return fmt::format("{} was answered with HTTP {}", request.Summary(), request.status);
  return fmt::format("{} got no answer {}", request.Summary(), request.error);
}

}  // namespace

Trial::Trial(Session& session, const Json& tool, const std::string& url, bool production,
             ToolReport& report)
    : session_(session),
      report_(report),
      trace_{.tool = tool, .url = url},
      name_(StringAt(tool, "id")),
      mutation_(MutationOf(tool)),
      production_(production && mutation_ == Mutation::kServer) {}

void Trial::Run() {
  if (OnlyReads(trace_.tool)) {
    RunReading();
    return;
  }
  session_.MarkDirty();
  report_.check = "valid-example";
  Prepare();
  report_.check = "invalid-example";
  TryInvalidExample();
  try {
    report_.check = "valid-example";
    const Observation run = TryValidExample();
    mutation_ == Mutation::kServer ? JudgeServerTool(run) : JudgeHarmlessTool(run);
  } catch (const CheckFailed&) {
    try {
      TakeBack();
    } catch (const Error&) {
      // The first failure is the one to report, and the report says what stays.
    }
    throw;
  }
  TakeBack();
}

Trial::Observation Trial::Observe(const std::function<ToolReply()>& act, bool may_write,
                                  Millis at_least) {
  BrowserPage& page = session_.page();
  const std::size_t earlier = page.network().requests().size();
  const int documents = page.documents();
  const std::string url = page.url();
  std::optional<Browser::WriteBlock> block;
  if (!may_write) block.emplace(session_.browser());

  const auto end = std::chrono::steady_clock::now() + at_least;
  Observation seen{.reply = act()};
  page.WaitUntil([&] { return block && !block->stopped().empty(); },
                 std::chrono::ceil<Millis>(end - std::chrono::steady_clock::now()));
  session_.probe().Settle();
  seen.requests = page.network().Since(earlier);
  if (page.documents() != documents || page.url() != url) seen.new_place = PlaceOf(page.url());

  // The page's log has what its service worker answered, and the block has what its workers sent.
  std::vector<Request> candidates = seen.requests;
  if (block) candidates.insert(candidates.end(), block->stopped().begin(), block->stopped().end());
  for (const Request& request : candidates) {
    const auto is_same = [&](const Request& other) { return IsSameRequest(request, other); };
    if (request.IsWrite() && !AnyRequest(session_.load_requests(), is_same))
      seen.writes.push_back(request);
  }
  return seen;
}

void Trial::RunReading() {
  Probe& probe = session_.probe();
  // A tab that was opened stays open, so only then may the page differ afterwards.
  const bool opens = !Member(trace_.drive(), "open").empty();
  if (opens) session_.MarkDirty();
  report_.check = "invalid-example";
  TryInvalidExample();

  report_.check = "valid-example";
  const auto look = [&] { return StringsAt(probe.Ask("readShown", {trace_.drive()}), "texts"); };
  const Json& input = Member(Member(trace_.tool, "examples"), "valid");
  std::vector<std::string> shown_before;
  std::vector<std::string> shown_after;
  const auto read = [&] {
    shown_before = look();
    trace_.before = probe.Look();
    ToolReply reply = session_.page().InvokeTool(name_, input);
    trace_.after = probe.Look();
    shown_after = look();
    return reply;
  };
  const Observation run = Observe(read, /*may_write=*/false);
  const UiChange change(trace_.before.facts, trace_.after.facts);
  const bool changed = run.new_place || trace_.after.stored != trace_.before.stored ||
                       (change.HasSubstance() && !change.only_numbers());
  if (changed || !run.writes.empty()) session_.MarkDirty();
  CheckAnswer(trace_.tool, run.reply, run.new_place);
  Pass("valid-example");

  if (!run.writes.empty()) {
    throw CheckFailed("effect", "the tool is declared read-only but tried to send {}",
                      run.writes[0].Summary());
  }
  if (changed && !opens) throw CheckFailed("effect", "reading changed the page or its storage");
  CheckReading(trace_.tool, run.reply.output, shown_before, shown_after);
  Pass("effect");
}

void Trial::Prepare() {
  Probe& probe = session_.probe();
  Json live;
  if (trace_.drive().is_object()) {
    const Facts at_rest = probe.Look().facts;
    const auto inspect = [&] {
      live = probe.Ask("inspect", {trace_.drive(), Json::array()});
      return ToolReply{};
    };
    const Observation opening = Observe(inspect, /*may_write=*/false);
    if (live.contains("problem")) {
      throw CheckFailed("valid-example", "the way to {} is barred: {}",
                        StringAt(trace_.drive(), "control"), StringAt(live, "problem"));
    }
    opened_facts_ = StringsAt(live, "openedFacts");
    if (opening.new_place || !opening.writes.empty() || probe.Look().facts != at_rest)
      session_.Open(trace_.url);
    session_.MarkDirty();
  }
  trace_.example = PrepareExample(trace_.tool, live, production_);
  if (!session_.page().WaitUntil([&] { return session_.page().tools().contains(name_); },
                                 kTimeToReturn)) {
    throw CheckFailed("registration", "the tool was registered and has gone again");
  }
}

void Trial::TryInvalidExample() {
  const Json& invalid = Member(Member(trace_.tool, "examples"), "invalid");
  if (invalid.is_null() && mutation_ == Mutation::kNone) return;
  if (!invalid.is_object()) throw Untestable("examples.invalid must be an object");

  const std::string stored = session_.probe().Look().stored;
  const Observation run =
      Observe([&] { return session_.page().InvokeTool(name_, invalid); }, /*may_write=*/false);
  if (!run.writes.empty()) {
    throw CheckFailed("invalid-example", "the invalid example tried to send {}",
                      run.writes[0].Summary());
  }
  const bool runtime_refused = StringAt(run.reply.output, "status") == "invalid";
  const bool refused = IsDeclarative(trace_.tool)   ? !run.reply.completed
                       : trace_.drive().is_object() ? runtime_refused
                                                    : !ClaimsSuccess(trace_.tool, run.reply);
  if (!refused || run.new_place) {
    throw CheckFailed("invalid-example", "the invalid example was not refused: {}",
                      DescribeReply(run.reply));
  }
  if (session_.probe().Look().stored != stored) {
    throw CheckFailed("invalid-example", "the invalid example changed the browser's storage");
  }
  Pass("invalid-example");
}

std::function<ToolReply()> Trial::FillIn(const Json& input) {
  BrowserPage& page = session_.page();
  // A declarative call stays open until its form is submitted.
  std::string open_call;
  const auto fill = [&] {
    if (!IsDeclarative(trace_.tool)) return page.InvokeTool(name_, input);
    open_call = page.StartTool(name_, input);
    return ToolReply{};
  };
  const Observation filled = Observe(fill, /*may_write=*/false, kWatchForLateWrite);
  if (!filled.writes.empty()) {
    throw CheckFailed("effect", "the tool is fill-only but tried to send {}",
                      filled.writes[0].Summary());
  }
  if (open_call.empty()) CheckAnswer(trace_.tool, filled.reply, std::nullopt);
  opened_facts_ = session_.probe().Look().facts;
  return [this, &input, open_call, reply = filled.reply] {
    const Json problem = session_.probe().Act("finish", {trace_.drive(), input});
    if (problem.is_string()) return ToolReply{.error = problem};
    return open_call.empty() ? reply : session_.page().AwaitReply(open_call);
  };
}

Trial::Observation Trial::TryValidExample() {
  Probe& probe = session_.probe();
  trace_.storage_before = probe.Ask("readStorage");
  trace_.cookies_before = session_.page().Cookies();
  trace_.removers_before = probe.Ask("countRemovers");
  trace_.before = trace_.after = probe.Look();

  const Json& input = trace_.example.input;
  std::function<ToolReply()> act = [&] { return session_.page().InvokeTool(name_, input); };
  if (LeavesLastClick(trace_.tool)) act = FillIn(input);

  // Assumed until the run has been seen to its end, in case the browser dies in the middle.
  const bool may_write = mutation_ == Mutation::kServer;
  report_.wrote = may_write;
  if (may_write) report_.left_behind = DescribeLeftovers(trace_);
  Observation run = Observe(act, may_write, may_write ? Millis{0} : kWatchForLateWrite);
  report_.wrote = may_write && !run.writes.empty();
  may_have_effect_ = !may_write || AnyRequest(run.writes, [&](const Request& write) {
    return write.Succeeded() || (write.status == 0 && session_.page().MayReach(write.url));
  });
  if (!may_have_effect_) report_.left_behind.clear();
  NoteUiChange();
  return run;
}

void Trial::NoteUiChange() {
  Probe& probe = session_.probe();
  trace_.after = probe.Look();
  trace_.change = UiChange(trace_.before.facts, trace_.after.facts);
  if (trace_.change.only_numbers()) {
    probe.Ask("quiet", {kTickMs, kTickMs});
    trace_.change.IgnoreTicking(trace_.after.facts, probe.Look().facts);
  }
  // A menu that the tool opened and left open is no effect.
  const bool merely_opened = !opened_facts_.empty() && opened_facts_ == trace_.after.facts;
  ui_changed_ = (!trace_.change.empty() && !merely_opened) ||
                PlaceOf(trace_.after.url) != PlaceOf(trace_.before.url);
}

void Trial::JudgeHarmlessTool(const Observation& run) {
  const bool is_client = mutation_ == Mutation::kClient;
  if (!run.writes.empty()) {
    throw CheckFailed("effect", "the tool is declared {} but tried to send {}",
                      is_client ? "client-only" : "read-only", run.writes[0].Summary());
  }
  CheckAnswer(trace_.tool, run.reply, run.new_place);
  Pass("valid-example");

  // An error message is a change of the page too.
  const auto is_read = [](const Request& request) { return request.CarriesData(); };
  const auto is_answered = [](const Request& request) {
    return request.CarriesData() && request.Succeeded();
  };
  const auto read = std::find_if(run.requests.begin(), run.requests.end(), is_read);
  if (read != run.requests.end() && !AnyRequest(run.requests, is_answered))
    throw CheckFailed("effect", "{}", HowItFailed(*read));
  if (is_client && !ui_changed_ && trace_.after.stored == trace_.before.stored) {
    throw CheckFailed("effect", "neither the page nor the browser's storage changed");
  }
  Pass("effect");

  if (ui_changed_) Pass("ui-change");
  if (!ui_changed_ && !is_client) {
    throw CheckFailed(
        "ui-change",
        "the page shows the same as before; examples.valid must be an input that changes it");
  }
}

void Trial::JudgeServerTool(const Observation& run) {
  CheckAnswer(trace_.tool, run.reply, run.new_place);
  Pass("valid-example");

  report_.check = "effect";
  CheckWrites(run);
  const bool must_outlive_reload = MustOutliveReload(run);
  signs_ = CountSigns(session_, trace_);
  if (*signs_ == 0 && must_outlive_reload) {
    const std::string& token = trace_.example.token;
    throw CheckFailed(
        "effect", "the server accepted {}, but after a reload the page does not show {}",
        run.writes[0].Summary(),
        token.empty() ? "the change" : fmt::format("the text \"{}\" that was sent", token));
  }
  Pass("effect");

  if (!ui_changed_ && *signs_ == 0)
    throw CheckFailed("ui-change", "the page shows the same as before, also after a reload");
  Pass("ui-change");
}

void Trial::CheckWrites(const Observation& run) {
  if (run.writes.empty()) throw CheckFailed("effect", "no write request was sent");
  const std::vector<Request> own = OwnWrites(trace_.tool, run.writes, trace_.example.token);
  if (own.empty()) {
    throw CheckFailed("effect", "the page sent {}, but no request that the tool's effects name",
                      run.writes[0].Summary());
  }

  BrowserPage& page = session_.page();
  const bool any_succeeded =
      AnyRequest(own, [](const Request& write) { return write.Succeeded(); });
  for (const Request& write : own) {
    const auto successes = std::count_if(own.begin(), own.end(), [&](const Request& other) {
      // A 307 or 308 asks for the same request again.
      return IsSameRequest(write, other) && other.Succeeded() && other.status != 307 &&
             other.status != 308;
    });
    if (successes > 1)
      throw CheckFailed("effect", "{} was sent {} times", write.Summary(), successes);
    // A retry may have made up for it, and analytics that we blocked are not the tool's failure.
    const bool excused = successes == 1 || (any_succeeded && !page.MayReach(write.url));
    if (!write.Succeeded() && !excused) throw CheckFailed("effect", "{}", HowItFailed(write));
    if (!write.Succeeded()) continue;

    const Json error = session_.probe().Ask("errorIn", {write.status, page.ResponseBody(write)});
    if (error.is_string()) {
      throw CheckFailed("effect", "{} was answered with HTTP {} and the error {}", write.Summary(),
                        write.status, CompactJson(error));
    }
  }
  if (page.shows_error_page() || page.DocumentStatus() >= 400) {
    throw CheckFailed("effect", "the write led to an error page at {}", PlaceOf(page.url()));
  }
}

bool Trial::MustOutliveReload(const Observation& run) const {
  if (trace_.EditsExistingValues()) return true;
  if (trace_.example.token.empty()) {
    const bool changes_state = IsTrue(trace_.drive(), "row") || trace_.UndoKind() == "repeat";
    return changes_state && trace_.change.HasSubstance();
  }
  if (trace_.after.Shows(trace_.example.token)) return true;
  // A page that reads its list again after creating something expects to find it there.
  return trace_.UndoKind() == "remove" && AnyRequest(run.requests, [&](const Request& request) {
           const auto is_same = [&](const Request& other) { return IsSameRequest(request, other); };
           return request.CarriesData() && !request.IsWrite() &&
                  AnyRequest(session_.load_requests(), is_same);
         });
}

void Trial::TakeBack() {
  if (!may_have_effect_ || production_) return;
  if (mutation_ == Mutation::kNone) {
    // A remembered filter would hide rows from the next tool.
    if (trace_.after.stored != trace_.before.stored) RestoreStorage(session_, trace_);
    return;
  }
  report_.check = "cleanup";
  const Cleanup cleanup =
      CleanUp(session_, trace_, signs_ ? *signs_ : CountSigns(session_, trace_));
  report_.left_behind = cleanup.left_behind;
  if (!cleanup.problem.empty()) throw CheckFailed("cleanup", "{}", cleanup.problem);
  if (cleanup.confirmed) Pass("cleanup");
}

}  // namespace toolsweep
