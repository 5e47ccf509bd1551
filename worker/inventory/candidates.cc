#include "worker/inventory/candidates.h"

#include <re2/re2.h>

#include "worker/syntax/source_file.h"

namespace toolsweep {

bool MayBindAction(std::string_view path, std::string_view bytes) {
  static const RE2 kPage(R"((?i)<(?:form|button|input|select|script)\b|\son[a-z]+\s*=)",
                         RE2::Latin1);
  // A handler attribute, a form, a menu-item object, or a listener that a script adds.
  static const RE2 kMarkup(R"(\b(?:(?:on|handle)[A-Z]\w*|action|formAction)\s*=\s*\{)"
                           R"(|<(?:\w+\.)?[Ff]orm\b)"
                           R"(|\b(?:onClick|onSelect|action|handler|handle[A-Z]\w*)\s*[:(,])"
                           R"(|createElement\(|<button\b|\son(?:click|change|submit)=\\?["'])",
                           RE2::Latin1);
  // Without markup, only labelled menu items and elements that the script creates are actions.
  static const RE2 kItem(
      R"(\b(?:onClick|onSelect|action|handler)\s*(?::\s*(?:async\b|\(|[a-z]\w*[,(\s])|\())",
      RE2::Latin1);
  static const RE2 kLabel(R"(\b(?:label|title)\s*:)", RE2::Latin1);
  static const RE2 kCreated(R"(document\.createElement\(|\son(?:click|change|submit)=\\?["'])",
                            RE2::Latin1);

  const re2::StringPiece text(bytes.data(), bytes.size());
  if (path.ends_with(".html") || path.ends_with(".htm")) return RE2::PartialMatch(text, kPage);
  if (MayHoldMarkup(path)) {
    return RE2::PartialMatch(text, kMarkup);
  }
  if (!path.ends_with(".ts") || path.ends_with(".d.ts")) return false;
  return RE2::PartialMatch(text, kCreated) ||
         (RE2::PartialMatch(text, kItem) && RE2::PartialMatch(text, kLabel));
}

}  // namespace toolsweep
