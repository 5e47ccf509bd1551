// The templates of Django, Jinja, Twig, Nunjucks, Rails, Laravel and Go.
#include <re2/re2.h>

#include "worker/syntax/languages/pages/page_tree.h"
#include "worker/syntax/languages/pages/template_site.h"

namespace toolsweep {
namespace {

bool IsServerTemplateOfSite(const SourceText& source) {
  return TemplateSite::Of(source.project, source.path) != nullptr;
}

/// Helpers, macros and components make controls too.
bool TemplateMayBindAction(const SourceText& source) {
  static const RE2 kSigns(
      R"((?i)form|button|input|select|script|href|link_to|render|include|template|import|extends)"
      R"(|<x-|\s(?:on[a-z]+|hx-[a-z]+|@[a-z.]+|wire:[a-z.]+|data-action)\s*=)",
      RE2::Latin1);
  return RE2::PartialMatch(source.text, kSigns);
}

}  // namespace

const Language& ServerTemplateLanguage() {
  static const Language kServerTemplate{
      .suffixes = {".html", ".htm", ".jinja", ".jinja2", ".j2", ".djhtml", ".twig", ".njk",
                   ".nunjucks", ".erb", ".blade.php", ".gohtml", ".tmpl", ".tpl", ".gotmpl"},
      .holds = Language::Holds::kPage,
      .claims = IsServerTemplateOfSite,
      .append = AppendPage,
      .may_bind_action = TemplateMayBindAction};
  return kServerTemplate;
}

}  // namespace toolsweep
