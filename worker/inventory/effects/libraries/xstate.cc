// XState: https://stately.ai/docs/xstate-react
#include "support/text.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"

namespace toolsweep {
namespace {

/// What a machine does with an event depends on its state, so only the event's name tells.
void SendToMachine(const LibraryCall& call) {
  using enum Effect::Kind;
  static const NameSet kSteering = "toggle reset next prev previous back cancel fetch";
  const Value& event = call.Argument(0);
  const std::string_view type = (event.IsConstant() ? event : call.Get(event, "type")).string();
  const bool is_slight =
      NamesPresentation(type) || StartsLikeShowing(type) || kSteering.Has(AsciiLower(type));
  call.tracer.Record({.kind = is_slight ? kDoubtful : kUnknown,
                      .name = type.empty() ? "send" : std::string(type)});
}

}  // namespace

LibraryRules XstateRules() {
  return {{"xstate @xstate/*", "useMachine().1 useActor().1 useService().1 *.send", SendToMachine}};
}

}  // namespace toolsweep
