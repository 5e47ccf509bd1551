#include "worker/plan/bridge/traits.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "support/text.h"
#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/markup.h"

namespace toolsweep {
namespace {

/// The most telling first. Scripts seldom change any of these, unlike a title or an ARIA state.
constexpr std::array<std::string_view, 11> kTraitAttributes = {
    "id",   "data-testid", "data-test-id", "data-test", "data-cy",    "data-qa",
    "name", "onclick",     "action",       "class",     "placeholder"};

bool HasValueHole(std::string_view value) { return value.find(kValueHole) != std::string::npos; }

std::vector<std::string> PossibleValues(Node expression) {
  const std::string_view sign = expression.Is(Syntax::kBinary) ? expression.text() : "";
  if (sign == "&&") return PossibleValues(expression.last());
  if (!expression.Is(Syntax::kConditional) && sign != "||" && sign != "??")
    return {TextWithHoles(expression)};
  std::vector<std::string> values;
  for (Node branch : expression.children()) {
    if (sign.empty() && branch == expression.first()) continue;
    std::ranges::move(PossibleValues(branch), std::back_inserter(values));
  }
  return values;
}

/// A page's tree has ":name" where its template fills in part of a class or an address.
void OpenPlaceholders(ElementTrait& trait) {
  static const RE2 kPlaceholder(R"(:[A-Za-z_][\w.]*)");
  if (trait.attribute == "class" || trait.attribute == "action")
    RE2::GlobalReplace(&trait.value, kPlaceholder, std::string(1, kValueHole));
}

/// A page's tree holds what a handler does, and not how it is spelt.
void AddInlineHandler(Node element, std::vector<ElementTrait>& traits) {
  constexpr std::size_t kMaxStartTag = 2000;
  static const RE2 kNotLiteral(R"((?s)(?:\{[{%#!]|<[%?]|&|\r).*)", RE2::Latin1);
  const std::string_view start = element.source().substr(0, kMaxStartTag);
  if (!start.starts_with('<') || !Contains(AsciiLower(start), "onclick")) return;
  std::vector<MarkupTag> tags = TagsInText(start);
  if (tags.empty()) return;
  for (ElementTrait& trait : tags.front().traits) {
    if (trait.attribute != "onclick") continue;
    RE2::Replace(&trait.value, kNotLiteral, std::string(1, kValueHole));
    traits.push_back(std::move(trait));
  }
}

bool MayEqual(std::string_view written, std::string_view wanted) {
  if (!HasValueHole(written)) return written == wanted;
  return wanted.starts_with(written.substr(0, written.find(kValueHole))) &&
         wanted.ends_with(written.substr(written.rfind(kValueHole) + 1));
}

}  // namespace

std::string TraitAttribute(std::string_view written) {
  std::string name = AsciiLower(written.starts_with("attr.") ? written.substr(5) : written);
  if (name == "classname") return "class";
  return std::ranges::count(kTraitAttributes, name) > 0 ? name : "";
}

bool IsUniqueName(const ElementTrait& trait) {
  return trait.attribute == "id" || trait.attribute.starts_with("data-");
}

bool JoinsStrings(Node node) {
  return node.Is(Syntax::kTemplate) || (node.Is(Syntax::kBinary) && node.text() == "+");
}

std::string TextWithHoles(Node expression) {
  if (expression.Is(Syntax::kString) || expression.Is(Syntax::kNumber))
    return std::string(expression.text());
  if (!expression || expression.Is(Syntax::kNull)) return "";
  if (!JoinsStrings(expression)) return {kValueHole};
  std::string text;
  for (Node part : expression.children()) text += TextWithHoles(part);
  return text;
}

std::vector<ElementTrait> TraitsOf(Node element) {
  const bool is_page = element.file().is_html();
  std::vector<ElementTrait> traits;
  for (Node attribute : element.children()) {
    const std::string name =
        attribute.Is(Syntax::kAttribute) ? TraitAttribute(attribute.text()) : "";
    if (name.empty() || name == "onclick") continue;
    for (std::string& value : PossibleValues(attribute.first())) {
      traits.push_back({name, std::move(value)});
      if (is_page) OpenPlaceholders(traits.back());
    }
  }
  if (is_page) AddInlineHandler(element, traits);
  return traits;
}

std::vector<ElementTrait> ConstantTraitsOf(Node element) {
  const std::vector<ElementTrait> possible = TraitsOf(element);
  std::vector<ElementTrait> constant;
  for (const std::string_view name : kTraitAttributes) {
    if (std::ranges::count(possible, name, &ElementTrait::attribute) != 1) continue;
    const ElementTrait& trait = *std::ranges::find(possible, name, &ElementTrait::attribute);
    const std::string words = OneLine(trait.value);
    if (HasValueHole(trait.value) || Trim(words).empty()) continue;
    if (name != "class") {
      constant.push_back(trait);
      continue;
    }
    for (const std::string_view word : Split(words, ' '))
      constant.push_back({"class", std::string(word)});
  }
  return constant;
}

std::vector<MarkupTag> TagsInText(std::string_view text) {
  static const RE2 kStartsInsideTag(R"(^[^<>]*\s[\w-]+\s*=\s*["'])", RE2::Latin1);
  static const RE2 kTag(R"(<([A-Za-z\x01][\w\x01-]*)((?:[^<>"']|"[^"]*"?|'[^']*'?)*))",
                        RE2::Latin1);
  static const RE2 kAttribute(R"(\s([\w-]+)\s*=\s*(?:"([^"]*)|'([^']*)|([^\s"']*)))", RE2::Latin1);
  // Whatever is appended to the string next continues it.
  const std::string whole = fmt::format(
      "{}{}{}", RE2::PartialMatch(text, kStartsInsideTag) ? "<\1 " : "", text, kValueHole);
  std::vector<MarkupTag> tags;
  re2::StringPiece rest(whole);
  for (std::string name, inside; RE2::FindAndConsume(&rest, kTag, &name, &inside);) {
    MarkupTag& tag = tags.emplace_back(MarkupTag{HasValueHole(name) ? "" : AsciiLower(name)});
    re2::StringPiece attributes(inside);
    std::array<std::string, 3> values;
    while (RE2::FindAndConsume(&attributes, kAttribute, &name, values.data(), &values[1],
                               &values[2])) {
      if (std::string attribute = TraitAttribute(name); !attribute.empty())
        tag.traits.push_back({std::move(attribute), fmt::to_string(fmt::join(values, ""))});
    }
  }
  return tags;
}

bool MayMatchTrait(std::string_view written, const ElementTrait& wanted) {
  if (wanted.attribute != "class") return MayEqual(written, wanted.value);
  std::string words(written);
  std::ranges::replace_if(
      words, [](unsigned char byte) { return std::isspace(byte) != 0; }, ' ');
  return std::ranges::any_of(Split(words, ' '),
                             [&](std::string_view word) { return MayEqual(word, wanted.value); });
}

std::string SelectorOfTrait(std::string_view tag, const ElementTrait& trait) {
  if (trait.attribute.empty()) return std::string(tag);
  return std::string(tag) +
         AttributeSelector(trait.attribute == "class" ? "class~" : trait.attribute, trait.value);
}

}  // namespace toolsweep
