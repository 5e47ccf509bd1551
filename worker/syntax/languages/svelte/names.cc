#include "worker/syntax/languages/svelte/names.h"

#include <re2/re2.h>

#include "worker/syntax/lowering.h"

namespace toolsweep {

std::string SvelteBindingEvent(std::string_view prop) {
  static const RE2 kEntered("value|checked|group|files|selected|pressed");
  static const RE2 kSelecting("(?i)search\\w*|query|filters?|sort\\w*|(?:current)?page");
  if (RE2::FullMatch(prop, kEntered)) return "onChange";
  return RE2::FullMatch(prop, kSelecting) ? EventAttributeName(prop) + "Change" : "";
}

std::string_view SveltePropName(TreeBuilder& builder, std::string_view name) {
  static const RE2 kEvent("on[a-z]\\w{2,}");
  static const RE2 kWord("(?:online|only|once|onboard|ongoing|one[A-Z]).*");
  if (!name.starts_with("on") || !RE2::FullMatch(name, kEvent) || RE2::FullMatch(name, kWord))
    return name;
  return builder.Keep(EventAttributeName(name.substr(2)));
}

}  // namespace toolsweep
