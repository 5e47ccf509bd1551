#include "worker/inventory/tools/declarative.h"

#include <algorithm>
#include <array>
#include <set>

#include "support/text.h"
#include "worker/inventory/mentions.h"
#include "worker/inventory/tools/marker_site.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// A router that listens to the forms of a whole app, or a JSX whose types refuse the attributes.
struct FormInterceptor {
  std::string_view suffix;
  /// It is at work if the app mentions this.
  std::string_view sign;
  bool takes_writes = true;
};

constexpr std::array<FormInterceptor, 6> kFormInterceptors = {{{".svelte", "", false},
                                                               {".astro", "ClientRouter"},
                                                               {".astro", "ViewTransitions"},
                                                               {".html", "@angular/forms"},
                                                               {".tsx", "solid-js"},
                                                               {".tsx", "preact"}}};

bool IsInterceptedByRouter(Context& context, const Action& action) {
  const SourceFile& file = action.binding.node.file();
  return !file.is_html() &&
         std::ranges::any_of(kFormInterceptors, [&](const FormInterceptor& router) {
           return file.path().ends_with(router.suffix) &&
                  (router.takes_writes || action.mutation == Mutation::kNone) &&
                  (router.sign.empty() ||
                   !FilesMentioning(context.project(), file.path(), router.sign).empty());
         });
}

/// A spread without a source is how attributes fall through from a component's call sites.
bool MayBringListener(Context& context, Node spread) {
  return !spread.source().empty() ||
         std::ranges::any_of(context.CallSitesOf(ComponentAround(spread)).elements,
                             [](Node site) { return bool(AttributeOf(site, "onSubmit")); });
}

/// Any other attribute may be a directive that hands the form to a script.
bool HasOnlyPlainAttributes(Context& context, Node form) {
  static const NameSet kPlain =
      "method action id name class className style role aria-* autocomplete autoComplete "
      "novalidate noValidate accept-charset acceptCharset enctype encType data-testid data-turbo "
      "data-mcp-* tool* <handler>";
  for (Node attribute : form.children()) {
    if ((attribute.Is(Syntax::kSpread) && MayBringListener(context, attribute)) ||
        (attribute.Is(Syntax::kAttribute) && !kPlain.Has(attribute.text())))
      return false;
  }
  // A second `toolname` would be ignored.
  const std::string_view tag = form.source().substr(0, form.source().find('>'));
  return (!AttributeOf(form, "toolname") || Contains(tag, kMarkerPrefix)) && !Contains(tag, "use:");
}

/// The browser names each parameter as its control is named, and leaves out files, controls that
/// share a name with a hidden one, and whatever a component renders for itself.
bool IsDescribedByBrowser(const Action& action) {
  std::set<std::string_view> hidden;
  for (Node node : action.binding.node.subtree()) {
    if (!node.Is(Syntax::kElement) || node.text().empty()) continue;
    if (!IsHost(node) || Contains(node.text(), "-")) return false;
    if (note::Of(node, "type") == "hidden") hidden.insert(note::Of(node, "name"));
    for (Node attribute : node.children()) {
      if (attribute.Is(Syntax::kAttribute) &&
          (attribute.text().starts_with("on") || attribute.text().starts_with("input-")))
        return false;
    }
  }
  return !action.fields.empty() && std::ranges::all_of(action.fields, [&](const Field& field) {
    return field.name == field.param && field.type != Field::Type::kFile &&
           !hidden.contains(field.name) && !AttributeOf(field.input.element, "multiple") &&
           !note::Has(field.input.element, note::kSelector);
  });
}

bool IsNativeForm(Context& context, const Action& action, const Json& drive) {
  const Node form = action.binding.node;
  const std::vector<Effect>& effects = action.trace.effects;
  const bool is_only_sent = effects.size() == 1 && effects.front().trail == std::vector{form} &&
                            !effects.front().method.empty();
  // The browser offers a form even while it is hidden, and only the first of several with one name.
  const bool is_at_rest =
      drive.is_object() && Member(drive, "open").empty() && !IsTrue(drive, "row");
  // It gives the focus to the first button, and submits with that one.
  const bool has_one_way = action.submit_buttons.size() == 1 ||
                           (action.submit_buttons.empty() && action.mutation == Mutation::kNone);
  return form.text() == "form" && action.binding.handlers.empty() && is_only_sent && is_at_rest &&
         has_one_way && HasOnlyPlainAttributes(context, form) && IsDescribedByBrowser(action) &&
         !IsInterceptedByRouter(context, action);
}

}  // namespace

void DeclareIfNative(Context& context, const Action& action, Json& tool) {
  if (action.binding.kind != Binding::Kind::kElement ||
      !IsNativeForm(context, action, tool["drive"]))
    return;
  tool["kind"] = "declarative";
  // The browser coerces types, and leaves missing values to the person who submits.
  tool["examples"]["invalid"] = tool["examples"]["valid"];
  tool["examples"]["invalid"]["unexpected"] = true;
  tool["expect"]["result"] = nullptr;
  tool["expect"]["navigation"] = "*";
}

}  // namespace toolsweep
