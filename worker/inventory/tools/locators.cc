#include "worker/inventory/tools/locators.h"

#include <algorithm>

#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {
namespace {

using Path = std::vector<Placed>;

/// Widget libraries pass unknown attributes on to their element, except from the parts that
/// only hold state.
bool RendersAttributes(Context& context, const Placed& placed) {
  static const NameSet kStateOnly =
      "Formik *Provider Controller Fragment *Select.Root SelectPrimitive.Root";
  if (IsHost(placed.element)) return true;
  if (RenderingOf(context, placed) || kStateOnly.Has(placed.element.text())) return false;
  const Value& tag = context.evaluator().Evaluate(placed.element.first().first(), placed.frame);
  return OptionOf(tag, Value::Kind::kString) != nullptr || !PackageOf(context, placed).empty();
}

bool MarkerReachesEnd(Context& context, const Path& path, std::size_t from) {
  for (std::size_t at = from; at + 1 < path.size(); ++at) {
    if (!Spreads(context, path[at + 1], path[at].element, kMarkerPrefix)) return false;
  }
  return RendersAttributes(context, path.back());
}

/// An attribute of the last element whose constant value is written at `site`.
std::string LiteralFrom(Context& context, const Path& path, Node site, std::string_view name) {
  const Value* value = OptionOf(PropOf(context, path.back(), name), Value::Kind::kString);
  const bool is_own =
      value != nullptr && !value->text.empty() && value->node.parent().parent() == site;
  return is_own && RendersAttributes(context, path.back()) ? AttributeSelector(name, value->text)
                                                           : "";
}

std::optional<Locator> LocateAlong(Context& context, const Path& path) {
  for (std::size_t at = 0; at < path.size(); ++at) {
    const Node site = path[at].element;
    if (MarkerReachesEnd(context, path, at)) return Locator{site, "", site};
    for (const char* name : {"id", "data-testid"}) {
      std::string literal = AttributeOf(site, name) ? LiteralFrom(context, path, site, name) : "";
      // A tool is offered wherever its selector matches, so another page must not reuse the name.
      if (!literal.empty() && context.IsWrittenOnce(AttributeOf(site, name).source())) {
        return Locator{{}, std::move(literal), site};
      }
    }
    if (at + 1 == path.size() ||
        context.SoleCallSite(ComponentAround(path[at + 1].element)) != site)
      break;
  }
  return std::nullopt;
}

/// A part written between the tags: a select's trigger, or the form inside a form library's root.
std::optional<Locator> LocatePart(Context& context, const Placed& outer, std::string_view noun) {
  for (Node node : outer.element.subtree()) {
    if (node == outer.element || !node.Is(Syntax::kElement) || TagNoun(node) != noun) continue;
    return LocateElement(context, {node, outer.frame});
  }
  return std::nullopt;
}

/// The runtime finds a form from any element that is always inside it.
std::optional<Locator> LocateInsideForm(Context& context, const Placed& form) {
  std::vector<Node> content = ContentOf(form.element);
  for (std::size_t next = 0; next < content.size(); ++next) {
    const Node node = content[next];
    if (node.Is(Syntax::kElement) && !node.text().empty()) {
      if (std::optional<Locator> locator = LocateElement(context, {node, form.frame}))
        return locator;
    } else if (node.Is(Syntax::kElement) || node.Is(Syntax::kFunction)) {
      for (Node child : node.children()) content.push_back(child);
    }
  }
  return std::nullopt;
}

/// True if all else in `host` is plain markup and text.
bool HoldsNoOtherControl(Node host, Node site) {
  static const NameSet kText =
      "div span p label h1 h2 h3 h4 h5 h6 strong small Label Text Trans *Icon";
  for (Node node : host.subtree()) {
    if (site.Contains(node)) continue;
    const bool is_slot = node.text() == "children" || MapCallOf(node);
    if (is_slot || (node.Is(Syntax::kElement) && !kText.Has(node.text()))) return false;
  }
  return true;
}

/// An element of the call site's own file, then a description that only this call site gives.
std::optional<Locator> LocateFromAround(Context& context, const Control& control) {
  const Path& path = control.path;
  const Node site = path.front().element;
  for (const Placed& hop : path) {
    // A dialog is rendered elsewhere in the page.
    for (Node node = hop.element; node && &hop != &path.front(); node = node.parent()) {
      if (IsDialog(node)) return std::nullopt;
    }
  }
  Node host = site.Enclosing(Syntax::kElement);
  while (host && host.text().empty()) host = host.Enclosing(Syntax::kElement);
  for (const char* name : {"name", "aria-label", "placeholder", "title"}) {
    std::string literal = IsHost(host) ? LiteralFrom(context, path, site, name) : "";
    if (!literal.empty()) return Locator{host, std::move(literal), site};
  }
  if (!control.is_toggle || !IsHost(host) || !HoldsNoOtherControl(host, site)) return std::nullopt;
  return Locator{host, R"(:is([role="switch"], [role="checkbox"], [type="checkbox"]))", site};
}

}  // namespace

std::optional<Locator> LocateElement(Context& context, const Placed& placed) {
  return LocateAlong(context, FollowSpreads(context, placed, kMarkerPrefix));
}

std::optional<Locator> LocateControl(Context& context, const Control& control) {
  const Placed& site = control.path.front();
  std::optional<Locator> locator;
  if (control.commit == Commit::kChange) locator = LocatePart(context, site, "trigger");
  const bool is_root_only = control.commit == Commit::kChange &&
                            !IsHost(control.path.back().element) &&
                            TagNoun(control.path.back().element) == "root";
  if (!locator && !is_root_only) locator = LocateAlong(context, control.path);
  if (control.commit != Commit::kSubmit)
    return locator ? locator : LocateFromAround(context, control);
  if (!locator) locator = LocatePart(context, site, "form");
  const bool wraps_content =
      std::all_of(control.path.begin(), control.path.end(),
                  [](const Placed& hop) { return TagNoun(hop.element) == "form"; });
  return locator || !wraps_content ? locator : LocateInsideForm(context, site);
}

}  // namespace toolsweep
