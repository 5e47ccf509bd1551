#include "worker/inventory/elements/translations.h"

#include <re2/re2.h>

#include <vector>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/elements/catalogue.h"
#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxMessageBytes = 400;

/// One use of a text.
struct MessageUse {
  std::string key;
  /// What the translator puts before each key.
  std::string scope;
  std::string fallback;
  /// The object that fills the placeholders.
  Operand values;
};

std::string WordsOfKey(std::string_view key) {
  static const NameSet kSlots = "title label header heading text button name placeholder";
  const bool is_text = Contains(key, " ") || key.ends_with('.') ||
                       (IsCapitalised(key) && !Contains(key, ".") && !Contains(key, "_"));
  std::vector<std::string_view> parts = Split(key.substr(key.find(':') + 1), '.');
  if (is_text || parts.empty() || SplitWords(key).empty()) return std::string(key);
  if (parts.size() > 1 && kSlots.Has(parts.back())) parts.pop_back();
  return Capitalise(Join(SplitWords(parts.back()), " "));
}

/// The nearest text under any of these spellings of one key.
std::string_view TextOfKey(Context& context, std::initializer_list<std::string_view> spellings) {
  return NearestText(context.project(), context.app_root(), [&](const Catalogue& catalogue) {
    std::string_view text;
    for (const std::string_view key : spellings) text = text.empty() ? catalogue.Find(key) : text;
    return text;
  });
}

/// A better fit of the key wins over a nearer catalogue.
std::string_view LookUpMessage(Context& context, const MessageUse& use) {
  const std::string_view key = use.key;
  const std::string_view bare = key.substr(Contains(key, " ") ? 0 : key.find(':') + 1);
  std::string_view text = use.scope.empty() ? "" : TextOfKey(context, {use.scope + "." + use.key});
  if (text.empty()) text = TextOfKey(context, {key, ReplaceAll(key, ":", ".")});
  if (text.empty() && bare != key) text = TextOfKey(context, {bare});
  if (!text.empty()) return text;
  // Its scope may have been set where we cannot see it.
  return NearestText(context.project(), context.app_root(), [&](const Catalogue& catalogue) {
    return catalogue.FindByEnding(bare.substr(bare.starts_with('.') ? 1 : 0));
  });
}

/// `{count, plural, one {# order} other {# orders}}` gives "order".
std::string WithFirstPluralForm(std::string text) {
  static const RE2 kChoice(R"((\{\s*\w+\s*,\s*(?:plural|select\w*)\s*,[^{]*)\{)");
  for (re2::StringPiece head; RE2::PartialMatch(text, kChoice, &head);) {
    const auto start = static_cast<std::size_t>(head.data() - text.data());
    const std::string form = ReplaceAll(BracketedText(text, start + head.size()), "#", "");
    text.replace(start, BracketedText(text, start).size() + 2, form);
  }
  return text.substr(0, text.find(" | "));
}

std::string Translate(Context& context, const MessageUse& use) {
  static const RE2 kLink(R"(@:([\w.]*\w)|\$t\(([\w.:]+)\))");
  static const RE2 kPlaceholder(R"(%?\{+[^}]*\}+|%\(\w+\)[sd]|%[sd]\b|\B:[a-z_]+|</?\w+[^<>]*>)");
  static const RE2 kGaps(R"re((?:\s|""|''|“”|\(\))+)re");
  std::string text(use.key.empty() ? "" : LookUpMessage(context, use));
  if (text.empty()) text = use.fallback.empty() ? WordsOfKey(use.key) : use.fallback;
  text = WithFirstPluralForm(Shorten(text, kMaxMessageBytes));
  if (std::string one, other; RE2::PartialMatch(text, kLink, &one, &other))
    RE2::Replace(&text, kLink, ReplaceAll(LookUpMessage(context, {one + other}), "\\", ""));
  for (Node entry : use.values.node.children()) {
    const std::string name(entry.text());
    if (!entry.Is(Syntax::kProperty) || !Contains(text, name)) continue;
    const std::string value = TextOf(context, entry.last(), use.values.frame);
    for (const std::string& slot : {"{{" + name + "}}", "{{ " + name + " }}", "{" + name + "}"})
      text = ReplaceAll(text, slot, value);
  }
  RE2::GlobalReplace(&text, kPlaceholder, "");
  RE2::GlobalReplace(&text, kGaps, " ");
  return std::string(Trim(text));
}

/// The call that made the translator: `useTranslations("Orders")`.
Node MakerOfTranslator(Node callee) {
  const Declaration* declared = DeclarationOf(ChainRoot(callee));
  if (declared == nullptr) return {};
  static const NameSet kMakers = "*Translations *Translation *Translate *I18n getFixedT";
  const Node variable = declared->node.Enclosing(Syntax::kVariable);
  const Node call = variable.child(1);
  // Of what a hook returns in parts, only the translator counts.
  const bool is_translator = variable.first() == declared->node ||
                             IsTranslator(declared->node.parent().text()) ||
                             IsTranslator(callee.text());
  const bool is_made = variable.first().Contains(declared->node) && call.Is(Syntax::kCall);
  return is_made && is_translator && kMakers.Has(call.first().text()) ? call : Node();
}

std::string ScopeOfTranslator(Evaluator& evaluator, Node maker) {
  std::vector<std::string> parts;
  for (const Operand& argument : evaluator.ArgumentsOf(maker, nullptr)) {
    const Value& value = evaluator.Evaluate(argument);
    for (const Value* part :
         {&value, &evaluator.Get(value, "0"), &evaluator.Get(value, "namespace"),
          &evaluator.Get(value, "keyPrefix")}) {
      if (!part->string().empty()) parts.emplace_back(part->string());
    }
  }
  return Join(parts, ".");
}

/// Reads {id, defaultMessage}, be it the first argument or the options.
void ReadDescriptor(Context& context, const Value& descriptor, MessageUse& use) {
  if (!descriptor.Is(Value::Kind::kObject)) return;
  Evaluator& evaluator = context.evaluator();
  if (use.key.empty()) use.key = evaluator.Get(descriptor, "id").string();
  for (const char* name : {"defaultMessage", "defaultValue", "message"}) {
    const Node text = descriptor.node.Find(Syntax::kProperty, name).last();
    if (use.fallback.empty()) use.fallback = TextOf(context, text, descriptor.frame);
  }
}

/// "orders.save" for the typed messages `m.orders.save()` and `LL.orders.save()`.
std::string KeyOfTypedMessage(Node callee) {
  static const NameSet kRoots = "m LL $LL";
  std::string key;
  for (; callee.Is(Syntax::kMember); callee = callee.first())
    key.insert(0, std::string(callee.text()).append(key.empty() ? "" : "."));
  return callee.Is(Syntax::kIdentifier) && kRoots.Has(callee.text()) ? key : "";
}

/// `orders.${status}`, as opposed to a sentence with a placeholder.
bool IsBuiltKey(Node argument) {
  bool has_dot = false;
  for (Node part :
       (argument.Is(Syntax::kTemplate) && argument.child(1) ? argument : Node()).children()) {
    if (!part.Is(Syntax::kString)) continue;
    if (Contains(part.text(), " ")) return false;
    has_dot = has_dot || Contains(part.text(), ".");
  }
  return has_dot;
}

}  // namespace

std::string TextOfTranslatingCall(Context& context, Node call, const Frame* frame) {
  Evaluator& evaluator = context.evaluator();
  const Node callee = call.first();
  if (const std::string key = KeyOfTypedMessage(callee); !key.empty()) {
    const bool is_known = !TextOfKey(context, {key}).empty();
    return is_known ? Translate(context, {.key = key, .values = {call.child(1), frame}}) : "";
  }
  const Node maker = MakerOfTranslator(callee);
  if (!maker && !IsTranslator(callee.text())) return {};
  MessageUse use{TextOf(context, call.child(1), frame), ScopeOfTranslator(evaluator, maker)};
  if (use.key.empty()) ReadDescriptor(context, evaluator.Evaluate(call.child(1), frame), use);
  if (call.child(2).Is(Syntax::kString)) use.fallback = call.child(2).text();
  if (call.last() != call.child(1) && call.last().Is(Syntax::kObject)) {
    use.values = {call.last(), frame};
    if (use.fallback.empty())
      use.fallback = call.last().Find(Syntax::kProperty, "defaultValue").last().text();
  }
  if (IsBuiltKey(call.child(1))) {
    use.key = evaluator.Evaluate(call.child(1), frame).string();
    // Of a key that is built from data, only a fixed ending says something.
    const std::string_view ending = call.child(1).last().text();
    if (use.key.empty() && ending.starts_with('.')) use.key = ending;
  }
  return Translate(context, use);
}

std::string TextOfTranslatedElement(Context& context, const Placed& placed) {
  static const NameSet kKeys = "i18nKey keypath keyName data-i18n";
  static const NameSet kTexts = "defaultMessage defaults";
  const std::string_view tag = placed.element.text();
  MessageUse use{.key = TextOfAttribute(context, placed, kKeys),
                 .fallback = TextOfAttribute(context, placed, kTexts)};
  if (tag == "FormattedMessage" || (tag == "Trans" && ContentOf(placed.element).empty())) {
    if (use.key.empty()) use.key = ConstantProp(context, placed, "id");
    if (use.fallback.empty()) use.fallback = ConstantProp(context, placed, "defaultMessage");
  }
  if (tag == "Plural") use.fallback = ReplaceAll(ConstantProp(context, placed, "one"), "#", "");
  return use.key.empty() && use.fallback.empty() ? "" : Translate(context, use);
}

}  // namespace toolsweep
