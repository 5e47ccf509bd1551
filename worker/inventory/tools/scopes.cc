#include "worker/inventory/tools/scopes.h"

#include <algorithm>

#include "support/paths.h"
#include "worker/inventory/elements/widget_parts.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {
namespace {

constexpr int kMaxComponentsSearched = 24;

/// Looks for another use of a component, and errs towards finding one.
class UseSearch {
 public:
  UseSearch(Context& context, Node component) : context_(context), component_(component) {}

  /// `except` is the use that we know of.
  bool FindsIn(Node markup, Node except) {
    for (Node node : markup.subtree()) {
      if (!node.Is(Syntax::kElement) || node == except || IsHost(node) || node.text().empty())
        continue;
      const std::optional<Rendering> rendering = RenderingOf(context_, {node});
      if (!rendering || std::find(seen_.begin(), seen_.end(), rendering->component) != seen_.end())
        continue;
      if (rendering->component == component_ || seen_.size() == kMaxComponentsSearched) return true;
      seen_.push_back(rendering->component);
      if (FindsIn(rendering->component, {})) return true;
    }
    return false;
  }

 private:
  Context& context_;
  Node component_;
  std::vector<Node> seen_;
};

/// What a parent passes in may be anything, and rows hold the site many times.
bool HoldsSlotOrRows(Node host, Node site) {
  for (Node node : host.subtree()) {
    if (node.text() == "children" || (MapCallOf(node) && node.Contains(site))) return true;
  }
  return false;
}

bool LandsAround(Context& context, const Placed& site, Node inner) {
  const std::vector<Placed> spread = FollowSpreads(context, site, kMarkerPrefix);
  return spread.size() > 1 && spread[1].element != inner && spread[1].element.Contains(inner) &&
         RendersAttributes(context, spread.back());
}

/// The element that the compiler adds is not allowed among the parts of a table.
bool TakesStyleProps(Node site) {
  static const NameSet kTableParts = "table thead tbody tfoot tr select svg";
  return Extension(site.file().path()) == ".svelte" && !kTableParts.Has(TagAround(site).text());
}

}  // namespace

bool CarriesMarkers(Node element) {
  static const NameSet kJsx = ".jsx .tsx .js";
  static const NameSet kOtherRenderers = "vue preact* solid-js*";
  for (Node statement : element.file().root().children()) {
    if (statement.Is(Syntax::kImport) && kOtherRenderers.Has(statement.text())) return false;
  }
  return kJsx.Has(Extension(element.file().path()));
}

bool RendersAttributes(Context& context, const Placed& placed) {
  // Widget libraries pass unknown attributes on, except from the parts that only hold state.
  static const NameSet kStateOnly =
      "Formik *Provider *Consumer *Context Controller *Select.Root SelectPrimitive.Root *Boundary "
      "*Suspense *StrictMode AnimatePresence Await Route Routes Outlet Trans";
  // A fragment that takes the props stands for the element that is rendered around a component.
  const bool is_own_host =
      placed.element.text().empty() && placed.element.Find(Syntax::kSpread, "");
  if (IsHost(placed.element) || is_own_host) return true;
  if (RenderingOf(context, placed) || kStateOnly.Has(placed.element.text()) ||
      !ToleratesAttributes(context, placed)) {
    return false;
  }
  const Value& tag = context.evaluator().Evaluate(placed.element.first().first(), placed.frame);
  return OptionOf(tag, Value::Kind::kString) != nullptr || !PackageOf(context, placed).empty();
}

std::optional<ControlScope> ScopeOfSite(Context& context, const Placed& site, const Placed& inner) {
  using enum ControlScope::Kind;
  if (CarriesMarkers(site.element)) {
    const bool is_tolerated =
        ToleratesAttributes(context, FollowSpreads(context, site, kMarkerPrefix).back());
    return is_tolerated ? std::optional(ControlScope{kCarried, site.element}) : std::nullopt;
  }
  if (!inner.element)
    return RendersAttributes(context, site) ? std::optional(ControlScope{kAncestor, site.element})
                                            : std::nullopt;
  const Node component = ComponentAround(inner.element);
  if (UseSearch(context, component).FindsIn(site.element, site.element)) return std::nullopt;
  if (LandsAround(context, site, inner.element)) return ControlScope{kAncestor, site.element};
  const Node host = TagAround(site.element);
  if (IsHost(host) && !HoldsSlotOrRows(host, site.element) &&
      !UseSearch(context, component).FindsIn(host, site.element)) {
    return ControlScope{kAncestor, host};
  }
  return TakesStyleProps(site.element) ? std::optional(ControlScope{kStyled, site.element})
                                       : std::nullopt;
}

Node TagAround(Node node) {
  do {
    node = node.Enclosing(Syntax::kElement);
  } while (node && node.text().empty());
  return node;
}

}  // namespace toolsweep
