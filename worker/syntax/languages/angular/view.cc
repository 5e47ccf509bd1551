#include "worker/syntax/languages/angular/view.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <map>
#include <set>
#include <utility>

#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/element_hints.h"
#include "worker/syntax/languages/angular/attributes.h"
#include "worker/syntax/languages/angular/islands.h"
#include "worker/syntax/languages/angular/structure.h"
#include "worker/syntax/languages/angular/template_outline.h"
#include "worker/syntax/languages/angular/widgets.h"
#include "worker/syntax/languages/angular/workspace.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// "UserList" for UserListComponent, and for GfUserListComponent if its tag is `gf-user-list`.
std::string NameOfAngularView(const AngularDeclaration& component) {
  constexpr std::string_view kSuffix = "Component";
  constexpr std::size_t kLongestPrefix = 3;
  std::string_view name = component.class_name;
  if (name.ends_with(kSuffix) && name != kSuffix) name.remove_suffix(kSuffix.size());
  const std::string_view tag = component.tags.empty() ? std::string_view() : component.tags.front();
  const std::string prefix = ComponentName(tag.substr(0, tag.find('-')));
  const bool is_prefixed = prefix.size() <= kLongestPrefix && name.size() > prefix.size() &&
                           name.starts_with(prefix) && name[prefix.size()] <= 'Z' &&
                           !IsAmong(prefix, "Add New Tag Job Api Log Map Tab Key");
  return ComponentName(is_prefixed ? name.substr(prefix.size()) : name);
}

class AngularViewLowering {
 public:
  AngularViewLowering(TreeBuilder& builder, const SourceText& source,
                      const AngularDeclaration& component, Span span)
      : builder_(builder),
        source_(source),
        workspace_(AngularWorkspace::Of(source.project)),
        component_(component),
        span_(span),
        islands_(FindAngularIslands(builder, span)),
        nodes_(ParseMarkup(builder, span, islands_, TagCase::kIgnored)),
        outline_(OutlineAngularTemplate(builder, nodes_)),
        code_(builder, islands_),
        structure_(code_, [this](const MarkupNode& node, const Part& key) { Element(node, key); }) {
  }

  void Append() {
    const std::string_view view = builder_.Keep(component_.view_name());
    AppendNode(builder_, Syntax::kExport, span_, {}, [&] {
      Constant(view, [&] {
        AppendNode(builder_, Syntax::kFunction, span_, builder_.Keep(NameOfAngularView(component_)),
                   [&] {
                     AppendNamedParameters(builder_, start(), {"$props"});
                     AppendNode(builder_, Syntax::kBlock, span_, {}, [&] { Body(); });
                   });
      });
    });
    // In a block, so that they are not taken for the script's own statements.
    AppendNode(builder_, Syntax::kBlock, start(), {}, [&] {
      // Call sites are looked for by the names that their tags have.
      for (const std::string& tag : component_.tags)
        Constant(builder_.Keep(ComponentName(tag)), [&] { Name(view); });
    });
    AppendNode(builder_, Syntax::kBlock, start(), {}, [&] { Imports(); });
  }

 private:
  struct Import {
    std::string path;
    std::string exported;
  };

  Span start() const { return {span_.begin, span_.begin}; }
  void Name(std::string_view name) { builder_.Leaf(Syntax::kIdentifier, start(), name); }

  void Constant(std::string_view name, const Part& value) {
    AppendVariable(
        builder_, span_, "const", [&] { Name(name); }, value);
  }

  /// Imports an export of a file, which may be this one, as `local`.
  std::string_view Use(const std::string& path, std::string exported, std::string local) {
    imports_.try_emplace(local, Import{path, std::move(exported)});
    return builder_.Keep(std::move(local));
  }

  void Imports() {
    AppendImport(builder_, start(), kAngularGenerated, "*", "$ng");
    for (const auto& [local, from] : imports_) {
      std::string specifier = RelativePath(DirName(source_.path), from.path);
      AppendImport(builder_, start(), builder_.Keep(std::move(specifier)),
                   builder_.Keep(from.exported), builder_.Keep(local));
    }
  }

  void Instance(const AngularDeclaration& of, const Part& props) {
    AppendCall(builder_, start(), {"$ng", "instantiate"}, [&] {
      Name(
          Use(of.path, of.is_default_export ? "default" : of.class_name, of.class_name + "$class"));
      if (props) props();
    });
  }

  void Body() {
    Constant("this", [&] { Instance(component_, [&] { Name("$props"); }); });
    std::set<std::string_view> declared;
    for (const AngularOutline::Reference& reference : outline_.references) {
      if (!declared.insert(reference.name).second) continue;
      Constant(reference.name, [&] { Referent(reference); });
      code_.Declare(reference.name);
    }
    const auto append_content = [&] { structure_.Content(nodes_); };
    AppendNode(builder_, Syntax::kReturn, span_, {}, [&] {
      AppendFragment(builder_, span_, [&] {
        AppendNode(builder_, Syntax::kSpread, start(), {}, [&] { Name("$props"); });
        outline_.is_dialog ? Virtual("Dialog", span_, append_content) : append_content();
      });
    });
  }

  void Referent(const AngularOutline::Reference& reference) {
    const AngularDeclaration* own = ComponentOf(*reference.element);
    if (own != nullptr && reference.exported.empty()) return Instance(*own, {});
    AppendCall(builder_, start(), {"$ng", "reference"});
  }

  /// An element that has no tag in the source, and so can take no marker.
  void Virtual(std::string_view tag, Span span, const Part& inside) {
    AppendNode(builder_, Syntax::kElement, span, tag, [&] {
      AppendNode(builder_, Syntax::kTag, {span.begin, span.begin}, {}, [&] {
        builder_.Leaf(Syntax::kOther, {span.begin, span.begin});
      });
      inside();
    });
  }

  const AngularDeclaration* ComponentOf(const MarkupNode& element) const {
    const std::string_view tag = builder_.Slice(element.head);
    const AngularDeclaration* own = workspace_.FindTag(tag, component_);
    const bool is_control = IsAmong(tag, "button a input select textarea form");
    for (const MarkupAttribute& attribute : element.attributes) {
      if (is_control || (own != nullptr && own->is_component())) break;
      own = workspace_.FindAttribute(BareAttributeName(builder_.Slice(attribute.name)), component_);
    }
    return own != nullptr && own->is_component() && !is_control ? own : nullptr;
  }

  bool SubmitsNothing(const MarkupNode& element) const {
    return builder_.Slice(element.head) == "form" &&
           FindAngularAttribute(builder_, element, "ngSubmit submit action ngNoForm") == nullptr;
  }

  std::string TagOf(const MarkupNode& element, const AngularDeclaration* own) const {
    const std::string_view written = builder_.Slice(element.head);
    std::string tag = own == nullptr ? AngularIconName(builder_, element) : "";
    if (!tag.empty()) return tag;
    if (const AngularWidget* widget = own == nullptr ? FindAngularWidget(written) : nullptr)
      return std::string(widget->lowered);
    // The inputs of a panel of filters act by themselves; those of a form to fill in do not.
    static const RE2 kIsFilledIn(
        R"((?i)\srequired\b|StepperNext|\(click\)="(?:on)?(?:submit|save))");
    if (SubmitsNothing(element))
      return RE2::PartialMatch(builder_.Slice(element.span), kIsFilledIn) ? "inert-form"
                                                                          : "fieldset";
    if (written == "option" && FindAngularAttribute(builder_, element, "ngValue") != nullptr)
      return "SelectItem";
    if (own == nullptr && !Contains(written, "-")) return AsciiLower(written);
    tag = own != nullptr ? NameOfAngularView(*own) : ComponentName(written);
    static const RE2 kSaysItIsInput("Input$|Select$|Picker$|Checkbox$|Switch$|Toggle$|RadioGroup$");
    const bool needs_saying =
        IsAngularFormControl(builder_, element) && !RE2::PartialMatch(tag, kSaysItIsInput);
    return needs_saying ? tag + "Input" : tag;
  }

  AngularFormScope FormScopeIn(const MarkupNode& element) const {
    AngularFormScope scope = form_;
    if (builder_.Slice(element.head) == "form") scope.is_inert = SubmitsNothing(element);
    if (const MarkupAttribute* group = FindAngularAttribute(builder_, element, "formGroup")) {
      scope.group = group->value;
      scope.prefix.clear();
    }
    if (const MarkupAttribute* inner =
            FindAngularAttribute(builder_, element, "formGroupName formArrayName")) {
      if (inner->value && !builder_.Slice(inner->name).starts_with('['))
        scope.prefix.append(builder_.Slice(*inner->value)).append(".");
    }
    return scope;
  }

  void Element(const MarkupNode& element, const Part& key) {
    const std::string_view written = builder_.Slice(element.head);
    if (written == "style" || written == "script")
      return AppendFragment(builder_, element.span, {});
    if (written == "ng-content") return AppendPath(builder_, element.span, {"$props", "children"});
    const AngularFormScope outer = std::exchange(form_, FormScopeIn(element));
    if (written == "ng-container" || written == "ng-template") {
      const auto append_inside = [&] {
        if (key) key();
        Opener(element);
        Content(element);
      };
      const bool is_dialog = written == "ng-template" && outline_.openers.contains(&element) &&
                             OutlineAngularTemplate(builder_, element.children).is_dialog;
      is_dialog ? Virtual("Dialog", element.span, append_inside)
                : AppendFragment(builder_, element.span, append_inside);
    } else {
      Tagged(element, key);
    }
    form_ = outer;
  }

  void Tagged(const MarkupNode& element, const Part& key) {
    const AngularDeclaration* own = ComponentOf(element);
    const std::string_view tag = builder_.Keep(TagOf(element, own));
    std::string taken_events;
    std::vector<const AngularBuiltInControl*> controls;
    for (const AngularBuiltInControl& control : AngularBuiltInControls()) {
      if (own != nullptr || !IsAngularElementOf(builder_, element, control.owners)) continue;
      controls.push_back(&control);
      taken_events.append(control.event).append(" ");
    }
    AppendNode(builder_, Syntax::kElement, element.span, tag, [&] {
      AppendNode(builder_, Syntax::kTag, element.head, {}, [&] {
        if (own != nullptr) return ViewName(*own);
        if (tag.front() <= 'Z') AppendPath(builder_, element.head, {"$ng", "Widget"});
      });
      if (key) key();
      AppendAngularAttributes(code_, {element, tag, own != nullptr, form_, taken_events});
      HostListeners(element, own);
      Opener(element);
      const AngularWidget* widget = FindAngularWidget(builder_.Slice(element.head));
      if (own == nullptr && widget != nullptr) Hint(element.head, kPartHint, widget->part);
      for (const AngularBuiltInControl* control : controls) BuiltInControl(element, *control);
      if (own != nullptr || !tag.ends_with("Icon")) Content(element);
    });
  }

  void ViewName(const AngularDeclaration& of) {
    const std::string view = of.view_name();
    Name(of.view_path() == source_.path ? builder_.Keep(view) : Use(of.view_path(), view, view));
  }

  void Hint(Span span, std::string_view name, std::string_view value) {
    if (!value.empty()) AppendStringAttribute(builder_, span, name, value);
  }

  void Opener(const MarkupNode& element) {
    const auto opener = outline_.openers.find(&element);
    if (opener != outline_.openers.end())
      builder_.Leaf(Syntax::kAttribute, opener->second->span, kOpenerHint);
  }

  /// A directive or component that listens for clicks on its own element.
  void HostListeners(const MarkupNode& element, const AngularDeclaration* own) {
    std::set<const AngularDeclaration*> seen;
    const auto listen = [&](const AngularDeclaration* by) {
      if (by == nullptr || by->click_listener.empty() || !seen.insert(by).second) return;
      AppendNode(builder_, Syntax::kAttribute, element.head, "onClick", [&] {
        AppendHandler(builder_, element.head, {}, [&] {
          AppendNode(builder_, Syntax::kCall, element.head, {}, [&] {
            AppendNode(builder_, Syntax::kMember, element.head, builder_.Keep(by->click_listener),
                       [&] { Instance(*by, {}); });
            Name("$event");
          });
        });
      });
    };
    listen(own);
    for (const MarkupAttribute& attribute : element.attributes)
      listen(
          workspace_.FindAttribute(BareAttributeName(builder_.Slice(attribute.name)), component_));
  }

  /// A button that shares the tag of the widget, which renders it.
  void BuiltInControl(const MarkupNode& widget, const AngularBuiltInControl& control) {
    const auto append_statements = [&] {
      for (const MarkupAttribute& attribute : widget.attributes) {
        const std::string_view written = builder_.Slice(attribute.name);
        const std::string event =
            std::string(BareAttributeName(written)) + (written.starts_with("[(") ? "Change" : "");
        if (Contains(written, "(") && IsAmong(event, control.event))
          AppendAngularReaction(code_, attribute);
      }
      // Where nothing listens, the table's data source does the work.
      if (builder_.CurrentIsEmpty()) AppendCall(builder_, widget.head, {"$ng", "rearrange"});
    };
    const auto append_button = [&] {
      AppendElement(builder_, {.span = widget.span, .head = widget.head}, "button", [&] {
        Hint(widget.head, "type", "button");
        Hint(widget.head, "aria-label", control.label);
        Hint(widget.head, kPartHint, control.part);
        AppendNode(builder_, Syntax::kAttribute, widget.head, "onClick",
                   [&] { AppendHandler(builder_, widget.head, {}, append_statements); });
      });
    };
    if (!control.repeats) return append_button();
    code_.Loop(
        widget.span,
        [&] {
          AppendPath(builder_, widget.head, {"$ng", "columns"});
        },
        {"column"}, append_button);
  }

  /// With a directive such as `translate`, the element's text is a key, or is given by one.
  void Content(const MarkupNode& element) {
    const MarkupAttribute* translation =
        FindAngularAttribute(builder_, element, "translate transloco jhiTranslate");
    const bool is_text =
        element.children.size() == 1 && element.children.front().kind == MarkupNode::Kind::kText;
    const bool has_key =
        translation != nullptr && translation->value && translation->value->size() > 0;
    if (translation == nullptr || (has_key ? !element.children.empty() : !is_text))
      return structure_.Content(element.children);
    AppendCall(builder_, element.span, {"$ng", "t"}, [&] {
      if (!has_key) return code_.Text(builder_.Trimmed(element.children.front().span));
      builder_.Slice(translation->name).starts_with('[') ? code_.Expression(*translation->value)
                                                         : code_.Text(*translation->value);
    });
  }

  TreeBuilder& builder_;
  const SourceText& source_;
  const AngularWorkspace& workspace_;
  const AngularDeclaration& component_;
  Span span_;
  std::vector<Island> islands_;
  std::vector<MarkupNode> nodes_;
  AngularOutline outline_;
  AngularCode code_;
  AngularStructure structure_;
  AngularFormScope form_;
  std::map<std::string, Import> imports_;
};

}  // namespace

void AppendAngularView(TreeBuilder& builder, const SourceText& source,
                       const AngularDeclaration& component, Span span) {
  AngularViewLowering(builder, source, component, span).Append();
}

bool AngularTemplateMayBindAction(std::string_view markup) {
  static const RE2 kBinding(
      R"([\s\[]\([\w.-]+\)\]?\s*=|<(?:form|button|input|select|textarea)\b|formControl|matSort|)"
      R"(paginat|@for\b|\*ngFor)",
      RE2::Latin1);
  return RE2::PartialMatch(markup, kBinding);
}

std::string AngularKeyedAttribute(std::string_view name, std::string_view key) {
  return fmt::format(R"([attr.{}]="{}")", name, key);
}

}  // namespace toolsweep
