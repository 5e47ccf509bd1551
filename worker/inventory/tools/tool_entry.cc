#include "worker/inventory/tools/tool_entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "support/text.h"
#include "worker/inventory/tools/declarative.h"
#include "worker/inventory/tools/description.h"
#include "worker/inventory/tools/drive.h"
#include "worker/inventory/tools/gates.h"
#include "worker/inventory/tools/naming.h"
#include "worker/inventory/tools/page_wiring.h"
#include "worker/inventory/tools/params.h"
#include "worker/inventory/tools/readers.h"
#include "worker/inventory/tools/roles.h"
#include "worker/inventory/tools/schema.h"
#include "worker/inventory/tools/short_markers.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxSources = 8;
constexpr std::size_t kMaxListedEffects = 8;

void AddOnce(Json& list, Json item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(std::move(item));
}

/// The binding, the control inside its component, then the calls that lead to the main effect.
Json SourcesOf(const Action& action) {
  Json sources = Json::array({action.binding.node.Place()});
  // On a page, the element, its button and its listener may each be written in another file.
  const Node element = action.binding.node;
  const Node button =
      action.submit_buttons.empty() ? Node() : action.submit_buttons.front().element;
  for (const std::string_view place :
       {note::Of(element, note::kWrittenAt), note::Of(button, note::kGuest),
        note::Of(button, note::kWrittenAt)}) {
    if (!place.empty()) AddOnce(sources, place);
  }
  for (const Operand& handler :
       element.file().is_html() ? std::span(action.binding.handlers) : Operands()) {
    if (&handler.node.file() != &element.file()) AddOnce(sources, handler.node.Place());
  }
  const Control& control = action.control;
  if (control.labelled > 0 && TagNoun(action.binding.node) != "form") {
    AddOnce(sources, control.path[control.labelled].element.Place());
  }
  if (const Effect* main = action.trace.Main()) {
    for (Node call : main->trail) {
      if (sources.size() + 1 < kMaxSources || call == main->trail.back())
        AddOnce(sources, call.Place());
    }
  }
  return sources;
}

Json EffectsOf(const Trace& trace) {
  using enum Effect::Kind;

  Json list = Json::array();
  for (const Effect* effect : trace.ByWeight()) {
    if (list.size() == kMaxListedEffects) break;
    if (effect->IsRequest()) {
      Json request = {{"kind", "request"},
                      {"method", TextOrNull(effect->method)},
                      {"path", TextOrNull(effect->path)}};
      if (!effect->name.empty()) request["call"] = effect->name;
      AddOnce(list, std::move(request));
    } else if (effect->Is(kUnknown) || effect->Is(kDoubtful)) {
      AddOnce(list, {{"kind", "unknown"}, {"call", effect->name}});
    } else if (effect->Is(kStorage)) {
      AddOnce(list, {{"kind", "storage"}});
    }
  }
  if (list.empty()) list.push_back({{"kind", "view"}});
  return list;
}

Json MutatingOf(Mutation mutation) {
  if (mutation == Mutation::kNone) return false;
  return mutation == Mutation::kClient ? "client" : "server";
}

Json AuthOf(Context& context, Node element, const Json& route) {
  Json roles = Json::array();
  for (const std::string& role : RolesAround(context, element)) AddOnce(roles, "role:" + role);
  if (!roles.empty()) return roles;
  const Json& of_route = Member(route, "auth");
  if (!of_route.is_null() && of_route != "none") return of_route;
  return IsShownOnlyInSession(context, element) ? "session" : "none";
}

struct Cleanup {
  std::string_view undo;
  std::string_view prose;
};

/// Such as a "Follow" button, whatever it is called: it adds something or deletes that same thing.
bool AddsOrDeletesOneThing(const Action& action) {
  const auto deletes = [&](const std::string& path) {
    return std::ranges::any_of(action.trace.effects, [&](const Effect& effect) {
      return effect.method == "DELETE" && effect.path == path;
    });
  };
  return action.fields.empty() && std::ranges::any_of(action.trace.effects, [&](const Effect& one) {
           return (one.method == "POST" || one.method == "PUT") && !one.path.empty() &&
                  deletes(one.path);
         });
}

Cleanup CleanupOf(const Action& action, const Phrase& phrase) {
  static const NameSet kCreating = "create add post invite comment reply";
  static const NameSet kEditing = "update edit save rename change set";
  if (action.mutation == Mutation::kNone) return {};
  const Effect* main = action.trace.Main();
  if (action.control.is_toggle || phrase.verb == "toggle" || AddsOrDeletesOneThing(action) ||
      AttributeOf(action.binding.node, "aria-pressed")) {
    return {"repeat", "Run it again, which switches it back."};
  }
  if (!action.fields.empty() && kCreating.Has(phrase.verb)) {
    return {"remove", "Delete what it created, with the app's own delete control."};
  }
  const bool replaces = main != nullptr && (main->method == "PUT" || main->method == "PATCH");
  if (!action.fields.empty() && (kEditing.Has(phrase.verb) || replaces)) {
    return {"restore", "Run it again with the values that the fields held before."};
  }
  return {"", "The UI shows no way back: restore the test data, as with app.resetCommand."};
}

std::string ExpectedChange(const Action& action, const Cleanup& cleanup) {
  if (action.mutation == Mutation::kNone) return "the page shows the matching data";
  if (cleanup.undo == "remove") return "the new entry appears";
  if (cleanup.undo == "restore") return "the page shows the new values";
  return cleanup.undo == "repeat" ? "the control shows its other state"
                                  : "the page shows the change";
}

std::string NotesOf(const std::optional<Gate>& gate, const Wiring& wiring, const ToolInput& input) {
  std::vector<std::string> notes;
  if (gate)
    notes.push_back(fmt::format("Withheld behind the {} gate: {}.", gate->name, gate->reason));
  if (wiring.needs_opening)
    notes.emplace_back(
        "What reveals its control was not found, so it appears once a person has done that.");
  if (!input.unsolved.empty()) {
    notes.push_back(fmt::format("The example needs a value that the app accepts for {}.",
                                Join(input.unsolved, ", ")));
  }
  return Join(notes, " ");
}

int PriorityOf(const std::optional<Gate>& gate, const Wiring& wiring, const Json& route) {
  if (gate || wiring.drive.is_null()) return 3;
  return wiring.needs_opening || route.is_null() ? 2 : 1;
}

/// A tool that reads, takes nothing and has no gate, with every key in its place.
Json BareEntry(const std::vector<std::string>& ids, const ToolPlace& place) {
  return {
      {"id", ids.front()},
      {"area", place.area},
      {"kind", "imperative"},
      {"mutating", false},
      {"priority", place.route.is_null() ? 2 : 1},
      {"description", ""},
      {"inputSchema", InputOfTool({}, /*is_row=*/false).schema},
      {"annotations", {{"readOnlyHint", true}, {"untrustedContentHint", true}}},
      {"source", Json::array()},
      {"route", Member(place.route, "path")},
      {"auth", "none"},
      {"examples", {{"valid", Json::object()}, {"invalid", nullptr}}},
      {"expect", {{"result", "ok"}, {"navigation", nullptr}, {"ui", "the page stays as it is"}}},
      {"cleanup", nullptr},
      {"status", "discovered"},
      {"approval", nullptr},
      {"attempts", 0},
      {"batchCommit", nullptr},
      {"notes", ""},
      {"identity", place.identity},
      {"candidateIds", ids},
      {"gate", nullptr},
      {"effects", Json::array({{{"kind", "view"}}})},
      {"drive", nullptr},
      {"undo", nullptr}};
}

}  // namespace

Json ToolEntry(Context& context, const Action& action, const ToolPlace& place,
               std::vector<MarkerSite>& markers) {
  const Naming naming = NameAction(action);
  const std::optional<Gate> gate = GateOf(action);
  // Only now, since the name of a variable may be all that tells of a secret.
  Action renamed = action;
  NameParamsPlainly(renamed.fields);
  Wiring wiring = WireAction(context, renamed, naming.ids.front(), place.identity);
  FitWiringToPage(context, renamed, wiring);
  ToolInput input = InputOfTool(ParamsOfTool(renamed, wiring), wiring.is_row);
  if (const std::string filter = FilterOfRow(action); wiring.is_row && !filter.empty()) {
    input.schema["properties"]["key"]["description"] =
        fmt::format("The {} to switch on or off, as the page shows it", filter);
  }
  const Cleanup cleanup = CleanupOf(action, naming.phrase);
  const bool is_read_only = action.mutation == Mutation::kNone;
  const bool takes_nothing = input.schema["properties"].empty();

  Json tool = BareEntry(naming.ids, place);
  tool["mutating"] = MutatingOf(action.mutation);
  tool["priority"] = PriorityOf(gate, wiring, place.route);
  tool["description"] = DescribeAction(context, renamed, naming.phrase, wiring.is_row);
  tool["inputSchema"] = std::move(input.schema);
  // A search or a row's text brings back what other people wrote.
  tool["annotations"] = {{"readOnlyHint", is_read_only},
                         {"untrustedContentHint", is_read_only || wiring.is_row}};
  if (gate || IsConsequential(action)) tool["annotations"]["consequentialHint"] = true;
  tool["source"] = SourcesOf(action);
  tool["auth"] = AuthOf(context, action.binding.node, place.route);
  if (tool["auth"] == "none" && SendsStrangersAway(action.trace)) tool["auth"] = "session";
  tool["examples"] = {
      {"valid", std::move(input.valid)},
      {"invalid", is_read_only && takes_nothing ? Json() : std::move(input.invalid)}};
  tool["expect"]["ui"] = ExpectedChange(action, cleanup);
  tool["cleanup"] = TextOrNull(cleanup.prose);
  tool["status"] = gate ? "rejected" : "discovered";
  tool["notes"] = NotesOf(gate, wiring, input);
  tool["gate"] = gate ? Json(gate->name) : Json();
  tool["effects"] = EffectsOf(action.trace);
  ShortenMarkers(context.project(), wiring.drive, wiring.markers);
  tool["drive"] = std::move(wiring.drive);
  tool["captions"] = wiring.opener_labels;
  tool["captions"].push_back(action.label);
  if (!wiring.unwired.empty()) tool["unwired"] = wiring.unwired;
  tool["undo"] = cleanup.undo.empty() ? Json() : Json({{"kind", cleanup.undo}});
  DeclareIfNative(context, action, tool);
  markers = std::move(wiring.markers);
  return tool;
}

Json ReaderEntry(Context& context, const Display& display, const ToolPlace& place,
                 std::vector<MarkerSite>& markers) {
  std::optional<Reader> reader = ReaderOf(context, display, place.identity);
  if (!reader) return nullptr;
  Json tool = BareEntry(reader->ids, place);
  tool["description"] = reader->description;
  tool["source"] = Json::array({display.data.Place()});
  tool["auth"] = AuthOf(context, display.element, place.route);
  ShortenMarkers(context.project(), reader->drive, reader->markers);
  tool["drive"] = std::move(reader->drive);
  markers = std::move(reader->markers);
  return tool;
}

}  // namespace toolsweep
