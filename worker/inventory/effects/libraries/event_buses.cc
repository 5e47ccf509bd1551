// Emitters through which one part of an app has another do the work.
#include "worker/inventory/effects/library.h"
#include "worker/inventory/mentions.h"

namespace toolsweep {
namespace {

/// Runs what listens for the event's name anywhere in the package.
void EmitOnBus(const LibraryCall& call) {
  static const NameSet kListening = "on once $on $once addListener";
  constexpr std::size_t kMaxListeningFiles = 12;
  const std::string_view event = call.Argument(0).string();
  if (event.empty()) return Unseen(call);
  Project& project = call.evaluator().project();
  const std::string_view spelled = call.arguments.front().node.text();
  const auto& paths = FilesMentioning(project, call.tracer.site().file().path(), spelled);
  if (spelled.empty() || paths.size() > kMaxListeningFiles) return Unseen(call);
  bool is_heard = false;
  for (const std::string_view path : paths) {
    for (Node node : project.Load(path).root().subtree()) {
      if (!node.Is(Syntax::kCall) || !kListening.Has(node.first().text()) ||
          call.evaluator().Evaluate(node.child(1)).string() != event)
        continue;
      is_heard = true;
      call.tracer.Invoke(call.evaluator().Evaluate(node.child(2)), call.arguments.subspan(1));
    }
  }
  if (!is_heard) Unseen(call);
}

}  // namespace

LibraryRules EventBusesRules() {
  const char* const buses =
      "mitt eventemitter3 events tiny-emitter tiny-typed-emitter nanoevents emittery";
  return {{buses, "*.emit", EmitOnBus},
          {buses, "*", Inert},
          {"vue nuxt", "().$emit app.$emit", EmitOnBus}};
}

}  // namespace toolsweep
