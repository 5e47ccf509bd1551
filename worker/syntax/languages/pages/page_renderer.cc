#include "worker/syntax/languages/pages/page_renderer.h"

#include <algorithm>
#include <utility>

#include "worker/syntax/languages/pages/form_objects.h"

namespace toolsweep {

Piece& HelperCall::Add(std::string_view tag) const {
  return out.emplace_back(Piece{.use = scope.use, .span = span, .name = std::string(tag)});
}

const PageTemplate& PageRenderer::Load(std::string_view path) {
  return path == subject_.path ? subject_ : site_->Parsed(path);
}

TemplateScope& PageRenderer::Inside(const TemplateScope& scope) {
  return scopes_.emplace_back(TemplateScope{scope.use, &scope});
}

TemplateScope& PageRenderer::ScopeOf(const TemplateUse& use) {
  return *std::ranges::find(scopes_, &use, &TemplateScope::use);
}

/// `part` is the offset after the directive that defines a macro, or kWholeTemplate.
TemplateScope& PageRenderer::Use(const PageTemplate& source, const TemplateScope* caller, Span call,
                                 std::uint32_t part) {
  TemplateUse& use =
      uses_.emplace_back(TemplateUse{&source, caller != nullptr ? caller->use : nullptr, call});
  use.depth = caller != nullptr ? caller->use->depth + 1 : 1;
  use.is_subject = &source == &subject_ && rendered_parts_.insert(part).second;
  return scopes_.emplace_back(TemplateScope{&use});
}

Piece PageRenderer::Render() {
  page_ = site_ != nullptr ? &Load(site_->PageAround(subject_.path)) : &subject_;
  route_ = site_ != nullptr ? site_->RouteOf(page_->path) : nullptr;
  Piece root{.kind = Piece::Kind::kGroup};
  TemplateScope& scope = Use(*page_, nullptr, {}, kWholeTemplate);
  root.use = scope.use;
  RenderTemplate(scope, root.children);
  // What a Go page defines, its layout shows.
  if (page_ != &subject_ && &site_->dialect() == &GoDialect())
    RenderDefinitions(scope, root.children);
  pieces_ = 0;
  TemplateScope& whole = Use(subject_, nullptr, {}, kWholeTemplate);
  if (whole.use->is_subject) RenderTemplate(whole, root.children);
  RenderDefinitions(whole, root.children);
  return root;
}

/// Those of the subject only if nothing has called them.
void PageRenderer::RenderDefinitions(TemplateScope& scope, Pieces& out) {
  const PageTemplate& source = *scope.use->source;
  std::vector<Definition> macros;
  CollectDefinitions(*source.nodes, scope, Directive::Kind::kMacro, macros);
  for (const Definition& macro : macros) {
    TemplateScope& inner = Use(source, nullptr, {}, macro.directive->island.span.end);
    if (&source == &subject_ && !inner.use->is_subject) continue;
    for (const Term& parameter : macro.directive->arguments.arguments()) {
      const std::string& name = parameter.key.empty() ? parameter.text : parameter.key;
      inner.variables[name] = {.text = name, .passed_at = 0};
    }
    RenderMacro(macro, inner, out);
  }
}

void PageRenderer::RenderTemplate(TemplateScope& scope, Pieces& out) {
  const PageTemplate& source = *scope.use->source;
  if (!running_.emplace(&source, kWholeTemplate).second) return;
  const auto extends =
      std::ranges::find(source.directives, Directive::Kind::kExtends, &Directive::kind);
  const std::vector<std::string> names = extends != source.directives.end()
                                             ? TemplateNamesIn(extends->term)
                                             : std::vector<std::string>();
  const std::string_view layout = names.empty() ? "" : site_->Resolve(names.back(), source.path);
  if (layout.empty()) {
    RenderNodes(*source.nodes, scope, out);
  } else {
    const std::size_t first = blocks_.size();
    CollectDefinitions(*source.nodes, scope, Directive::Kind::kBlock, blocks_);
    for (const MarkupNode& node : *source.nodes) {
      if (node.kind == MarkupNode::Kind::kStatement)
        Assign(source.DirectiveAt(node.head.begin), scope);
    }
    TemplateScope& outer = Use(Load(layout), &scope, extends->island.span, kWholeTemplate);
    outer.outer = &scope;
    RenderTemplate(outer, out);
    // What the layout has no place for, and what Blade shows although it is in no section.
    RenderNodes(*source.nodes, scope, out);
    blocks_.resize(first);
  }
  running_.erase({&source, kWholeTemplate});
}

void PageRenderer::RenderNodes(const std::vector<MarkupNode>& nodes, TemplateScope& scope,
                               Pieces& out) {
  const NestingLevel level(depth_);
  for (const MarkupNode& node : nodes) {
    ++pieces_;
    if (node.kind == MarkupNode::Kind::kElement) {
      RenderElement(node, scope, out);
    } else if (node.kind == MarkupNode::Kind::kText) {
      out.push_back({Piece::Kind::kValue, scope.use, node.span, "",
                     TextDatum(scope.use->source->Slice(node.span))});
    } else {
      RenderDirective(node, scope, out);
    }
  }
}

/// Blade's `@props` gives only what the caller has not.
void PageRenderer::Assign(const Directive& directive, TemplateScope& scope) {
  if (directive.kind != Directive::Kind::kSet) return;
  const bool declares_props = !directive.name.empty();
  for (const Term& argument : directive.arguments.arguments()) {
    if (declares_props) {
      std::erase_if(scope.variables["attributes"].entries, [&](const Datum& entry) {
        return entry.key == (argument.key.empty() ? argument.text : argument.key);
      });
    }
    if (argument.key.empty() || (declares_props && scope.variables.contains(argument.key)))
      continue;
    Datum value = Evaluate(argument, scope);
    scope.variables[argument.key] = std::move(value);
  }
}

void PageRenderer::RenderDirective(const MarkupNode& node, TemplateScope& scope, Pieces& out) {
  using enum Directive::Kind;
  const Directive& directive = scope.use->source->DirectiveAt(node.head.begin);
  const bool has_content = node.kind == MarkupNode::Kind::kBlock;
  const HelperCall call{directive, node.span,
                        has_content ? &node.children.front().children : nullptr, scope, out};
  if (directive.kind == kOutput) return RenderOutput(call);
  if (directive.kind == kInclude) return RenderInclude(call);
  if (directive.kind == kBlock) return RenderBlock(call);
  TemplateScope& inner = has_content && directive.kind == kSet ? Inside(scope) : scope;
  Assign(directive, inner);
  if (!has_content || directive.kind == kMacro) return;
  if (directive.kind == kLoop) RenderLoop(call);
  if (directive.kind != kChoice) {
    for (const MarkupNode& branch :
         std::span(node.children).subspan(directive.kind == kLoop ? 1 : 0)) {
      RenderNodes(branch.children, inner, out);
    }
    return;
  }
  Piece choice{Piece::Kind::kChoice, scope.use, node.span};
  for (const MarkupNode& branch : node.children) {
    Piece& group = choice.children.emplace_back(Piece{Piece::Kind::kGroup, scope.use, branch.span});
    RenderNodes(branch.children, scope, group.children);
  }
  out.push_back(std::move(choice));
}

void PageRenderer::RenderLoop(const HelperCall& call) {
  const Datum list = Evaluate(call.term(), call.scope);
  if (RenderLoopOverForm(*this, call, list)) return;
  // The fields and errors of a form are no list of data.
  if (NamesFormObject(list.text)) return RenderNodes(*call.content, call.scope, call.out);
  TemplateScope& inner = Inside(call.scope);
  for (const std::string& name : call.directive.names) inner.variables[name] = {.text = name};
  // Ruby has the item before its index, and the others have it after its key.
  const std::vector<std::string>& names = call.directive.names;
  const bool has_item_first = &site_->dialect() == &ErbDialect();
  Piece loop{Piece::Kind::kLoop, call.scope.use, call.span,
             names.empty()    ? "item"
             : has_item_first ? names.front()
                              : names.back(),
             list};
  RenderNodes(*call.content, inner, loop.children);
  call.out.push_back(std::move(loop));
}

void PageRenderer::RenderOutput(const HelperCall& call) {
  if (RenderMacroCall(call)) return;
  const auto helper = site_->dialect().render_helper;
  if (helper != nullptr && helper(*this, call)) return;
  if (call.content != nullptr) return RenderNodes(*call.content, call.scope, call.out);
  Datum value = Evaluate(call.term(), call.scope);
  if (!value.Is(Datum::Kind::kContent)) {
    call.out.push_back({Piece::Kind::kValue, call.scope.use, call.span, "", std::move(value)});
  } else if (running_.emplace(value.scope->use->source, value.nodes->front().span.begin + 1)
                 .second) {
    RenderNodes(*value.nodes, *value.scope, call.out);
    running_.erase({value.scope->use->source, value.nodes->front().span.begin + 1});
  }
}

}  // namespace toolsweep
