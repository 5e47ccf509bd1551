#include "worker/syntax/languages/vue/markup.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/syntax/languages/vue/compounds.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

using VueNodes = std::vector<const MarkupNode*>;

std::vector<Island> FindInterpolations(const TreeBuilder& builder, Span span) {
  const std::string_view text = builder.Slice(span);
  std::vector<Island> islands;
  for (auto at = text.find_first_of("<{"); at < text.size();
       at = text.find_first_of("<{", at + 1)) {
    if (text[at] == '<') {
      // Braces in an attribute are script.
      at = EndOfVueTag(text, at);
    } else if (text.substr(at).starts_with("{{")) {
      const std::size_t close = text.find("}}", at + 2);
      if (close == std::string_view::npos) break;
      islands.push_back({builder.SpanOf(text.substr(at, close + 2 - at))});
      at = close + 1;
    }
  }
  return islands;
}

VueNodes PointersTo(const std::vector<MarkupNode>& nodes) {
  VueNodes pointers;
  pointers.reserve(nodes.size());
  for (const MarkupNode& node : nodes) pointers.push_back(&node);
  return pointers;
}

class VueMarkupWriter {
 public:
  explicit VueMarkupWriter(VueScope& scope)
      : scope_(scope), builder_(scope.builder()), compounds_(scope) {}

  void AppendNodes(const VueNodes& nodes, bool may_be_root) {
    const bool is_root = may_be_root && std::ranges::count_if(nodes, [&](const MarkupNode* node) {
                                          return !IsAlternative(*node);
                                        }) == 1;
    for (auto first = nodes.begin(); first != nodes.end();) {
      const auto end = std::find_if_not(
          first + 1, nodes.end(), [&](const MarkupNode* node) { return IsAlternative(*node); });
      AppendBranches({first, end}, is_root);
      first = end;
    }
  }

 private:
  /// What a parent puts into one slot.
  struct Filling {
    std::string_view slot = "default";
    std::optional<Span> parameters;
    bool is_declared = false;
  };

  bool IsAlternative(const MarkupNode& node) const {
    return std::ranges::any_of(node.attributes, [&](const MarkupAttribute& attribute) {
      return builder_.Slice(attribute.name).starts_with("v-else");
    });
  }

  /// A node, and the `v-else` elements that follow it.
  void AppendBranches(std::span<const MarkupNode* const> branches, bool is_root) {
    const MarkupNode& node = *branches.front();
    if (node.kind == MarkupNode::Kind::kText) return builder_.Text(node.span);
    if (node.kind == MarkupNode::Kind::kValue) {
      const Span code = builder_.Trimmed({node.span.begin + 2, node.span.end - 2});
      return code.size() > 0 ? scope_.AppendExpression(code) : void();
    }
    const VueDirectives directives(builder_, node);
    const VueDirective* condition = directives.Find("if");
    if (condition == nullptr) condition = directives.Find("else-if");
    const auto append_shown = [&] {
      AppendIf(directives.Find("show"), node.span,
               [&] { AppendTag(node, directives, is_root && directives.Find("for") == nullptr); });
    };
    // In Vue 2 the condition sees the loop's variables, and in Vue 3 it does not use them.
    if (branches.size() == 1)
      return AppendRepeated(node, directives,
                            [&] { AppendIf(condition, node.span, append_shown); });
    AppendIf(
        condition, {node.span.begin, branches.back()->span.end},
        [&] { AppendRepeated(node, directives, append_shown); },
        [&] { AppendBranches(branches.subspan(1), is_root); });
  }

  void AppendIf(const VueDirective* condition, Span span, const Part& then,
                const Part& otherwise = {}) {
    if ((condition == nullptr || !condition->value) && !otherwise) return then();
    AppendNode(builder_, Syntax::kConditional, span, {}, [&] {
      condition != nullptr ? AppendVueValue(scope_, *condition)
                           : builder_.Leaf(Syntax::kOther, span);
      then();
      if (otherwise) otherwise();
    });
  }

  void AppendRepeated(const MarkupNode& node, const VueDirectives& directives, const Part& row) {
    static const RE2 kLoop(R"((?s)\s*(?:\((.*?)\)\s*|(.*?)\s+)(?:in|of)\s+(.*))", RE2::Latin1);
    const VueDirective* loop = directives.Find("for");
    if (loop == nullptr || !loop->value) return row();
    re2::StringPiece several;
    re2::StringPiece one;
    re2::StringPiece list;
    if (!RE2::FullMatch(builder_.Slice(*loop->value), kLoop, &several, &one, &list)) {
      builder_.NoteSyntaxError(loop->span.begin);
      return row();
    }
    AppendNode(builder_, Syntax::kCall, node.span, {}, [&] {
      AppendNode(builder_, Syntax::kMember, node.span, "map",
                 [&] { scope_.AppendExpression(builder_.SpanOf(list)); });
      scope_.WithParameters(
          builder_.SpanOf(several.data() != nullptr ? several : one),
          [&](const Part& parameters) { AppendArrow(builder_, node.span, parameters, row); });
    });
  }

  void AppendTag(const MarkupNode& node, const VueDirectives& directives, bool is_root) {
    std::string_view written = builder_.Slice(node.head);
    const std::string name = ComponentName(written);
    if (written == "slot") return AppendOutlet(node, directives);
    if (written == "template" ||
        IsAmong(name, "Transition TransitionGroup KeepAlive Suspense Teleport ClientOnly")) {
      return AppendFragment(builder_, node.span, [&] {
        if (const VueDirective* key = directives.Attribute("key"))
          AppendNode(builder_, Syntax::kAttribute, key->span, "key",
                     [&] { AppendVueValue(scope_, *key); });
        AppendNodes(PointersTo(node.children), is_root && name != "Teleport");
      });
    }
    if (name == "Component" && !directives.Constant("is").empty())
      written = directives.Constant("is");
    const VueDirective* chosen =
        AsciiLower(written) == "component" ? directives.Attribute("is") : nullptr;
    const VueTag tag =
        chosen != nullptr ? VueTag{"Component", "Component"} : scope_.ResolveTag(written);
    AppendNode(builder_, Syntax::kElement, node.span, tag.role, [&] {
      AppendNode(builder_, Syntax::kTag, {node.head.begin, directives.PlaceForAttribute(node.head)},
                 {}, [&] {
                   chosen != nullptr ? AppendVueValue(scope_, *chosen)
                                     : AppendComponentName(node.head, tag.component);
                 });
      if (is_root) {
        AppendNode(builder_, Syntax::kSpread, {}, {},
                   [&] { AppendPath(builder_, {}, {kVueAttrs}); });
      }
      AppendVueAttributes(scope_, directives, tag);
      AppendVueListeners(scope_, directives, tag);
      AppendVisitOfLink(directives, tag);
      compounds_.AppendInherited(directives, tag);
      if (!IsAmong(written, "svg script style") && directives.Find("pre") == nullptr)
        compounds_.Enter(node, directives, tag, [&] { AppendContent(node, directives, tag); });
    });
  }

  /// Inertia's `<Link href="/logout" method="post">` sends a request when it is clicked.
  void AppendVisitOfLink(const VueDirectives& directives, const VueTag& tag) {
    const std::string method = AsciiLower(directives.Constant("method"));
    const VueDirective* address = directives.Attribute("href");
    if (tag.component.empty() || address == nullptr || !IsAmong(method, "post put patch delete"))
      return;
    const Span span = address->span;
    AppendNode(builder_, Syntax::kAttribute, span, "onClick", [&] {
      AppendHandler(builder_, span, {}, [&] {
        AppendCall(builder_, span, {"this", "$inertia", builder_.Keep(method)},
                   [&] { AppendVueValue(scope_, *address); });
      });
    });
  }

  void AppendComponentName(Span span, std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos)
      return name.empty() ? void() : AppendPath(builder_, span, {name});
    AppendNode(builder_, Syntax::kMember, span, name.substr(dot + 1),
               [&] { AppendComponentName(span, name.substr(0, dot)); });
  }

  /// `<slot :item="item">fallback</slot>` is `$props.children({item}) ?? <>fallback</>`.
  void AppendOutlet(const MarkupNode& node, const VueDirectives& directives) {
    const std::string_view prop = builder_.Keep(VueSlotProp(directives.Constant("name")));
    scope_.Take(prop);
    const auto is_passed = [](const VueDirective& directive) {
      return directive.name == "bind" && !directive.argument.empty() &&
             directive.argument != "name";
    };
    const auto append_passed = [&] {
      for (const VueDirective& passed : directives.all()) {
        if (!is_passed(passed)) continue;
        AppendNode(builder_, Syntax::kProperty, passed.span,
                   builder_.Keep(CamelCase(passed.argument)),
                   [&] { AppendVueValue(scope_, passed); });
      }
    };
    const auto append_given = [&] {
      if (std::ranges::none_of(directives.all(), is_passed))
        return AppendPath(builder_, node.head, {kVueProps, prop});
      AppendCall(builder_, node.head, {kVueProps, prop},
                 [&] { AppendNode(builder_, Syntax::kObject, node.head, {}, append_passed); });
    };
    if (node.children.empty()) return append_given();
    AppendNode(builder_, Syntax::kBinary, node.span, "??", [&] {
      append_given();
      AppendFragment(builder_, node.span, [&] { AppendNodes(PointersTo(node.children), false); });
    });
  }

  /// `v-slot`, or the attributes that came before it.
  static Filling FillingOf(const VueDirectives& directives) {
    Filling filling;
    const VueDirective* slot = directives.Find("slot");
    const VueDirective* scope = slot != nullptr ? slot : directives.Attribute("slot-scope");
    const std::string_view name = slot != nullptr ? slot->argument : directives.Constant("slot");
    if (!name.empty()) filling.slot = name;
    if (scope != nullptr) filling.parameters = scope->value;
    filling.is_declared = scope != nullptr || !name.empty();
    return filling;
  }

  void AppendFilling(const VueTag& tag, const Filling& filling, Span span, const VueNodes& nodes) {
    if (!filling.parameters) return AppendNodes(nodes, false);
    const bool repeats = IsVueRowSlot(tag.role, filling.slot, builder_.Slice(*filling.parameters));
    scope_.WithParameters(*filling.parameters, [&](const Part& parameters) {
      AppendNode(builder_, Syntax::kFunction, span, repeats ? "renderCell" : "", [&] {
        builder_.current().flags = NodeData::kArrow;
        parameters();
        AppendFragment(builder_, span, [&] { AppendNodes(nodes, false); });
      });
    });
  }

  /// Named slots become attributes, which come before the content.
  void AppendContent(const MarkupNode& node, const VueDirectives& directives, const VueTag& tag) {
    VueNodes content;
    const MarkupNode* scoped = nullptr;
    for (const MarkupNode& child : node.children) {
      const VueDirectives of_child(builder_, child);
      const Filling filling = FillingOf(of_child);
      const bool fills =
          filling.is_declared && !tag.component.empty() &&
          (builder_.Slice(child.head) == "template" || of_child.Find("slot") == nullptr);
      if (fills && filling.slot != "default") {
        AppendNode(builder_, Syntax::kAttribute, child.span,
                   builder_.Keep(VueSlotProp(filling.slot)), [&] {
                     AppendFragment(builder_, child.span,
                                    [&] { AppendFilling(tag, filling, child.span, {&child}); });
                   });
      } else if (fills && scoped == nullptr) {
        scoped = &child;
      } else {
        content.push_back(&child);
      }
    }
    compounds_.AppendLabel();
    if (scoped != nullptr)
      AppendFilling(tag, FillingOf(VueDirectives(builder_, *scoped)), scoped->span, {scoped});
    AppendFilling(tag, directives.Find("slot") != nullptr ? FillingOf(directives) : Filling(),
                  node.span, content);
    AppendTextDirective(directives);
  }

  void AppendTextDirective(const VueDirectives& directives) {
    for (const VueDirective& directive : directives.all()) {
      if (!directive.value) continue;
      if (directive.name == "text" || directive.name == "html") AppendVueValue(scope_, directive);
      if (directive.name == "t")
        AppendCall(builder_, directive.span, {"this", "$t"},
                   [&] { AppendVueValue(scope_, directive); });
    }
  }

  VueScope& scope_;
  TreeBuilder& builder_;
  VueCompounds compounds_;
};

}  // namespace

void AppendVueMarkup(VueScope& scope, Span span, bool inherits_attributes) {
  TreeBuilder& builder = scope.builder();
  const std::vector<MarkupNode> nodes =
      ParseMarkup(builder, span, FindInterpolations(builder, span), TagCase::kComponents);
  VueMarkupWriter(scope).AppendNodes(PointersTo(nodes), inherits_attributes);
}

}  // namespace toolsweep
