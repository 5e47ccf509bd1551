#include "worker/inventory/context.h"

#include <utility>

#include "worker/inventory/effects/library.h"
#include "worker/inventory/words.h"

namespace toolsweep {
Context::Context(Project& project, std::string app_root)
    : evaluator_(project, LibraryValue), app_root_(std::move(app_root)) {}

const CallSites& Context::CallSitesOf(Node component) {
  const auto [entry, is_new] = call_sites_.try_emplace(&component.data());
  if (is_new && IsComponent(component))
    entry->second = FindCallSites(evaluator_, app_root_, component);
  return entry->second;
}

Node Context::SoleCallSite(Node component) {
  const CallSites& sites = CallSitesOf(component);
  return sites.complete && sites.elements.size() == 1 ? sites.elements.front() : Node();
}

bool IsComponent(Node function_or_class) {
  if (!function_or_class.Is(Syntax::kFunction) && !function_or_class.Is(Syntax::kClass))
    return false;
  const bool is_default_export = function_or_class.parent().Is(Syntax::kSpecifier);
  const std::string_view name = NameOf(function_or_class);
  return IsCapitalised(name) || (name.empty() && is_default_export);
}

Node ComponentAround(Node node) {
  Node outermost;
  for (node = node.parent(); node; node = node.parent()) {
    if (IsComponent(node)) return node;
    if (node.Is(Syntax::kFunction)) outermost = node;
  }
  return outermost;
}

}  // namespace toolsweep
