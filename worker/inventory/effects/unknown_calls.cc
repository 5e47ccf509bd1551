#include "worker/inventory/effects/unknown_calls.h"

#include "support/text.h"
#include "worker/inventory/words.h"
#include "worker/syntax/cells.h"
#include "worker/syntax/source_file.h"

namespace toolsweep {
namespace {

constexpr int kMaxNamedLinks = 5;

/// "sdk.orders.cancel": the callee without arguments or casts.
std::string Spell(Node callee) {
  std::string spelled;
  for (int links = 0; callee && links < kMaxNamedLinks; callee = callee.first()) {
    if (!callee.Is(Syntax::kMember) && !callee.Is(Syntax::kIdentifier)) continue;
    if (callee.text() == "current" || callee != Unboxed(callee)) continue;
    spelled.insert(0, std::string(callee.text()) + (links++ > 0 ? "." : ""));
  }
  return spelled;
}

/// Waiting for a call is the best sign that it leaves the page.
bool IsAwaited(Node call) {
  if (!call.Is(Syntax::kCall)) return false;
  const std::string_view next = call.parent().Is(Syntax::kMember) ? call.parent().text() : "";
  if (IsPromiseMethod(next) || next == "subscribe" || next == "pipe") return true;
  return Trim(call.file().text().substr(0, call.begin())).ends_with("await");
}

/// `entry = maps.get(key) ?? new Map()`: what a variable falls back on tells what it holds.
bool HoldsCollection(Node variable) {
  const auto makes_one = [](Node value) {
    static const NameSet kCollections = "Map Set SvelteMap SvelteSet useMap useSet";
    if (value.Is(Syntax::kBinary)) value = value.last();
    return (value.Is(Syntax::kNew) || value.Is(Syntax::kCall)) &&
           kCollections.Has(value.first().text());
  };
  const SourceFile& file = variable.file();
  const Declaration* declared = file.Lookup(variable.text(), variable);
  if (declared == nullptr) return false;
  for (Node assignment : file.AssignmentsTo(declared->name)) {
    if (assignment.first().Is(Syntax::kIdentifier) && makes_one(assignment.child(1)) &&
        file.Lookup(declared->name, assignment) == declared)
      return true;
  }
  return makes_one(declared->node.next());
}

/// Collections, drawing contexts and telemetry, on which even `delete` or `save` writes nothing.
bool IsHarmlessReceiver(Node receiver, std::string_view method) {
  // A ref also holds forms, buttons and the handles of components.
  static const NameSet kActing = "submit* requestSubmit save* send* publish* upload* mutate* click";
  static const NameSet kRefs = "current *Ref *Element";
  if (kRefs.Has(receiver.text()) && kActing.Has(method)) return false;
  static const NameSet kNames =
      "classList style dataset headers formData *Params params *Set *Map *Ids *Ref *Element "
      "current *Keys ids selection *Selection toast tr prev ctx anim animation analytics posthog";
  return kNames.Has(receiver.text()) ||
         (receiver.Is(Syntax::kIdentifier) && HoldsCollection(receiver));
}

}  // namespace

bool IsStandardMethod(std::string_view name) {
  static const NameSet kMethods =
      // Strings, numbers and dates.
      "at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf localeCompare "
      "match matchAll normalize padEnd padStart repeat replace replaceAll slice split startsWith "
      "substr substring test trim* toString toLowerCase toUpperCase toLocale* toFixed toISO* "
      "toJSON toDate* valueOf getTime getDate getDay getMonth getFullYear getHours getMinutes "
      "setHours setUTC* "
      // Collections.
      "entries every filter find findIndex findLast flat flatMap forEach has hasOwnProperty join "
      "keys map pop push reduce reverse shift some sort splice toSorted unshift values "
      // Responses and signals.
      "json text blob arrayBuffer getReader abort bind "
      // The controls of a form model.
      "removeAt patchValue addControl removeControl setControl markAsTouched markAllAsTouched "
      "markAsDirty markAsPristine updateValueAndValidity setValidators clearValidators "
      // Events and elements.
      "preventDefault stopPropagation stopImmediatePropagation persist play pause "
      "setPointerCapture requestFullscreen exitFullscreen composedPath focus blur scroll* closest "
      "contains matches querySelector* getAttribute setAttribute removeAttribute "
      "getBoundingClientRect appendChild removeChild replaceChildren insertBefore "
      "setSelectionRange checkValidity reportValidity setCustomValidity removeEventListener "
      "addEventListener";
  return kMethods.Has(name);
}

bool IsPromiseMethod(std::string_view name) {
  return name == "then" || name == "catch" || name == "finally";
}

bool IsTranslator(std::string_view name) {
  static const NameSet kNames =
      "t _ __ $t msg translate tc tr $tc $_ $localize trans trans_choice instant formatMessage "
      "ngettext gettext";
  return kNames.Has(name);
}

bool IsWrapper(std::string_view name) {
  static const NameSet kNames =
      "handleSubmit debounce throttle useDebouncedCallback useThrottledCallback "
      "useDebounceCallback";
  return kNames.Has(name);
}

bool IsCompletionEvent(std::string_view name) {
  static const NameSet kNames = "onload onloadend onreadystatechange onsuccess";
  return kNames.Has(name);
}

bool IsPlumbingName(std::string_view name) {
  static const NameSet kNames = "mutationFn queryFn fn onSuccess onSettled onMutate";
  return name.empty() || kNames.Has(name);
}

bool NamesPresentation(std::string_view name) {
  static const NameSet kWords =
      "active checked close collapse* dialog draft editing error* expand* filter* focus* hidden "
      "hide hover* loading menu modal open opened page query search select* show sort* step tab "
      "tabs toast* visible";
  return HasWord(name, kWords);
}

bool StartsLikeShowing(std::string_view name) {
  static const NameSet kOnlyShowing = "set toggle open close show hide on is get has can use";
  const Words words = SplitWords(name);
  return !words.empty() && kOnlyShowing.Has(words.front());
}

std::optional<Effect> EffectOfUnknownCall(const Value& callee, Node callee_node) {
  static const NameSet kWriting =
      "accept activate add approve archive assign cancel checkout confirm create deactivate "
      "decline delete destroy disable dispatch duplicate emit enable execute import insert invite "
      "invoke leave login logout log_in log_out mutate patch pay post publish put refund register "
      "reject remove rename request resend restore revoke rpc save send sign submit subscribe sync "
      "transfer unsubscribe update upload upsert write";
  static const NameSet kReloading =
      "refetch revalidate fetchNextPage nextPage previousPage setPageIndex setPageSize "
      "toggleSorting getToggleSortingHandler setFilterValue setGlobalFilter resetColumnFilters";
  static const NameSet kEditors = "editor editorRef tr view schema paragraph";
  // What a field array hands to the function that renders it.
  static const NameSet kRowEdits = "remove insert";

  const std::string spelled = Spell(callee_node);
  const std::string_view name = callee.text.empty() ? callee_node.text() : callee.text;
  if (callee_node.Is(Syntax::kMember) &&
      (IsStandardMethod(name) || IsHarmlessReceiver(Unboxed(callee_node.first()), name))) {
    return std::nullopt;
  }
  const bool settles_promise =
      callee.path.empty() && callee.owner.parent().first().text() == "Promise";
  if (settles_promise) return std::nullopt;
  // jQuery, handed in as a parameter.
  const bool is_wrapped_element =
      ChainRoot(callee_node).text() == "$" && !ChainRoot(callee_node).parent().Is(Syntax::kMember);
  if (is_wrapped_element && name != "submit" && name != "trigger" && name != "click")
    return std::nullopt;
  // What a widget, a form or a field array hands to the function that renders a part of it.
  static const NameSet kOfDisplay =
      "removeFocus removeHighlight toggleSelected toggleAll*Selected toggleExpanded getToggleExp*";
  static const NameSet kOfForm =
      "append prepend insert remove move swap push setValue setFieldValue";
  if (kOfDisplay.Has(name)) return std::nullopt;
  const Node renders_for = callee.owner.parent();
  const Node holder = renders_for.Is(Syntax::kAttribute) ? renders_for.parent() : renders_for;
  if (kOfForm.Has(name) && holder.Is(Syntax::kElement) &&
      HasWord(holder.text(), "field form formik"))
    return Effect{.kind = Effect::Kind::kFormValue};
  if (kReloading.Has(name)) return Effect{.kind = Effect::Kind::kView};
  const bool sounds_like_write = !StartsLikeShowing(name) && HasWord(name, kWriting);
  const bool is_called = callee_node.parent().first() == callee_node;
  // Editing a document, or raising an event, may lead to a write but is not one.
  const bool is_local = name == "dispatchEvent" || spelled.ends_with("view.dispatch") ||
                        kEditors.Has(ChainRoot(callee_node).text()) ||
                        (callee.owner.parent().Is(Syntax::kElement) && kRowEdits.Has(name));
  const bool writes =
      (sounds_like_write && !is_local) || (is_called && IsAwaited(callee_node.parent()));
  static const NameSet kComputing = "compare normalize parse sanitize serialize stringify";
  if (!writes && kComputing.Has(name)) return std::nullopt;
  Effect effect{.kind = writes ? Effect::Kind::kUnknown : Effect::Kind::kDoubtful};
  // A destructured `mutate` says less than the chain that it came from.
  const bool chain_says_more =
      Contains(callee.path, ".") && !Contains(spelled, ".") && !callee.path.ends_with(".1");
  effect.name = chain_says_more || spelled.empty() ? ReplaceAll(callee.path, "()", "") : spelled;
  if (effect.name.empty()) effect.name = "a function that is chosen at run time";
  return effect;
}

}  // namespace toolsweep
