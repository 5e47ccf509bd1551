// Svelte 3, 4 and 5: https://svelte.dev/docs/svelte/svelte-files
#include <re2/re2.h>

#include "worker/syntax/language.h"
#include "worker/syntax/languages/svelte/component.h"

namespace toolsweep {
namespace {

/// An event, a binding, a form, a button, a list or a menu-item object.
bool SvelteMayBindAction(const SourceText& source) {
  static const RE2 kSigns(
      R"(\s(?:on|bind):\w|\b(?:on|handle)\w+\s*=\s*["']?\{|\{on[A-Za-z]+\}|\{#each\b)"
      R"(|<(?:[Ff]orm|button|input|select|textarea)\b)"
      R"(|\b(?:onClick|onclick|onSelect|action|handler)\s*[:(,])",
      RE2::Latin1);
  return RE2::PartialMatch(source.text, kSigns);
}

}  // namespace

const Language& SvelteLanguage() {
  static const Language kSvelte{.suffixes = {".svelte"},
                                .holds = Language::Holds::kComponents,
                                .is_cached = true,
                                .append = AppendSvelteComponent,
                                .may_bind_action = SvelteMayBindAction,
                                .keyed_attribute = BracedAttribute};
  return kSvelte;
}

}  // namespace toolsweep
