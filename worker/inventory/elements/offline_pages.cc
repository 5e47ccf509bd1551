#include "worker/inventory/elements/offline_pages.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/elements/markup.h"
#include "worker/syntax/page_notes.h"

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

/// A library's own method may do anything, so only these are taken for the page's.
bool IsCallOfPageItself(const Effect& effect) {
  static const NameSet kOfElements =
      "click blur focus val prop html text toggle trigger data closest find addClass removeClass "
      "trim";
  return Contains(effect.name, " ") ||
         kOfElements.Has(std::string_view(effect.name).substr(effect.name.rfind('.') + 1));
}

/// `todos[at].done = x`, or `todo.done = x` inside `todos.forEach`.
bool SetsMemberOfItem(Node function) {
  static const NameSet kOfElements =
      "value checked hidden disabled className innerHTML innerText textContent on*";
  for (Node node : function.subtree()) {
    const Node target = node.Is(Syntax::kAssign) ? node.first() : Node();
    if (!target.Is(Syntax::kMember) || kOfElements.Has(target.text())) continue;
    const Node callback = node.Enclosing(Syntax::kFunction);
    const bool is_item = callback.parent().first().text() == "forEach" &&
                         callback.first().first().first().text() == target.first().text();
    if (target.first().Is(Syntax::kSubscript) || is_item) return true;
  }
  return false;
}

/// The branch of `if (!text)` or `if (text.length > 0)` that runs for an empty text.
Node BranchForEmptyText(Node conditional) {
  static const NameSet kTexts = "val value text title name label content";
  Node test = conditional.first();
  bool holds_if_empty = test.Is(Syntax::kUnary) && test.text() == "!";
  if (test.Is(Syntax::kBinary) && (test.last().text() == "0" || (test.last().Is(Syntax::kString) &&
                                                                 test.last().text().empty()))) {
    holds_if_empty = test.text().starts_with("==");
    test = test.first();
  } else if (holds_if_empty) {
    test = test.first();
  }
  if (test.text() == "length") test = test.first();
  return HasWord(test.text(), kTexts) ? conditional.child(holds_if_empty ? 1 : 2) : Node();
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
    changes = changes || (effect.Is(Effect::Kind::kUnknown) && Contains(effect.name, " "));
    return is_unseen && IsCallOfPageItself(effect);
  });
  if (!changes || trace.Changes()) return;
  Effect change{.kind = Effect::Kind::kData, .trail = {binding.handlers.front().node}};
  for (Node function : trace.functions) change.names.emplace_back(NameOf(function));
  trace.effects.push_back(std::move(change));
}

void LeaveOutEmptyCase(Trace& trace) {
  std::vector<Node> branches;
  for (Node function : trace.functions) {
    for (Node node : function.subtree()) {
      if (const Node branch = node.Is(Syntax::kConditional) ? BranchForEmptyText(node) : Node())
        branches.push_back(branch);
    }
  }
  const auto is_for_empty = [&](Node call) {
    return std::ranges::any_of(branches, [&](Node branch) { return branch.Contains(call); });
  };
  std::erase_if(trace.effects, [&](const Effect& effect) {
    return std::ranges::any_of(effect.trail, is_for_empty);
  });
  for (Node branch : branches) {
    for (Node call : branch.subtree()) {
      if (!call.Is(Syntax::kCall)) continue;
      std::erase_if(trace.functions,
                    [&](Node function) { return NameOf(function) == call.first().text(); });
    }
  }
}

}  // namespace toolsweep
