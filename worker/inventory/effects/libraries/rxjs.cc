// RxJS. Subscribing and piping are the tracer's business, since every library hands out streams.
#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

void RunObservers(const LibraryCall& call) { call.tracer.InvokeObservers(call.arguments); }

void SendAjax(const LibraryCall& call) {
  const Value& first = call.Argument(0);
  if (call.callee.path != "ajax") {
    return call.Request(Evaluator::Undefined(), first,
                        call.callee.text == "getJSON" ? "GET" : call.callee.text);
  }
  const bool is_config = first.Is(Value::Kind::kObject);
  call.Request(is_config ? call.Get(first, "method") : Evaluator::Undefined(),
               is_config ? call.Get(first, "url") : first, "GET");
}

}  // namespace

LibraryRules RxjsRules() {
  const char* const rxjs = "rxjs rxjs/*";
  return {
      {rxjs, "webSocket().next WebSocketSubject().next", RemoteWrite},
      {rxjs, "*Subject().next", SetAngularState},
      {rxjs, "ajax ajax.*", SendAjax},
      {rxjs, "tap", RunObservers},
      // What a subject or an awaited stream holds is the app's own.
      {rxjs, "*.value.* *.getValue().* *ValueFrom().*", Unseen},
      {rxjs, "*", Harmless},
  };
}

}  // namespace toolsweep
