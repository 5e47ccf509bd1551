// The magic names of Alpine and Livewire, and the globals of htmx and Turbo.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// Whoever listens is out of sight, so only the event's name tells whether it merely shows
/// something.
void DispatchAlpineEvent(const LibraryCall& call) {
  static const NameSet kShowing =
      "open close show hide modal dialog notify notification toast focus";
  const std::string_view event = call.Argument(0).text;
  if (!HasWord(event, kShowing))
    call.tracer.Record({.name = std::string(event.empty() ? call.callee.text : event)});
}

void RequestWithHtmx(const LibraryCall& call) {
  call.Request(call.Argument(0), call.Argument(1), "GET");
}

}  // namespace

LibraryRules AlpineRules() {
  return {
      {"global", "$dispatch $wire.dispatch $wire.$dispatch Livewire.dispatch", DispatchAlpineEvent},
      {"global", "$wire.$set $wire.set $wire.$toggle $wire.$refresh $nextTick $watch $focus.*",
       Harmless},
      {"global", "$wire.*", RemoteWrite},
      {"global htmx.org", "htmx.ajax ajax", RequestWithHtmx},
      {"global @hotwired/turbo @hotwired/turbo-rails", "Turbo.visit visit",
       Causes<Effect::Kind::kNavigation>},
      {"global", "Turbo.renderStreamMessage htmx.process htmx.find* Handlebars.*", Harmless},
  };
}

}  // namespace toolsweep
