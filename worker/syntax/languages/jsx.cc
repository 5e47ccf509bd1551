// JavaScript, JSX and TSX.
#include <re2/re2.h>

#include "worker/syntax/language.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

void AppendJsx(TreeBuilder& builder, const SourceText& /*source*/) {
  AppendScript(builder, builder.whole(), Grammar::kTsx);
}

/// A handler attribute, a form, a menu-item object, or a listener that a script adds.
bool JsxMayBindAction(const SourceText& source) {
  static const RE2 kSigns(
      R"(\b(?:(?:on|handle)[A-Z]\w*|action|formAction)\s*=\s*\{)"
      R"(|<(?:\w+\.)?[Ff]orm\b)"
      R"(|\b(?:onClick|onSelect|action|handler|callback|perform|handle[A-Z]\w*)\s*[:(,])"
      R"(|createElement\(|<button\b|\son(?:click|change|submit)=\\?["'])",
      RE2::Latin1);
  // Rows, a table that is handed them, or several members of a record between tags.
  static const RE2 kData(R"(\.map\([^;]*\skey=\{|<\w*(?:Table|Grid|List)\s)"
                         R"(|(?s:>\s*\{[\w(]+\??\.\w.*){3})",
                         RE2::Latin1);
  return RE2::PartialMatch(source.text, kSigns) || RE2::PartialMatch(source.text, kData);
}

}  // namespace

const Language& JsxLanguage() {
  static const Language kJsx{.suffixes = {".tsx", ".jsx", ".js", ".mjs"},
                             .holds = Language::Holds::kComponents,
                             .is_cached = true,
                             .append = AppendJsx,
                             .may_bind_action = JsxMayBindAction,
                             .keyed_attribute = BracedAttribute};
  return kJsx;
}

}  // namespace toolsweep
