#include "worker/plan/bridge/trait_index.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/elements/markup.h"
#include "worker/plan/bridge/app_files.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// The string finds, tests or shows something, and cannot end up in an attribute that we use.
bool IsOnlyConsulted(Node text) {
  static const NameSet kConsulting =
      "querySelector querySelectorAll getElement* closest matches contains remove hasClass "
      "removeClass addEventListener removeEventListener getAttribute getItem setItem removeItem "
      "namedItem fetch log warn error alert confirm";
  static const NameSet kShown = "textContent innerText title value type";
  static const NameSet kComparisons = "=== !== == != in";
  const Node user = text.parent();
  const bool selects = (user.first().text() == "$" || user.first().text() == "jQuery") &&
                       !Contains(TextWithHoles(text), "<");
  return (user.Is(Syntax::kCall) && (kConsulting.Has(user.first().text()) || selects)) ||
         (user.Is(Syntax::kBinary) && kComparisons.Has(user.text())) || user.Is(Syntax::kCase) ||
         (user.Is(Syntax::kAssign) && user.first().Is(Syntax::kMember) &&
          kShown.Has(user.first().text())) ||
         user.Is(Syntax::kSubscript) ||
         (user.Is(Syntax::kAttribute) &&
          (IsHost(user.parent()) || !TraitAttribute(user.text()).empty()));
}

/// The call of `createElement` whose result this name holds.
Node CreationOf(Node name) {
  const Declaration* declared =
      name.Is(Syntax::kIdentifier) ? name.file().Lookup(name.text(), name) : nullptr;
  const Node value = declared != nullptr ? declared->node.next() : Node();
  return value.Is(Syntax::kCall) && value.first().text() == "createElement" ? value : Node();
}

/// Whether a file that no front end reads may hold such an element, going by its bytes.
bool MayHoldTrait(std::string_view path, std::string_view text, std::string_view tag,
                  const ElementTrait& trait) {
  static const NameSet kProse = ".md .mdx .markdown";
  const std::string lower = AsciiLower(text);
  const std::string opening = fmt::format("{}{}", kProse.Has(Extension(path)) ? "<" : "", tag);
  return Contains(lower, opening) && Contains(lower, AsciiLower(trait.value));
}

}  // namespace

TraitIndex::TraitIndex(Context& context, const std::vector<std::string>& foreign)
    : context_(context) {
  const std::set<std::string_view> own = FilesOfApp(context.project(), context.app_root(), foreign);
  for (const std::string& path : context.project().files().paths()) {
    if (!own.contains(path) && MayHoldMarkup(path) && !IsTestOrStory(path))
      of_other_apps_.push_back(path);
  }
  for (const std::string_view path : own) {
    if (IsScriptPath(path) || MayHoldMarkup(path)) {
      const SourceFile& file = context.project().Load(path);
      AddFile(file);
      if (file.problem().empty()) continue;
    }
    unparsed_.push_back(path);
  }
}

void TraitIndex::AddFile(const SourceFile& file) {
  for (Node node : file.root().subtree()) {
    if (node.Is(Syntax::kElement)) {
      AddElement(node);
    } else if (node.Is(Syntax::kAssign) || node.Is(Syntax::kCall)) {
      AddComputedAttribute(node);
    } else if ((node.Is(Syntax::kString) || JoinsStrings(node)) && !JoinsStrings(node.parent()) &&
               !IsOnlyConsulted(node)) {
      AddString(node);
    }
  }
}

void TraitIndex::AddElement(Node element) {
  // Each of these is counted where it is written: in its own template, or in its script.
  if (element.text().empty() || note::Has(element, note::kGuest) ||
      note::Has(element, note::kScripted)) {
    return;
  }
  const TraitWriter writer{element.file().path(), element};
  const std::string tag = IsHost(element) ? AsciiLower(element.text()) : "";
  written_[""].push_back({writer, tag});
  for (ElementTrait& trait : TraitsOf(element))
    written_[trait.attribute].push_back({writer, tag, std::move(trait.value)});
}

void TraitIndex::AddString(Node text) {
  const TraitWriter writer{text.file().path()};
  const std::string value = TextWithHoles(text);
  const std::vector<MarkupTag> tags =
      Contains(value, "<") || Contains(value, "=") ? TagsInText(value) : std::vector<MarkupTag>();
  for (const MarkupTag& tag : tags) {
    written_[""].push_back({writer, tag.name});
    for (const ElementTrait& trait : tag.traits)
      written_[trait.attribute].push_back({writer, tag.name, trait.value});
  }
  if (!tags.empty()) return;
  as_value_[value].push_back(writer);
  as_tag_[AsciiLower(value)].push_back(writer);
  const std::string words = OneLine(value);
  for (const std::string_view word : Split(words, ' '))
    as_class_[std::string(word)].push_back(writer);
}

/// `button.id = row.slug`, and the same by `setAttribute` or `classList.add`.
void TraitIndex::AddComputedAttribute(Node node) {
  const Node target = node.first();
  const Node creation = target.Is(Syntax::kMember) ? CreationOf(ChainRoot(target)) : Node();
  if (!creation) return;
  std::string attribute = node.Is(Syntax::kAssign) ? TraitAttribute(target.text()) : "";
  if (target.first().text() == "dataset")
    attribute = TraitAttribute(fmt::format("data-{}", target.text()));
  if (target.first().text() == "classList" && target.text() == "add") attribute = "class";
  if (target.text() == "setAttribute") attribute = TraitAttribute(node.child(1).text());
  const std::string value = TextWithHoles(node.last());
  if (attribute.empty() || node.last().Is(Syntax::kString) || node.last().Is(Syntax::kFunction))
    return;
  const Node tag = creation.child(1);
  written_[attribute].push_back(
      {{node.file().path()}, tag.Is(Syntax::kString) ? AsciiLower(tag.text()) : "", value});
}

bool TraitIndex::MayRender(const Written& written, std::string_view tag,
                           const std::string& attribute) {
  const Node element = written.writer.element;
  if (!element || IsHost(element)) return tag.empty() || written.tag.empty() || written.tag == tag;
  const Placed end = FollowSpreads(context_, {element}, attribute).back();
  if (IsHost(end.element)) return tag.empty() || AsciiLower(end.element.text()) == tag;
  // What one of the repository's own components makes of the value is counted inside it.
  return !RenderingOf(context_, end);
}

std::vector<TraitWriter> TraitIndex::WritersOf(std::string_view tag, const ElementTrait& trait) {
  const bool is_tag_alone = trait.attribute.empty();
  std::vector<TraitWriter> writers =
      is_tag_alone ? as_tag_[std::string(tag)]
                   : (trait.attribute == "class" ? as_class_ : as_value_)[trait.value];
  for (const Written& written : written_[trait.attribute]) {
    if ((is_tag_alone || MayMatchTrait(written.value, trait)) &&
        MayRender(written, tag, trait.attribute)) {
      writers.push_back(written.writer);
    }
  }
  for (const std::string_view path : unparsed_) {
    if (MayHoldTrait(path, context_.project().Text(path), tag, trait)) writers.push_back({path});
  }
  return writers;
}

std::vector<TraitWriter> TraitIndex::WritersInOtherApps(const ElementTrait& trait) {
  const RE2 written(
      fmt::format(R"(\s{}=["']?{}["'\s>])", trait.attribute, RE2::QuoteMeta(trait.value)),
      RE2::Latin1);
  std::vector<TraitWriter> writers;
  for (const std::string_view path : of_other_apps_) {
    if (RE2::PartialMatch(context_.project().Text(path), written)) writers.push_back({path});
  }
  return writers;
}

}  // namespace toolsweep
