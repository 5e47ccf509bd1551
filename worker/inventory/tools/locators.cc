#include "worker/inventory/tools/locators.h"

#include <algorithm>

#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/elements/widget_parts.h"
#include "worker/inventory/mentions.h"
#include "worker/inventory/tools/marker_site.h"
#include "worker/inventory/tools/page_markers.h"

namespace toolsweep {
namespace {

bool MarkerReachesEnd(Context& context, const ElementPath& path, std::size_t from) {
  for (std::size_t at = from; at + 1 < path.size(); ++at) {
    if (!Spreads(context, path[at + 1], path[at].element, kMarkerPrefix)) return false;
  }
  return RendersAttributes(context, path.back());
}

/// An attribute of the last element whose constant value is written at `site`.
std::string LiteralFrom(Context& context, const ElementPath& path, Node site,
                        std::string_view name) {
  const Value* value = OptionOf(PropOf(context, path.back(), name), Value::Kind::kString);
  const bool is_own =
      value != nullptr && !value->text.empty() && value->node.parent().parent() == site;
  return is_own && RendersAttributes(context, path.back()) ? AttributeSelector(name, value->text)
                                                           : "";
}

/// True if the element after `at` is only ever rendered by way of the one at `at`.
bool LeadsAlone(Context& context, const ElementPath& path, std::size_t at) {
  return at + 1 < path.size() &&
         context.SoleCallSite(ComponentAround(path[at + 1].element)) == path[at].element;
}

std::optional<Locator> LocateAlong(Context& context, const ElementPath& path) {
  if (!AcceptsMarker(path.front().element)) return std::nullopt;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const Node site = path[at].element;
    if (MarkerReachesEnd(context, path, at)) return Locator{site, "", site};
    for (const char* name : {"id", "data-testid"}) {
      std::string literal = AttributeOf(site, name) ? LiteralFrom(context, path, site, name) : "";
      // A tool is offered wherever its selector matches, so another page must not reuse the name.
      if (!literal.empty() &&
          IsWrittenOnce(context.project(), context.app_root(), AttributeOf(site, name).source())) {
        return Locator{{}, std::move(literal), site};
      }
    }
    if (!LeadsAlone(context, path, at)) break;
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
  const ElementPath& path = control.path;
  const Node site = path.front().element;
  for (const Placed& hop : path) {
    // A dialog is rendered elsewhere in the page.
    for (Node node = hop.element; node && &hop != &path.front(); node = node.parent()) {
      if (IsDialog(node)) return std::nullopt;
    }
  }
  const Node host = TagAround(site);
  for (const char* name : {"name", "aria-label", "placeholder", "title"}) {
    std::string literal = IsHost(host) ? LiteralFrom(context, path, site, name) : "";
    if (!literal.empty()) return Locator{host, std::move(literal), site};
  }
  if (!control.is_toggle || !IsHost(host) || !HoldsNoOtherControl(host, site)) return std::nullopt;
  return Locator{host, R"(:is([role="switch"], [role="checkbox"], [type="checkbox"]))", site};
}

/// True if a portal takes `inner` away from the element on which the attributes of `site` land.
bool IsBehindPortal(Context& context, const Placed& site, Node inner) {
  const std::vector<Placed> spread = FollowSpreads(context, site, kMarkerPrefix);
  const Node landing =
      spread.size() > 1 && IsHost(spread.back().element) ? spread[1].element : Node();
  for (Node node = inner.parent(); node && node != landing; node = node.parent()) {
    if (IsPortal(node)) return true;
  }
  return false;
}

/// Gives a scope to each call site on the way that is not the only one of its component.
std::optional<Locator> LocateInScopes(Context& context, const ElementPath& path,
                                      std::string_view part) {
  Locator locator{.literal = std::string(part), .place = path.front().element};
  for (std::size_t at = 0; at < path.size(); ++at) {
    const Placed& site = path[at];
    const bool is_last = at + 1 == path.size();
    const Placed inner = is_last ? Placed() : path[at + 1];
    if (part.empty() && MarkerReachesEnd(context, path, at)) {
      locator.marked = site.element;
      return locator;
    }
    if (!CarriesMarkers(site.element) && IsBehindPortal(context, site, inner.element)) {
      locator.is_shared = locator.is_shared || !LeadsAlone(context, path, at);
      locator.needs_reveal = locator.is_shared;
      locator.scopes.clear();
      continue;
    }
    if (LeadsAlone(context, path, at)) continue;
    // An attribute that is passed on is the next call site's scope.
    std::size_t landing = at;
    while (!CarriesMarkers(site.element) && landing + 1 < path.size() &&
           Spreads(context, path[landing + 1], path[landing].element, kMarkerPrefix)) {
      ++landing;
    }
    std::optional<ControlScope> scope = ScopeOfSite(
        context, path[landing], landing + 1 < path.size() ? path[landing + 1] : Placed());
    if (!scope || (landing > at && scope->element != path[landing].element)) return std::nullopt;
    if (landing > at) scope->element = site.element;
    scope->is_shared = locator.is_shared;
    locator.scopes.push_back(*scope);
    locator.is_shared = true;
    at = landing;
  }
  return part.empty() ? std::nullopt : std::optional(locator);
}

/// What needs no scope: the marker or the source's own attribute is enough.
std::optional<Locator> LocatePlainly(Context& context, const Control& control) {
  const Placed& site = control.path.front();
  const Node last = control.path.back().element;
  const bool is_root_only =
      control.commit == Commit::kChange && !IsHost(last) && TagNoun(last) == "root";
  std::optional<Locator> locator;
  if (control.commit == Commit::kChange) locator = LocatePart(context, site, "trigger");
  if (!locator && !is_root_only) locator = LocateAlong(context, control.path);
  if (control.commit != Commit::kSubmit)
    return locator ? locator : LocateFromAround(context, control);
  if (!locator) locator = LocatePart(context, site, "form");
  const bool wraps_content =
      std::all_of(control.path.begin(), control.path.end(),
                  [](const Placed& hop) { return TagNoun(hop.element) == "form"; });
  return locator || !wraps_content ? locator : LocateInsideForm(context, site);
}

/// For a library's root that renders no element of its own.
std::string_view PartOperatedBy(Commit commit) {
  if (commit == Commit::kSubmit) return ":is(form)";
  return commit == Commit::kChange ? R"(:is([role="combobox"], [aria-haspopup="listbox"]))" : "";
}

}  // namespace

std::optional<Locator> LocateElement(Context& context, const Placed& placed) {
  return LocateAlong(context, FollowSpreads(context, placed, kMarkerPrefix));
}

std::optional<Locator> LocateStep(Context& context, const DriveStep& step, const ElementPath& path,
                                  const Control* control) {
  if (step.is_detached)
    return Locator{.literal = std::string(step.part), .is_shared = true, .needs_reveal = true};
  const ElementPath own = WithoutHolders(path);
  if (!AcceptsMarker(own.back().element)) return std::nullopt;
  const bool is_the_control = control != nullptr && !control->path.empty() &&
                              step.paths.size() == 1 &&
                              own.front().element == control->path.front().element &&
                              own.back().element == control->path.back().element;
  std::optional<Locator> locator;
  if (step.part.empty())
    locator = is_the_control ? LocatePlainly(context, *control) : LocateAlong(context, own);
  if (!locator) locator = LocateInScopes(context, own, step.part);
  if (!locator && is_the_control && step.part.empty() && !PartOperatedBy(control->commit).empty())
    locator = LocateInScopes(context, own, PartOperatedBy(control->commit));
  return locator;
}

}  // namespace toolsweep
