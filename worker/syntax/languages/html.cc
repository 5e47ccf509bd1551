// Plain pages.
#include <re2/re2.h>

#include "worker/syntax/languages/pages/page_tree.h"

namespace toolsweep {
namespace {

bool PageMayBindAction(const SourceText& source) {
  static const RE2 kSigns(
      R"((?i)<(?:form|button|input|select|script)\b|\s(?:on[a-z]+|hx-[a-z]+|@[a-z.]+)\s*=)",
      RE2::Latin1);
  return RE2::PartialMatch(source.text, kSigns);
}

}  // namespace

const Language& HtmlLanguage() {
  static const Language kHtml{.suffixes = {".html", ".htm"},
                              .holds = Language::Holds::kPage,
                              .append = AppendPage,
                              .may_bind_action = PageMayBindAction};
  return kHtml;
}

}  // namespace toolsweep
