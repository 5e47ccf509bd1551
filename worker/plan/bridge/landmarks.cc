#include "worker/plan/bridge/landmarks.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/error.h"
#include "support/text.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {
namespace {

/// Nothing but scripts can add to what is written between its tags.
bool IsWrittenOutInFull(Node element) {
  static const RE2 kDirective(R"(\{[{%]|<[%?]|<!--#|@[a-z]+\b[^.]|<x-|\shx-|\sdata-include)",
                              RE2::Latin1);
  return !element.source().empty() && !RE2::PartialMatch(element.source(), kDirective);
}

std::string TagForSelector(Node element) {
  static const RE2 kPlainTag("[a-z][a-z0-9-]*");
  std::string tag = IsHost(element) ? AsciiLower(element.text()) : "";
  return RE2::FullMatch(tag, kPlainTag) ? tag : "";
}

}  // namespace

std::vector<Landmarks::Candidate> Landmarks::CandidatesOf(Node element) {
  const Node end = FollowSpreads(context_, {element}, kMarkerPrefix).back().element;
  const std::string tag = TagForSelector(end);
  const bool is_page = element.file().is_html();
  std::vector<Candidate> candidates;
  for (ElementTrait& trait : ConstantTraitsOf(element)) {
    const std::string& name = trait.attribute;
    // The components of libraries have classes and tags that the source does not show.
    const bool is_telling =
        is_page || IsUniqueName(trait) || name == "name" || name == "placeholder";
    // A library may give an id to another of its elements than the one that gets a marker.
    const bool lands_with_marker =
        IsHost(element) || (FollowSpreads(context_, {element}, name).back().element == end &&
                            (IsHost(end) ? !AttributeOf(end, name) : name.starts_with("data-")));
    if (is_telling && lands_with_marker) candidates.push_back({tag, std::move(trait)});
  }
  if (is_page && !tag.empty()) candidates.push_back({tag, {}});
  return candidates;
}

std::vector<TraitWriter> Landmarks::RivalsOf(Node element, const Candidate& candidate,
                                             bool on_its_page) {
  std::vector<TraitWriter> rivals = index_.WritersOf(candidate.tag, candidate.trait);
  if (!on_its_page)
    std::ranges::move(index_.WritersInOtherApps(candidate.trait), std::back_inserter(rivals));
  std::erase_if(rivals, [&](const TraitWriter& writer) {
    return writer.element == element || std::ranges::count(twins_, writer.element) > 0 ||
           (on_its_page && pages_.IsElsewhere(writer.path, element.file().path()));
  });
  return rivals;
}

std::optional<std::string> Landmarks::Alone(Node element, bool on_its_page) {
  const bool is_on_static_page = on_its_page && pages_.IsPage(element.file().path());
  if (is_on_static_page && element.text() == "body") return "body";
  for (const Candidate& candidate : CandidatesOf(element)) {
    // The less a trait tells, the more must be known about the rest of the page.
    const bool is_enough =
        candidate.trait.attribute.empty()
            ? is_on_static_page
            : on_its_page || IsUniqueName(candidate.trait) || !element.file().is_html();
    if (is_enough && RivalsOf(element, candidate, on_its_page).empty())
      return SelectorOfTrait(candidate.tag, candidate.trait);
  }
  return std::nullopt;
}

std::optional<std::string> Landmarks::InsideAnother(Node element) {
  constexpr int kMaxAncestors = 6;
  Node outer = element.Enclosing(Syntax::kElement);
  for (int level = 0; level < kMaxAncestors && outer; outer = outer.Enclosing(Syntax::kElement)) {
    if (outer.text().empty()) continue;
    ++level;
    if (!IsWrittenOutInFull(outer)) break;
    const std::optional<std::string> around = Alone(outer, /*on_its_page=*/true);
    if (!around) continue;
    // A script may put its markup anywhere, and so may whoever loads a piece of a page.
    const auto may_be_inside = [&](const TraitWriter& rival) {
      return !rival.element || outer.Contains(rival.element) || !rival.element.file().is_html() ||
             (pages_.IsPage(element.file().path()) && !pages_.IsPage(rival.path));
    };
    for (const Candidate& candidate : CandidatesOf(element)) {
      if (std::ranges::any_of(RivalsOf(element, candidate, true), may_be_inside)) continue;
      return fmt::format(":is({} {})", *around, SelectorOfTrait(candidate.tag, candidate.trait));
    }
  }
  return std::nullopt;
}

std::optional<std::string> Landmarks::ByItsField(Node form, bool on_its_page) {
  std::vector<Node> content = ContentOf(form);
  for (std::size_t next = 0; next < content.size(); ++next) {
    const Node node = content[next];
    // What stands on a condition is not always there.
    if (!node.Is(Syntax::kElement)) continue;
    // A component may show what it is given elsewhere, such as in a dialog with a form of its own.
    if (IsHost(node) || node.text().empty())
      std::ranges::copy(ContentOf(node), std::back_inserter(content));
    const std::optional<std::string> field =
        IsInputElement(node) ? Alone(node, on_its_page) : std::nullopt;
    if (field) return fmt::format("form:has({}):not(:has(form))", *field);
  }
  return std::nullopt;
}

std::string Landmarks::Of(Node element, const std::vector<Node>& twins, bool on_its_page) {
  twins_ = twins;
  std::optional<std::string> found = Alone(element, on_its_page);
  if (!found && on_its_page && element.file().is_html()) found = InsideAnother(element);
  if (!found && element.text() == "form") found = ByItsField(element, on_its_page);
  if (found) return *found;

  const std::string what = fmt::format("<{}> at {}", element.text(), element.Place());
  for (const Candidate& candidate : CandidatesOf(element)) {
    const std::vector<TraitWriter> rivals = RivalsOf(element, candidate, on_its_page);
    if (rivals.empty() || candidate.trait.attribute.empty()) continue;
    const TraitWriter& rival = rivals.front();
    throw Error("the {} of {} may also be given to an element by {}", candidate.trait.attribute,
                what, rival.element ? rival.element.Place() : std::string(rival.path));
  }
  throw Error("{} has no id or other attribute of its own", what);
}

}  // namespace toolsweep
