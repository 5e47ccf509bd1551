// TypeScript without markup. It may cast with `<T>value`, which the JSX grammar would take for an
// element.
#include <re2/re2.h>

#include "worker/syntax/language.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

void AppendTypeScript(TreeBuilder& builder, const SourceText& /*source*/) {
  AppendScript(builder, builder.whole(), Grammar::kTypeScript);
}

/// Without markup, only labelled menu items and elements that the script creates are actions.
bool TypeScriptMayBindAction(const SourceText& source) {
  static const RE2 kItem(
      R"(\b(?:onClick|onSelect|action|handler|callback|perform)\s*(?::\s*(?:async\b|\(|[a-z]\w*[,(\s])|\())",
      RE2::Latin1);
  static const RE2 kLabel(R"(\b(?:label|title|perform)\s*:)", RE2::Latin1);
  static const RE2 kCreated(R"(document\.createElement\(|\son(?:click|change|submit)=\\?["'])",
                            RE2::Latin1);
  if (source.path.ends_with(".d.ts")) return false;
  return RE2::PartialMatch(source.text, kCreated) ||
         (RE2::PartialMatch(source.text, kItem) && RE2::PartialMatch(source.text, kLabel));
}

}  // namespace

const Language& TypescriptLanguage() {
  static const Language kTypeScript{.suffixes = {".ts", ".mts", ".cts"},
                                    .is_cached = true,
                                    .append = AppendTypeScript,
                                    .may_bind_action = TypeScriptMayBindAction};
  return kTypeScript;
}

}  // namespace toolsweep
