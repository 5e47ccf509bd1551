// The HTML file that an Angular component names as its `templateUrl`.
#include "worker/syntax/language.h"
#include "worker/syntax/languages/angular/view.h"
#include "worker/syntax/languages/angular/workspace.h"

namespace toolsweep {
namespace {

const AngularDeclaration* OwnerOfAngularTemplate(const SourceText& source) {
  return AngularWorkspace::Of(source.project).OwnerOfTemplate(source.path);
}

void AppendAngularTemplate(TreeBuilder& builder, const SourceText& source) {
  AppendAngularView(builder, source, *OwnerOfAngularTemplate(source), builder.whole());
}

}  // namespace

const Language& AngularTemplateLanguage() {
  static const Language kAngularTemplate{
      .suffixes = {".html", ".htm"},
      .holds = Language::Holds::kComponents,
      .claims = [](const SourceText& source) { return OwnerOfAngularTemplate(source) != nullptr; },
      .append = AppendAngularTemplate,
      .may_bind_action =
          [](const SourceText& source) { return AngularTemplateMayBindAction(source.text); },
      .keyed_attribute = AngularKeyedAttribute};
  return kAngularTemplate;
}

}  // namespace toolsweep
