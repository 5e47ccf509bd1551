#include "worker/syntax/languages/angular/template_outline.h"

#include <algorithm>
#include <utility>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/languages/angular/widgets.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// Attributes whose value is the reference of what they open.
constexpr std::string_view kAngularTriggers =
    "matMenuTriggerFor mat-menu-trigger-for cdkMenuTriggerFor ngbPopover nzDropdownMenu "
    "nzPopoverContent popover";

/// What a click handler opens by naming its reference.
constexpr std::string_view kAngularPopups =
    "ng-template bsModal p-menu p-popover p-overlayPanel p-overlaypanel p-dialog ion-modal "
    "ion-popover mat-sidenav mat-drawer dialog";

/// A toggle, and the later sibling that it shows.
constexpr std::pair<std::string_view, std::string_view> kAngularSiblingToggles[] = {
    {"ngbDropdownToggle dropdownToggle .dropdown-toggle",
     "ngbDropdownMenu dropdownMenu .dropdown-menu"},
    {"clrDropdownTrigger", "clr-dropdown-menu"},
    {"ngbNavLink", "ngbNavContent"},
    {"ngbAccordionHeader", "ngbAccordionCollapse"},
};

class AngularOutliner {
 public:
  explicit AngularOutliner(const TreeBuilder& builder) : builder_(builder) {}

  AngularOutline Run(const std::vector<MarkupNode>& nodes) {
    Visit(nodes);
    for (const AngularOutline::Reference& reference : outline_.references) Link(reference);
    return std::move(outline_);
  }

 private:
  using Users = std::unordered_map<std::string_view, std::vector<const MarkupNode*>>;

  void Visit(const std::vector<MarkupNode>& siblings) {
    for (const auto& [toggles, panels] : kAngularSiblingToggles) {
      const MarkupNode* toggle = nullptr;
      for (const MarkupNode& node : siblings) {
        if (IsAngularElementOf(builder_, node, toggles)) toggle = &node;
        if (toggle != nullptr && IsAngularElementOf(builder_, node, panels))
          outline_.openers[&node] = toggle;
      }
    }
    for (const MarkupNode& node : siblings) {
      if (node.kind == MarkupNode::Kind::kElement) VisitElement(node);
      const bool was_in_template = in_template_;
      in_template_ = in_template_ || IsAngularElementOf(builder_, node, "ng-template .modal");
      Visit(node.children);
      in_template_ = was_in_template;
    }
  }

  void VisitElement(const MarkupNode& element) {
    for (const MarkupAttribute& attribute : element.attributes) {
      const std::string_view name = builder_.Slice(attribute.name);
      const std::string_view value = attribute.value ? builder_.Slice(*attribute.value) : "";
      if (name.starts_with('#')) outline_.references.push_back({name.substr(1), value, &element});
      if (IsAmong(BareAttributeName(name), kAngularTriggers))
        triggers_[Trim(value)].push_back(&element);
      if (name == "(click)" || name == "(onClick)") AddNamesIn(value, element);
    }
    if (!element.children.empty() &&
        builder_.Slice(element.children.front().head) == "mat-expansion-panel-header") {
      outline_.openers[&element] = &element.children.front();
    }
    outline_.is_dialog =
        outline_.is_dialog ||
        (!in_template_ && IsAngularElementOf(builder_, element,
                                             "mat-dialog-title matDialogTitle mat-dialog-content "
                                             "mat-dialog-actions .modal-header .modal-body"));
  }

  void AddNamesIn(std::string_view code, const MarkupNode& element) {
    for (std::size_t at = 0; at < code.size();) {
      std::size_t end = at;
      while (end < code.size() && IsIdentifierByte(code[end])) ++end;
      const std::string_view after = code.substr(end);
      const bool closes = after.starts_with(".hide") || after.starts_with(".close") ||
                          after.starts_with(".dismiss");
      if (end > at && !closes) clickers_[code.substr(at, end - at)].push_back(&element);
      at = end + 1;
    }
  }

  /// Each cell of a table may have a `#menu` of its own, so the nearest user before it is taken.
  static const MarkupNode* NearestUser(const Users& users,
                                       const AngularOutline::Reference& reference) {
    const auto found = users.find(reference.name);
    if (found == users.end()) return nullptr;
    const Span popup = reference.element->span;
    const auto& elements = found->second;
    const auto first_from = [&](std::uint32_t offset) {
      return std::partition_point(elements.begin(), elements.end(), [&](const MarkupNode* user) {
        return user->span.begin < offset;
      });
    };
    if (first_from(popup.begin) != elements.begin()) return *std::prev(first_from(popup.begin));
    return first_from(popup.end) == elements.end() ? nullptr : *first_from(popup.end);
  }

  void Link(const AngularOutline::Reference& reference) {
    const MarkupNode* opener = NearestUser(triggers_, reference);
    if (opener == nullptr && IsAngularElementOf(builder_, *reference.element, kAngularPopups))
      opener = NearestUser(clickers_, reference);
    if (opener != nullptr) outline_.openers[reference.element] = opener;
  }

  const TreeBuilder& builder_;
  AngularOutline outline_;
  Users triggers_;
  Users clickers_;
  bool in_template_ = false;
};

}  // namespace

AngularOutline OutlineAngularTemplate(const TreeBuilder& builder,
                                      const std::vector<MarkupNode>& nodes) {
  return AngularOutliner(builder).Run(nodes);
}

}  // namespace toolsweep
