// TypeScript that declares Angular components, whose templates may be written in it.
#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/syntax/language.h"
#include "worker/syntax/languages/angular/view.h"
#include "worker/syntax/languages/angular/workspace.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

const std::vector<const AngularDeclaration*>& DeclaredInAngularScript(const SourceText& source) {
  return AngularWorkspace::Of(source.project).DeclaredIn(source.path);
}

bool IsAngularScript(const SourceText& source) {
  return Contains(source.text, "@Component(") && !DeclaredInAngularScript(source).empty();
}

void AppendAngularScript(TreeBuilder& builder, const SourceText& source) {
  AppendScript(builder, builder.whole(), Grammar::kTypeScript);
  for (const AngularDeclaration* component : DeclaredInAngularScript(source)) {
    if (component->inline_template)
      AppendAngularView(builder, source, *component, *component->inline_template);
  }
}

bool AngularScriptMayBindAction(const SourceText& source) {
  static const RE2 kMenuItem(R"(\b(?:command|onClick|action|handler)\s*:\s*(?:async\b|\())",
                             RE2::Latin1);
  const auto binds = [&](const AngularDeclaration* component) {
    const std::optional<Span> markup = component->inline_template;
    return markup &&
           AngularTemplateMayBindAction(source.text.substr(markup->begin, markup->size()));
  };
  return std::ranges::any_of(DeclaredInAngularScript(source), binds) ||
         RE2::PartialMatch(source.text, kMenuItem);
}

}  // namespace

const Language& AngularScriptLanguage() {
  static const Language kAngularScript{.suffixes = {".ts"},
                                       .claims = IsAngularScript,
                                       .append = AppendAngularScript,
                                       .may_bind_action = AngularScriptMayBindAction,
                                       .keyed_attribute = AngularKeyedAttribute};
  return kAngularScript;
}

}  // namespace toolsweep
