#include "worker/syntax/languages/vue/names.h"

#include <cctype>

#include "support/text.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {

std::string CamelCase(std::string_view name) {
  std::string camel = Contains(name, "-") ? ComponentName(name) : std::string(name);
  if (!camel.empty())
    camel[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(camel[0])));
  return camel;
}

std::string VueEventProp(std::string_view event) {
  const std::string prop = EventAttributeName(event);
  return IsAmong(prop, "onInput onUpdateModelValue onUpdateValue onUpdateChecked") ? "onChange"
                                                                                   : prop;
}

std::string VueSlotProp(std::string_view slot) {
  if (slot.empty() || slot == "default") return "children";
  // These would be taken for a handler or a value.
  const bool is_taken = IsAmong(slot, "action handler value key name type id ref open options");
  return is_taken ? "slot" + ComponentName(slot) : CamelCase(slot);
}

bool IsNativeTag(std::string_view tag) {
  return IsAmong(
      tag,
      "div span a button input p li ul label form option select textarea i img td th tr h1 h2 h3 "
      "h4 h5 h6 abbr address area article aside audio b base bdi bdo blockquote body br canvas "
      "caption center cite code col colgroup data datalist dd del details dfn dialog dl dt em "
      "embed fieldset figcaption figure font footer head header hgroup hr html iframe ins kbd "
      "legend link main map mark menu meta meter nav noscript object ol optgroup output picture "
      "pre progress q rp rt ruby s samp script search section small source strong style sub "
      "summary sup table tbody tfoot thead time title track u var video wbr svg path g circle "
      "ellipse line polygon polyline rect text tspan defs use symbol mask pattern stop image "
      "filter marker animate clipPath foreignObject linearGradient radialGradient");
}

}  // namespace toolsweep
