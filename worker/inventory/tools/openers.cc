#include "worker/inventory/tools/openers.h"

#include <algorithm>

#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/opened_dialogs.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/elements/widget_parts.h"
#include "worker/inventory/tools/flags.h"
#include "worker/inventory/tools/rows.h"
#include "worker/syntax/element_hints.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxOpeners = 3;
constexpr int kMaxCallSitesCrossed = 3;
constexpr std::size_t kMaxCallSitesTried = 3;
constexpr int kMaxWrappersEntered = 2;

bool IsTriggerProp(Node attribute) {
  static const NameSet kProps =
      "trigger triggerButton triggerElement customButton menuButton activator";
  return attribute.Is(Syntax::kAttribute) && kProps.Has(attribute.text());
}

/// <Drawer triggerButton={<Button />}>. A slot holds it in a fragment or a function.
Node TriggerInProps(Node container) {
  for (Node attribute : container.children()) {
    for (Node node : IsTriggerProp(attribute) ? attribute.subtree() : Node().subtree()) {
      if (node.Is(Syntax::kConditional) || node.Is(Syntax::kBinary)) break;
      if (node.Is(Syntax::kElement) && !node.text().empty()) return node;
    }
  }
  return {};
}

/// <Menu><MenuTrigger /><MenuContent>...</MenuContent></Menu>
Node TriggerInContent(Node container) {
  // Plain markup hides nothing.
  if ((IsHost(container) && container.text() != "details") || container.text().empty()) return {};
  for (Node content : ContentOf(container)) {
    // The trigger may be shown on a condition.
    const bool is_conditional = content.Is(Syntax::kBinary) || content.Is(Syntax::kConditional);
    const Node candidate = is_conditional ? content.child(1) : content;
    if (IsTrigger(candidate)) return candidate;
  }
  return {};
}

/// The tab whose value is that of the panel `container`.
Node TabOfPanel(Node container) {
  static const NameSet kPanels = "*TabsContent *Tabs.Content *Tabs.Panel";
  static const NameSet kTabs = "*TabsTrigger *Tabs.Trigger *Tabs.Tab";
  const std::string_view value = AttributeOf(container, "value").first().source();
  for (Node node :
       kPanels.Has(container.text()) ? ComponentAround(container).subtree() : Node().subtree()) {
    if (node.Is(Syntax::kElement) && kTabs.Has(node.text()) &&
        AttributeOf(node, "value").first().source() == value) {
      return node;
    }
  }
  return {};
}

/// The element that the template's own references tie to a menu, panel or dialog.
Node HintedOpenerOf(Node container) {
  const Node hint = AttributeOf(container, kOpenerHint);
  for (Node node : (hint ? ComponentAround(container) : Node()).subtree()) {
    if (node.Is(Syntax::kElement) && !node.text().empty() && node.begin() == hint.begin())
      return node;
  }
  return {};
}

/// The one place where a component renders what it is given as `slot`.
Node SoleUseOfSlot(Node component, std::string_view slot) {
  Node use;
  for (Node node : component.subtree()) {
    const bool is_name = node.Is(Syntax::kIdentifier) || node.Is(Syntax::kMember);
    if (!is_name || node.text() != slot || !node.Enclosing(Syntax::kElement)) continue;
    if (use) return {};
    use = node;
  }
  return use;
}

/// A place in the rendered page: a node, seen through the call sites that lead to its component.
struct Position {
  ElementPath sites;
  Node node;
};

/// What a climb from a control towards the root of the page has found.
struct Climb {
  std::optional<DriveStep> opener;
  /// Where the search for the opener's own opener starts.
  Position next;
  int rows = 0;
  /// It is inside a dialog whose opener has not turned up yet.
  bool in_dialog = false;
  /// It is inside something that shows only when asked to.
  bool is_hidden = false;
  bool is_barred = false;

  bool ended() const { return opener || is_barred; }
};

Position PositionOf(const ElementPath& whole) {
  ElementPath sites = WithoutHolders(whole);
  const Node node = sites.back().element;
  sites.pop_back();
  return {std::move(sites), node};
}

class Climber {
 public:
  explicit Climber(Context& context) : context_(context) {}

  /// Stops after the component that the first `floor` call sites lead to, if `floor` is given.
  Climb From(Position at, Climb climb, std::optional<std::size_t> floor = std::nullopt) {
    while (at.node && !climb.ended()) {
      Node inside = at.node;
      if (const Node use = SoleUseOfMarkup(at.node)) {
        at.node = use;
        continue;
      }
      if (!IsComponent(at.node)) {
        at.node = at.node.parent();
      } else if (at.sites.size() == floor) {
        break;
      } else if (at.sites.empty()) {
        return FromCallSites(at.node, climb);
      } else {
        at.node = at.sites.back().element;
        at.sites.pop_back();
        inside = {};
      }
      Pass(at, inside, climb);
    }
    return climb;
  }

  /// The double click with which a row is opened for editing, where a class decides what shows.
  std::optional<DriveStep> DoubleClickBeside(const Position& input) {
    Node row = input.node.parent();
    while (row && !RendersRows(row) && !IsComponent(row) && row.text() != "li") row = row.parent();
    for (Node node : row.subtree()) {
      for (const Binding& binding : BindingsOfElement(node)) {
        if (binding.event != "onDoubleClick" || !IsHost(node) || !IsHarmless(context_, binding))
          continue;
        DriveStep step = StepOfTriggers(context_, input.sites, {node});
        step.is_double_click = true;
        return step;
      }
    }
    return std::nullopt;
  }

 private:
  /// If one call site shows the component as it is, nothing has to be opened.
  Climb FromCallSites(Node component, const Climb& so_far) {
    if (const Node opener = OpenerOfDialog(context_, component)) {
      Climb opened = so_far;
      opened.opener = StepOfTriggers(context_, {}, {opener});
      opened.next = {{}, opener};
      return opened;
    }
    const CallSites& sites = context_.CallSitesOf(component);
    const bool is_known = so_far.in_dialog || sites.complete;
    if (!is_known || sites.elements.empty() || crossed_ == kMaxCallSitesCrossed) return so_far;
    const std::size_t count = std::min(sites.elements.size(), kMaxCallSitesTried);
    if (count > 1 && (has_branched_ || (count < sites.elements.size() && !so_far.in_dialog)))
      return so_far;

    Climber outer = *this;
    ++outer.crossed_;
    outer.has_branched_ = has_branched_ || count > 1;
    std::optional<Climb> best;
    for (std::size_t at = 0; at < count; ++at) {
      Climb climb = so_far;
      const Position site{{}, sites.elements[at]};
      outer.Pass(site, {}, climb);
      climb = outer.From(site, climb);
      if (!climb.ended() && !climb.in_dialog) return climb;
      if (!best || (!best->opener && climb.opener)) best = std::move(climb);
    }
    return *best;
  }

  /// `inside` is the child that the climb came through, or absent if it came out of the component.
  void Pass(const Position& at, Node inside, Climb& climb) {
    static const NameSet kDialogs = "dialog modal";
    static const NameSet kContextMenus = "*ContextMenuContent ContextMenu.Content";
    static const NameSet kPopups = "menu popover popper";
    const Node container = at.node;
    if (RendersRows(container)) ++climb.rows;
    if (container.Is(Syntax::kElement)) {
      // What a call site says of triggers and flags concerns only the hidden part of its component.
      if (!inside && !climb.is_hidden) return;
      // A dialog's own trigger is shown while the dialog is closed.
      if (IsTrigger(inside) || IsTriggerProp(inside)) return;
      PassTriggers(at, inside, climb);
      if (inside && kDialogs.Has(TagNoun(container))) climb.in_dialog = true;
      climb.is_hidden = climb.is_hidden || IsPortal(container);
      // Only a right click opens it.
      if (kContextMenus.Has(container.text())) climb.is_barred = true;
    }
    for (const ShowCondition& condition : ConditionsOf(container, inside)) {
      if (climb.opener) return;
      const Node hidden = container.Is(Syntax::kElement) ? container : inside;
      const bool is_dialog = hidden == container ? IsDialog(hidden) || kPopups.Has(TagNoun(hidden))
                                                 : IsDialog(hidden) && climb.in_dialog;
      Reveal reveal = FindReveal(context_, at.sites, condition, hidden, is_dialog);
      climb.is_barred = climb.is_barred || reveal.is_flag;
      if (!reveal.setter) continue;
      climb.next = PositionOf(reveal.setter->paths.front());
      climb.opener = std::move(reveal.setter);
    }
    if (!climb.ended() && inside && container.Is(Syntax::kElement)) EnterWrapper(at, inside, climb);
  }

  void PassTriggers(const Position& at, Node inside, Climb& climb) {
    Node root = at.node;
    std::vector<Node> triggers;
    if (const Node hinted = HintedOpenerOf(root); hinted && hinted != inside) {
      triggers = {hinted};
    } else if (const Node given = TriggerInProps(root)) {
      triggers = {given};
    } else if (const Node tab = TabOfPanel(root)) {
      triggers = {tab};
    } else if (const Node beside = inside ? TriggerInContent(root) : Node()) {
      triggers = {beside};
    } else if (const Node whole = inside ? RootOfHiddenPart(root) : Node()) {
      triggers = TriggersIn(root = whole);
    }
    if (triggers.empty()) return;
    // A tab or a menu around a dialog does not open the dialog.
    climb.is_barred = climb.in_dialog && !IsDialog(root) && !TriggerInProps(root);
    DriveStep step = StepOfTriggers(context_, at.sites, triggers);
    for (const ElementPath& path : step.paths) {
      // A trigger that a call site gives has a path without that site.
      const auto trigger = std::ranges::mismatch(path, at.sites, SameElement).in1;
      for (const Binding& binding :
           trigger == path.end() ? std::vector<Binding>() : BindingsOfElement(trigger->element)) {
        climb.is_barred = climb.is_barred || Writes(binding);
      }
    }
    if (climb.is_barred) return;
    climb.opener = std::move(step);
    // A menu may stand apart from its trigger, as one that serves all rows does.
    const bool is_apart = !root.Contains(triggers.front()) && AttributeOf(root, kOpenerHint);
    climb.next = {at.sites, is_apart ? triggers.front() : root};
  }

  bool Writes(const Binding& binding) {
    return std::any_of(binding.handlers.begin(), binding.handlers.end(),
                       [&](const Operand& each) { return TraceHandler(context_, each).Changes(); });
  }

  /// A component of the repository may hide what it is given behind a trigger or a flag of its own.
  void EnterWrapper(const Position& at, Node inside, Climb& climb) {
    if (entered_ == kMaxWrappersEntered || IsHost(at.node) || at.node.text().empty()) return;
    const std::optional<Rendering> rendering = RenderingOf(context_, {at.node});
    const std::string_view slot = inside.Is(Syntax::kAttribute) ? inside.text() : "children";
    Position within{at.sites, rendering ? SoleUseOfSlot(rendering->component, slot) : Node()};
    within.sites.push_back({at.node});
    Climber inner = *this;
    ++inner.entered_;
    climb = inner.From(within, climb, within.sites.size());
  }

  Context& context_;
  int crossed_ = 0;
  int entered_ = 0;
  bool has_branched_ = false;
};

/// A library's menu that is given its items as objects opens when its content is pressed.
Climb ClimbFromDetached(Context& context, const Position& menu) {
  Climb climb{.next = menu};
  for (Node node : ContentOf(menu.node)) {
    if (node.Is(Syntax::kElement) && !climb.opener)
      climb.opener = StepOfTriggers(context, menu.sites, {node});
  }
  climb.is_barred = !climb.opener;
  return climb;
}

}  // namespace

Way FindWay(Context& context, DriveStep control, const ElementPath& place) {
  Climber climber(context);
  Way way{.steps = {std::move(control)}};
  Position at = PositionOf(place);
  for (;;) {
    DriveStep& step = way.steps.front();
    Climb climb = step.is_detached ? ClimbFromDetached(context, at) : climber.From(at, {});
    const bool is_editor = way.steps.size() == 1 && IsHost(at.node) && IsInputElement(at.node) &&
                           !IsToggleElement(context, {at.node}) && climb.rows > 0;
    if (std::optional<DriveStep> click =
            is_editor && !climb.opener ? climber.DoubleClickBeside(at) : std::nullopt) {
      climb = {.opener = click, .next = PositionOf(click->paths.front())};
    }
    // The name of an item tells it from the others of its own list.
    step.repeats = step.repeats || climb.rows > (step.names.empty() ? 0 : 1);
    way.complete = climb.opener || (!climb.is_barred && !climb.in_dialog);
    const auto is_same = [&](const DriveStep& other) {
      return other.paths.front().back().element == climb.opener->paths.front().back().element &&
             other.paths.front().front().element == climb.opener->paths.front().front().element &&
             other.names == climb.opener->names;
    };
    if (!climb.opener || way.steps.size() > kMaxOpeners ||
        std::any_of(way.steps.begin(), way.steps.end(), is_same)) {
      break;
    }
    way.steps.insert(way.steps.begin(), std::move(*climb.opener));
    at = std::move(climb.next);
  }
  DriveStep& first = way.steps.front();
  if (first.names.empty() && RowRendererOf(context, first.paths.front().front().element))
    first.repeats = true;
  // One key chooses one row, so a person has to open the row whose own rows these are.
  const auto repeats = [](const DriveStep& step) { return step.repeats; };
  if (std::count_if(way.steps.begin(), way.steps.end(), repeats) > 1) {
    const auto innermost = std::find_if(way.steps.rbegin(), way.steps.rend(), repeats);
    way.steps.erase(way.steps.begin(), innermost.base() - 1);
    way.complete = false;
  }
  return way;
}

}  // namespace toolsweep
