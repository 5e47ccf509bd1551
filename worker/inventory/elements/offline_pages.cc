#include "worker/inventory/elements/offline_pages.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "support/text.h"
#include "worker/inventory/blank_text.h"
#include "worker/inventory/elements/markup.h"
#include "worker/syntax/page_notes.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

bool MayReachServer(Context& context, const SourceFile& page) {
  static const RE2 kSends(
      R"re(\b(?:fetch|XMLHttpRequest|ajax|getJSON|sendBeacon|WebSocket|EventSource|Worker|axios|postMessage))re"
      R"re(|\$\.(?:get|post)|[sS]ubmit\(|\b(?:from|require\(|import\()\s*["'][^.])re",
      RE2::Latin1);
  static const RE2 kOnlyRenders("(?i)jquery|handlebars|mustache|lodash|underscore|bootstrap");
  for (Node node : page.root().subtree()) {
    if (!node.Is(Syntax::kElement) || node.text() != "script") continue;
    const std::string_view address = note::Of(node, "src");
    const std::string_view file = note::Of(node, note::kScriptFile);
    const bool is_foreign = Contains(address, "//") && !RE2::PartialMatch(address, kOnlyRenders);
    if (is_foreign ||
        RE2::PartialMatch(file.empty() ? node.source() : context.project().Text(file), kSends))
      return true;
  }
  return false;
}

std::string_view LastNameOfCall(const Effect& effect) {
  return std::string_view(effect.name).substr(effect.name.rfind('.') + 1);
}

/// It is one of the page's own functions, but we cannot tell which.
bool CallsSomeOwnFunction(const Effect& effect) {
  static const NameSet kCallbacks = "callback *Callback cb handler call apply";
  return Contains(effect.name, " ") || kCallbacks.Has(LastNameOfCall(effect));
}

bool OnlyTouchesMarkup(const Effect& effect) {
  static const NameSet kOfMarkup =
      "click blur focus val prop html text toggle trigger data closest find addClass removeClass "
      "trim template *Template";
  return kOfMarkup.Has(LastNameOfCall(effect));
}

/// `todos[at].done = x`, `todo.done = x` inside `todos.forEach`, or `this.todos = x`.
bool SetsMemberOfItem(Node function) {
  static const NameSet kOfElements =
      "value checked hidden disabled className innerHTML innerText textContent on*";
  for (Node node : function.subtree()) {
    const Node target = node.Is(Syntax::kAssign) ? node.first() : Node();
    if (!target.Is(Syntax::kMember) || kOfElements.Has(target.text())) continue;
    const Node callback = node.Enclosing(Syntax::kFunction);
    const bool is_item = callback.parent().first().text() == "forEach" &&
                         callback.first().first().first().text() == target.first().text();
    const bool replaces_list =
        Contains(function.file().text(), std::string(target.source()) + ".push(");
    if (target.first().Is(Syntax::kSubscript) || is_item || replaces_list) return true;
  }
  return false;
}

/// A handler called `create` or `destroy` is about the items of the list that its file keeps.
void NameListOfChange(Effect& change) {
  static const RE2 kList(R"((\w+s)\.push\()", RE2::Latin1);
  const auto has_object = [](const std::string& name) { return SplitWords(name).size() != 1; };
  std::string list;
  if (!change.Is(Effect::Kind::kData) || change.names.empty() ||
      std::ranges::any_of(change.names, has_object) ||
      !RE2::PartialMatch(change.trail.back().file().text(), kList, &list)) {
    return;
  }
  change.names.insert(change.names.begin(), change.names.front() + "_" + SingularResource(list));
}

}  // namespace

void WeighCallsOfOfflinePage(Context& context, const Binding& binding, Trace& trace) {
  const SourceFile& page = binding.node.file();
  // A server's page has scripts that we do not see.
  if (binding.handlers.empty() || page.language()->claims != nullptr ||
      MayReachServer(context, page))
    return;
  bool changes = std::ranges::any_of(trace.functions, SetsMemberOfItem);
  std::erase_if(trace.effects, [&](const Effect& effect) {
    const bool is_unseen = effect.Is(Effect::Kind::kUnknown) || effect.Is(Effect::Kind::kDoubtful);
    changes = changes || (effect.Is(Effect::Kind::kUnknown) && CallsSomeOwnFunction(effect));
    // A library's own method may do anything.
    return is_unseen && (CallsSomeOwnFunction(effect) || OnlyTouchesMarkup(effect));
  });
  if (changes && !trace.Changes()) {
    Effect change{.kind = Effect::Kind::kData, .trail = {binding.handlers.front().node}};
    for (Node function : trace.functions) change.names.emplace_back(NameOf(function));
    trace.effects.push_back(std::move(change));
  }
  std::ranges::for_each(trace.effects, NameListOfChange);
}

void LeaveOutEmptyCase(Trace& trace) {
  std::erase_if(trace.effects, [](const Effect& effect) {
    return std::ranges::any_of(effect.trail, RunsOnlyForBlankText);
  });
  std::set<std::string_view> unreached;
  for (Node function : trace.functions) {
    for (Node call : function.subtree()) {
      if (call.Is(Syntax::kCall) && RunsOnlyForBlankText(call))
        unreached.insert(call.first().text());
    }
  }
  std::erase_if(trace.functions,
                [&](Node function) { return unreached.contains(NameOf(function)); });
}

}  // namespace toolsweep
