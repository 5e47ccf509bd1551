#include "worker/syntax/languages/angular/structure.h"

#include <re2/re2.h>

#include "support/text.h"
#include "worker/syntax/languages/angular/islands.h"
#include "worker/syntax/languages/angular/widgets.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// Templates that a table or list renders once for each of its rows.
bool RendersAngularRows(const TreeBuilder& builder, const MarkupNode& element) {
  static const RE2 kRows(R"((?:mat|cdk)(?:Cell|Row|TreeNode)Def|ngx-datatable-cell-template|ngFor|)"
                         R"(kendoGridCellTemplate|#body|#item)");
  for (const MarkupAttribute& attribute : element.attributes) {
    if (RE2::FullMatch(BareAttributeName(builder.Slice(attribute.name)), kRows)) return true;
  }
  return IsAmong(AngularAttributeText(builder, element, "pTemplate"),
                 "body item listItem gridItem");
}

/// "orders" for `*transloco="let t; prefix: 'orders'"`.
std::string_view TranslocoPrefixIn(std::string_view microsyntax) {
  static const RE2 kPrefix(R"(\b(?:read|prefix)\s*:?\s*['"]([\w.-]+)['"])", RE2::Latin1);
  re2::StringPiece prefix;
  RE2::PartialMatch(microsyntax, kPrefix, &prefix);
  return prefix;
}

}  // namespace

void AngularStructure::Content(std::span<const MarkupNode> nodes) {
  static const RE2 kLet(R"((?s)@let\s+([\w$]+)\s*=(.*);)", RE2::Latin1);
  for (; !nodes.empty(); nodes = nodes.subspan(1)) {
    const MarkupNode& node = nodes.front();
    re2::StringPiece name;
    re2::StringPiece value;
    if (node.kind == MarkupNode::Kind::kElement) Element(node);
    if (node.kind == MarkupNode::Kind::kText) builder_.Text(node.span);
    if (node.kind == MarkupNode::Kind::kValue) code_.Interpolation(node.span);
    if (node.kind == MarkupNode::Kind::kBlock) Block(node);
    if (node.kind == MarkupNode::Kind::kStatement &&
        RE2::FullMatch(builder_.Slice(node.span), kLet, &name, &value)) {
      const Span rest{node.span.begin, nodes.back().span.end};
      return code_.Alias(
          rest, name, [&] { code_.Expression(builder_.SpanOf(value)); },
          [&] { AppendFragment(builder_, rest, [&] { Content(nodes.subspan(1)); }); });
    }
  }
}

void AngularStructure::Element(const MarkupNode& element) {
  if (element.head.size() == 0) return Content(element.children);
  const std::optional<Span> outer = switched_;
  if (const MarkupAttribute* subject = FindAngularAttribute(builder_, element, "ngSwitch"))
    switched_ = subject->value;
  const auto directive = std::ranges::find_if(element.attributes, [&](const auto& attribute) {
    return builder_.Slice(attribute.name).starts_with('*');
  });
  if (directive != element.attributes.end()) {
    Directive(element, *directive);
  } else if (builder_.Slice(element.head) == "ng-template") {
    Template(element);
  } else {
    element_(element, {});
  }
  switched_ = outer;
}

void AngularStructure::Directive(const MarkupNode& element, const MarkupAttribute& directive) {
  static const RE2 kChecksRole("(?i)role|authorit");
  static const RE2 kChecksSession("(?i)authenticated|authed|loggedin|signedin");
  const std::string_view name = BareAttributeName(builder_.Slice(directive.name));
  const AngularMicrosyntax syntax =
      directive.value ? ReadAngularMicrosyntax(builder_, *directive.value) : AngularMicrosyntax();
  const auto append_element = [&] { element_(element, KeyOf(syntax)); };
  const Span span = element.span;
  if (syntax.list || RendersAngularRows(builder_, element)) {
    const auto append_list = [&] {
      syntax.list ? code_.Expression(*syntax.list) : AppendPath(builder_, span, {"$ng", "rows"});
    };
    return code_.Loop(span, append_list, syntax.variables, append_element);
  }
  if (name == "transloco" && !syntax.variables.empty()) {
    return code_.WithKeyPrefix(syntax.variables.front(),
                               TranslocoPrefixIn(builder_.Slice(*directive.value)),
                               [&] { code_.Arrow(span, syntax.variables, append_element); });
  }
  if (name == "ngSwitchCase") return Case(span, syntax.subject, append_element);
  if (!syntax.subject || name == "ngTemplateOutlet" || name == "ngComponentOutlet") {
    return syntax.variables.empty() ? append_element()
                                    : code_.Arrow(span, syntax.variables, append_element);
  }
  AppendNode(builder_, Syntax::kConditional, span, {}, [&] {
    if (name == "ngIf") {
      code_.Expression(*syntax.subject);
    } else if (RE2::PartialMatch(name, kChecksSession) &&
               Trim(builder_.Slice(*syntax.subject)) == "true") {
      AppendPath(builder_, span, {"this", "isAuthenticated"});
    } else {
      const std::string_view test = RE2::PartialMatch(name, kChecksRole) ? "hasRole" : name;
      AppendCall(builder_, span, {"$ng", test}, [&] { code_.Expression(*syntax.subject); });
    }
    Guarded(span, syntax, append_element);
  });
}

void AngularStructure::Guarded(Span span, const AngularMicrosyntax& syntax, const Part& body) {
  const std::string_view alias = syntax.variables.empty() ? syntax.alias : syntax.variables.front();
  if (alias.empty() || !syntax.subject) return body();
  code_.Alias(
      span, alias, [&] { code_.Expression(*syntax.subject); }, body);
}

/// `<ng-template let-row>` is a function of what it is rendered with.
void AngularStructure::Template(const MarkupNode& element) {
  std::vector<std::string_view> names;
  for (const MarkupAttribute& attribute : element.attributes) {
    const std::string_view name = builder_.Slice(attribute.name);
    if (name.starts_with("let-"))
      names.insert(attribute.value ? names.end() : names.begin(), name.substr(name.find('-') + 1));
  }
  const auto append_element = [&] { element_(element, {}); };
  if (names.empty()) return append_element();
  if (!RendersAngularRows(builder_, element))
    return code_.Arrow(element.span, names, append_element);
  code_.Loop(
      element.span,
      [&] {
        AppendPath(builder_, element.head, {"$ng", "rows"});
      },
      names, append_element);
}

/// Only a member of the row can be written into an attribute: the row itself is an object.
Part AngularStructure::KeyOf(const AngularMicrosyntax& syntax) {
  static const RE2 kMember(R"([\w$]+\.[\w$]+)");
  if (!syntax.track || !RE2::FullMatch(builder_.Slice(*syntax.track), kMember)) return {};
  return [this, track = *syntax.track] {
    AppendNode(builder_, Syntax::kAttribute, track, "key", [&] { code_.Expression(track); });
  };
}

std::optional<Span> AngularStructure::ParametersOf(const MarkupNode& branch) const {
  const std::string_view head = builder_.Slice(branch.head);
  const std::size_t open = head.find('(');
  if (open == std::string_view::npos) return std::nullopt;
  return builder_.SpanOf(
      head.substr(open + 1, FindInAngularExpression(head, open + 1, "") - open - 1));
}

void AngularStructure::Branch(const MarkupNode& branch) {
  AppendFragment(builder_, branch.span, [&] { Content(branch.children); });
}

void AngularStructure::Block(const MarkupNode& block) {
  const std::string_view head = builder_.Slice(block.head);
  const MarkupNode& first = block.children.front();
  if (head.starts_with("@if")) return If(block.children);
  if (head.starts_with("@for")) return For(block);
  if (head.starts_with("@case"))
    return Case(block.span, ParametersOf(first), [&] { Branch(first); });
  const std::optional<Span> outer = switched_;
  if (head.starts_with("@switch")) switched_ = ParametersOf(first);
  for (const MarkupNode& branch : block.children) Branch(branch);
  switched_ = outer;
}

void AngularStructure::If(std::span<const MarkupNode> branches) {
  const MarkupNode& branch = branches.front();
  const std::optional<Span> parameters = ParametersOf(branch);
  const AngularMicrosyntax syntax =
      parameters ? ReadAngularMicrosyntax(builder_, *parameters) : AngularMicrosyntax();
  if (!syntax.subject) return Branch(branch);
  AppendNode(builder_, Syntax::kConditional, {branch.span.begin, branches.back().span.end}, {},
             [&] {
               code_.Expression(*syntax.subject);
               Guarded(branch.span, syntax, [&] { Branch(branch); });
               if (branches.size() > 1) If(branches.subspan(1));
             });
}

void AngularStructure::For(const MarkupNode& block) {
  const MarkupNode& row = block.children.front();
  const std::optional<Span> parameters = ParametersOf(row);
  const AngularMicrosyntax syntax =
      parameters ? ReadAngularMicrosyntax(builder_, *parameters) : AngularMicrosyntax();
  const auto append_list = [&] {
    code_.Expression(syntax.list.value_or(Span{row.span.begin, row.span.begin}));
  };
  code_.Loop(row.span, append_list, syntax.variables, [&] {
    AppendFragment(builder_, row.span, [&] {
      if (const Part key = KeyOf(syntax)) key();
      Content(row.children);
    });
  });
  for (const MarkupNode& empty : std::span(block.children).subspan(1)) Branch(empty);
}

void AngularStructure::Case(Span span, std::optional<Span> label, const Part& body) {
  if (!switched_ || !label) return body();
  AppendNode(builder_, Syntax::kConditional, span, {}, [&] {
    AppendNode(builder_, Syntax::kBinary, *label, "===", [&] {
      code_.Expression(*switched_);
      code_.Expression(*label);
    });
    body();
  });
}

}  // namespace toolsweep
