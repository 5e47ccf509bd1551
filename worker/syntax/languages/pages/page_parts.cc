// The parts that a page is put together from: blocks, includes and macros.
#include <algorithm>

#include "support/text.h"
#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {
namespace {

/// Past this, other files are no longer rendered. Includes can multiply without end.
constexpr int kMaxPiecesOfPage = 60'000;
constexpr int kMaxUseDepth = 12;

}  // namespace

bool PageRenderer::MayGoDeeper(const TemplateScope& scope) const {
  return pieces_ <= kMaxPiecesOfPage && scope.use->depth <= kMaxUseDepth;
}

void PageRenderer::CollectDefinitions(const std::vector<MarkupNode>& nodes, TemplateScope& scope,
                                      Directive::Kind kind, std::vector<Definition>& found) {
  for (const MarkupNode& node : nodes) {
    if (node.kind == MarkupNode::Kind::kBlock) {
      const Directive& directive = scope.use->source->DirectiveAt(node.head.begin);
      if (directive.kind == kind)
        found.push_back({&directive, &node.children.front().children, &scope, node.span});
    }
    CollectDefinitions(node.children, scope, kind, found);
  }
}

/// Each of a page's blocks is rendered once: in the layout's place for it, or else where it stands.
void PageRenderer::RenderBlock(const HelperCall& call) {
  bool shows_own = true;
  // NOLINTNEXTLINE(modernize-loop-convert): rendering a block may add others.
  for (std::size_t at = 0; at < blocks_.size(); ++at) {
    const Definition block = blocks_[at];
    if (block.directive->name != call.directive.name) continue;
    const bool is_own = block.directive == &call.directive;
    blocks_[at].content = nullptr;
    if (block.content != nullptr && (shows_own || block.scope->use->is_subject)) {
      RenderNodes(*block.content, *block.scope, call.out);
    }
    const std::string_view source = block.scope->use->source->Slice(block.span);
    shows_own = shows_own && !is_own && (Contains(source, "super") || Contains(source, "parent"));
    if (is_own) return;
  }
  if (call.content != nullptr && (shows_own || call.scope.use->is_subject)) {
    RenderNodes(*call.content, call.scope, call.out);
  }
}

/// What a partial gets from the only place that includes it is as good as written in it.
Datum PageRenderer::Pass(Datum value, const TemplateScope& from, const TemplateScope& to,
                         bool may_be_sole) {
  if (!may_be_sole || site_->UsersOf(to.use->source->path).size() > 1) {
    value.passed_at = std::min(value.passed_at, from.use->depth);
  }
  return value;
}

int PageRenderer::DepthOfOwnUse(const TemplateUse& use, bool counts_layouts) {
  const TemplateUse* own = &use;
  for (; own->caller != nullptr; own = own->caller) {
    const std::size_t users = site_->UsersOf(own->source->path).size();
    const bool is_layout = users == 0 && own->source != own->caller->source;
    if (users <= 1 && !(is_layout && counts_layouts)) break;
  }
  return own->depth;
}

void PageRenderer::GiveSlot(const std::vector<MarkupNode>* content, TemplateScope& from,
                            TemplateScope& to) {
  if (content == nullptr || content->empty()) return;
  for (const char* name : {"slot", "caller", "yield", "content"}) {
    to.variables.try_emplace(
        name, Datum{.kind = Datum::Kind::kContent, .nodes = content, .scope = &from});
  }
}

PageRenderer::Definition PageRenderer::FindMacro(const PageTemplate& source,
                                                 std::string_view name) {
  const auto is_it = [&](const Directive& directive) {
    return directive.kind == Directive::Kind::kMacro && directive.name == name;
  };
  if (std::ranges::none_of(source.directives, is_it)) return {};
  const TemplateUse use{&source};
  TemplateScope scope{&use};
  std::vector<Definition> macros;
  CollectDefinitions(*source.nodes, scope, Directive::Kind::kMacro, macros);
  const auto found = std::ranges::find_if(
      macros, [&](const Definition& macro) { return is_it(*macro.directive); });
  return found == macros.end() ? Definition() : Definition{found->directive, found->content};
}

void PageRenderer::RenderMacro(const Definition& macro, TemplateScope& inner, Pieces& out) {
  const std::pair key(inner.use->source, macro.directive->island.span.end);
  if (!running_.insert(key).second) return;
  RenderNodes(*macro.content, inner, out);
  running_.erase(key);
}

bool PageRenderer::RenderMacroCall(const HelperCall& call) {
  const Term& term = call.term();
  if (!term.Is(Term::Kind::kCall) || &site_->dialect() != &JinjaDialect()) return false;
  const PageTemplate* source = call.scope.use->source;
  Definition macro = FindMacro(*source, term.text);
  for (const Directive& directive : call.scope.use->source->directives) {
    if (macro.directive != nullptr || directive.kind != Directive::Kind::kImport) continue;
    const std::string_view path =
        site_->Resolve(directive.term.literal(), call.scope.use->source->path);
    if (path.empty()) continue;
    source = &Load(path);
    macro = FindMacro(*source, term.text);
  }
  if (macro.directive == nullptr) return false;
  if (!MayGoDeeper(call.scope)) return true;
  TemplateScope& inner = Use(*source, &call.scope, call.span, macro.directive->island.span.end);
  std::size_t position = 0;
  for (const Term& parameter : macro.directive->arguments.arguments()) {
    const std::string& name = parameter.key.empty() ? parameter.text : parameter.key;
    const Term& given = term.Given(name, position++);
    inner.variables[name] = given ? Pass(Evaluate(given, call.scope), call.scope, inner, false)
                            : parameter.key.empty() ? TextDatum("")
                                                    : Evaluate(parameter, inner);
  }
  GiveSlot(call.content, call.scope, inner);
  RenderMacro(macro, inner, call.out);
  return true;
}

void PageRenderer::RenderInclude(const HelperCall& call) {
  const Directive& directive = call.directive;
  std::vector<std::string> names = TemplateNamesIn(directive.term);
  if (const Datum named = Evaluate(directive.term, call.scope);
      names.empty() && named.Is(Datum::Kind::kText)) {
    names = {named.text};
  }
  const std::size_t first = call.out.size();
  for (const std::string& name : names) {
    const std::string_view path = site_->Resolve(name, call.scope.use->source->path);
    if (path.empty() || !MayGoDeeper(call.scope)) continue;
    const Definition macro =
        &site_->dialect() == &GoDialect() ? FindMacro(Load(path), name) : Definition();
    TemplateScope& inner =
        Use(Load(path), &call.scope, call.span,
            macro.directive != nullptr ? macro.directive->island.span.end : kWholeTemplate);
    if (site_->dialect().shares_variables) inner.outer = &call.scope;
    for (const Term& argument : directive.arguments.arguments()) {
      if (!argument.key.empty())
        inner.variables[argument.key] =
            Pass(Evaluate(argument, call.scope), call.scope, inner, true);
    }
    Piece rows{Piece::Kind::kLoop, call.scope.use, call.span,
               directive.names.empty() ? "" : directive.names.front()};
    Pieces& out = directive.names.empty() ? call.out : rows.children;
    macro.directive != nullptr ? RenderMacro(macro, inner, out) : RenderTemplate(inner, out);
    if (!directive.names.empty()) call.out.push_back(std::move(rows));
  }
  if (call.content == nullptr) return;
  // What a wrapper does with its content is seldom plain to see, so the content follows it. If the
  // wrapper is a form, the content goes inside.
  Pieces* place = &call.out;
  for (Piece& piece : std::span(call.out).subspan(first)) {
    ForEachPiece(piece, [&](Piece& inner) {
      if (inner.IsTag("form") && place == &call.out) place = &inner.children;
    });
  }
  RenderNodes(*call.content, call.scope, *place);
}

}  // namespace toolsweep
