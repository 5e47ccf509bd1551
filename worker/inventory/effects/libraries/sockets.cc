// Socket.IO, whose events are requests by name. https://socket.io/docs/v4/emitting-events/
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

void EmitOnSocket(const LibraryCall& call) {
  static const NameSet kAsking = "get list search fetch load find";
  ForEachOption(call.Argument(0), [&](const Value& event) {
    const Words words = SplitWords(event.string());
    const bool asks = !words.empty() && kAsking.Has(words.front());
    call.tracer.Record(
        {.kind = asks ? Effect::Kind::kRead : Effect::Kind::kWrite,
         .name = event.string().empty() ? "socket.emit" : std::string(event.string())});
  });
  Harmless(call);
}

}  // namespace

LibraryRules SocketsRules() {
  return {{"socket.io-client", "*.emit *.emitWithAck", EmitOnSocket},
          {"socket.io-client", "*.on *.once *.off", Inert}};
}

}  // namespace toolsweep
