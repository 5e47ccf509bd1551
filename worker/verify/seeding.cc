#include "worker/verify/seeding.h"

#include <utility>

#include "worker/verify/cleanup.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

constexpr Millis kTimeToRegister{300};

}  // namespace

bool CanSeed(const Json& tool) {
  return MutationOf(tool) == Mutation::kClient && Member(tool, "drive").is_object() &&
         StringAt(Member(tool, "undo"), "kind") == "remove" && !IsTrue(tool, "fillOnly");
}

Seeding::Seeding(Session& session, const Json& creator, std::string wanted)
    : session_(session), trace_{.tool = creator}, wanted_(std::move(wanted)) {
  trace_.storage_before = session_.probe().Ask("readStorage");
  trace_.cookies_before = session_.page().Cookies();
  AddEntry();
  session_.AfterEachLoad([this] { AddEntry(); });
}

Seeding::~Seeding() {
  session_.AfterEachLoad({});
  try {
    RestoreStorage(session_, trace_);
  } catch (const Error&) {
    // The page or the browser has gone, which the next step finds and reports.
  }
}

void Seeding::AddEntry() {
  const std::string creator = StringAt(trace_.tool, "id");
  if (session_.AwaitTool(wanted_, kTimeToRegister) || !session_.page().tools().contains(creator))
    return;
  const Browser::WriteBlock block(session_.browser());
  // The same entry each time, so that pages can be compared.
  if (trace_.example.input.is_null()) {
    const Json live = session_.probe().Ask("inspect", {trace_.drive(), Json::array()});
    trace_.example = PrepareExample(trace_.tool, live, /*production=*/false);
  }
  session_.page().InvokeTool(creator, trace_.example.input);
  session_.probe().Settle();
}

}  // namespace toolsweep
