// Renders a template as far as its source tells: with its layout, includes, macros and helpers,
// with every branch, and with one row for each loop.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/languages/pages/piece.h"

namespace toolsweep {

struct TemplateScope {
  const TemplateUse* use = nullptr;
  const TemplateScope* outer = nullptr;
  std::map<std::string, Datum, std::less<>> variables;
};

/// A directive that may make markup.
struct HelperCall {
  const Directive& directive;
  /// The whole construct, and its content if it has any.
  Span span;
  const std::vector<MarkupNode>* content;
  TemplateScope& scope;
  Pieces& out;

  const Term& term() const { return directive.term; }
  /// Appends an element that the call makes.
  Piece& Add(std::string_view tag) const;
};

/// The pieces point into the renderer.
class PageRenderer {
 public:
  /// `subject` is the file under analysis. `site` is null for a plain page.
  PageRenderer(TemplateSite* site, const PageTemplate& subject) : site_(site), subject_(subject) {}

  /// The page that shows the subject, followed by the parts of the subject that it does not show.
  Piece Render();

  TemplateSite* site() const { return site_; }
  const PageTemplate& page() const { return *page_; }
  /// The route that shows that page, or null.
  const ServerRoute* route() const { return route_; }

  // For helpers.

  Datum Evaluate(const Term& term, const TemplateScope& scope);
  /// Text with islands in it, such as an attribute's value.
  Datum EvaluateSpan(Span span, const TemplateScope& scope);
  /// The text for a key. A key that starts with a dot is relative to the template, as in Rails.
  Datum Translate(const Datum& key, const TemplateScope& scope);
  void RenderNodes(const std::vector<MarkupNode>& nodes, TemplateScope& scope, Pieces& out);
  TemplateScope& Inside(const TemplateScope& scope);
  /// The depth of the nearest use, from `use` outwards, whose template not several pages share.
  /// What a shared one takes from its surroundings differs from page to page.
  int DepthOfOwnUse(const TemplateUse& use, bool counts_layouts);
  /// The outermost scope of a use.
  TemplateScope& ScopeOf(const TemplateUse& use);

  struct FormState {
    bool is_open = false;
    /// The fields of form objects that the form shows already.
    std::set<std::string> shown;
    /// The labels that the template gives such fields.
    std::map<std::string, Datum> labels;
  };
  FormState& form() { return form_; }
  std::map<std::string, std::optional<FormClass>>& form_classes() { return form_classes_; }

 private:
  /// The offset that stands for a whole template among its parts.
  static constexpr std::uint32_t kWholeTemplate = 0;

  /// A macro or a block, with the scope in which it was defined.
  struct Definition {
    const Directive* directive = nullptr;
    const std::vector<MarkupNode>* content = nullptr;
    TemplateScope* scope = nullptr;
    Span span;
  };

  // page_renderer.cc
  const PageTemplate& Load(std::string_view path);
  TemplateScope& Use(const PageTemplate& source, const TemplateScope* caller, Span call,
                     std::uint32_t part);
  void RenderTemplate(TemplateScope& scope, Pieces& out);
  void RenderDirective(const MarkupNode& node, TemplateScope& scope, Pieces& out);
  void RenderLoop(const HelperCall& call);
  void RenderOutput(const HelperCall& call);
  void Assign(const Directive& directive, TemplateScope& scope);
  void RenderDefinitions(TemplateScope& scope, Pieces& out);

  // page_parts.cc
  bool MayGoDeeper(const TemplateScope& scope) const;
  void CollectDefinitions(const std::vector<MarkupNode>& nodes, TemplateScope& scope,
                          Directive::Kind kind, std::vector<Definition>& found);
  void RenderBlock(const HelperCall& call);
  void RenderInclude(const HelperCall& call);
  bool RenderMacroCall(const HelperCall& call);
  void RenderMacro(const Definition& macro, TemplateScope& inner, Pieces& out);
  Definition FindMacro(const PageTemplate& source, std::string_view name);
  Datum Pass(Datum value, const TemplateScope& from, const TemplateScope& to, bool may_be_sole);
  void GiveSlot(const std::vector<MarkupNode>* content, TemplateScope& from, TemplateScope& to);

  // page_tags.cc
  void RenderElement(const MarkupNode& node, TemplateScope& scope, Pieces& out);
  bool RenderComponent(const MarkupNode& node, Piece& tag, TemplateScope& scope, Pieces& out);
  void ReadAttributes(const MarkupNode& node, const TemplateScope& scope, Piece& element);

  // page_values.cc
  Datum EvaluateCall(const Term& call, const TemplateScope& scope);
  Datum EvaluateAddress(const Term& call, const TemplateScope& scope);

  TemplateSite* site_;
  const PageTemplate& subject_;
  const PageTemplate* page_ = nullptr;
  const ServerRoute* route_ = nullptr;
  std::deque<TemplateUse> uses_;
  std::deque<TemplateScope> scopes_;
  /// The blocks of the pages that extend the layout being rendered, innermost page first.
  std::vector<Definition> blocks_;
  /// The subject's parts that have been rendered: kWholeTemplate, or the offset of a definition.
  std::set<std::uint32_t> rendered_parts_;
  std::set<std::pair<const PageTemplate*, std::uint32_t>> running_;
  FormState form_;
  std::map<std::string, std::optional<FormClass>> form_classes_;
  int depth_ = 0;
  int pieces_ = 0;
};

/// Concatenates values. An unknown one becomes ":name".
Datum JoinData(const std::vector<Datum>& parts);

/// Appends the element's attributes from a map of options, with `data: {a: 1}` as `data-a`.
void SetOptions(Piece& element, const Datum& options);

}  // namespace toolsweep
