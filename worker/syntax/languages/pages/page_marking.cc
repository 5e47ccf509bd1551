#include "worker/syntax/languages/pages/page_marking.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/hash.h"
#include "worker/syntax/languages/pages/script_markup.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr std::size_t kDigitsOfSharedMarker = 6;
constexpr std::string_view kMarkerElementStart = "<template hidden ";
constexpr std::string_view kMarkerElementEnd = "></template>";

/// Where the file under analysis makes the piece, if it does not spell it out as a tag.
std::optional<Span> MakingCallOf(const Piece& piece) {
  if (!piece.use->is_subject) return CallThatLeadsTo(piece.use);
  const bool is_written =
      piece.kind != Piece::Kind::kElement ||
      (!piece.places.empty() && piece.places.front().style == MarkingPlace::Style::kAttribute);
  return is_written ? std::nullopt : std::optional(piece.span);
}

/// Picks the element among those that one call makes. Empty if its tag and name do not.
std::string SelectorAmong(const Piece& top, const Piece& element) {
  const Datum* name = element.Find("name");
  const bool is_named = name != nullptr && name->Is(Datum::Kind::kText) &&
                        LeadingWord(name->text) == name->text && !name->text.empty();
  int alike = 0;
  ForEachPiece(top, [&](const Piece& other) {
    if (other.IsTag(element.name) && (!is_named || other.Text("name") == name->text)) ++alike;
  });
  if (alike != 1 || LeadingWord(element.name) != element.name) return {};
  return is_named ? fmt::format("{}[name=\"{}\"]", element.name, name->text) : element.name;
}

}  // namespace

std::optional<Span> CallThatLeadsTo(const TemplateUse* use) {
  while (use->caller != nullptr && !use->caller->is_subject) use = use->caller;
  return use->caller != nullptr ? std::optional(use->call) : std::nullopt;
}

bool IsMarkerElement(const Piece& element) {
  return element.IsTag("template") && element.attributes.size() == 2 &&
         element.attributes.back().name.starts_with("data-mcp-");
}

/// Only what the template already reads from the row is sure to exist.
std::string PageMarking::RowKeyFor(const Piece& element,
                                   const std::vector<const Piece*>& around) const {
  constexpr std::uint32_t kMaxSearchedBytes = 4000;
  const auto loop = std::find_if(around.rbegin(), around.rend(), [](const Piece* piece) {
    return piece->kind == Piece::Kind::kLoop;
  });
  if (loop == around.rend() || dialect_ == nullptr) return {};
  const bool is_own_loop = (*loop)->use == element.use;
  const std::string& variable = (*loop)->name;
  const std::string owner = variable == "." ? "" : R"(\$?)" + RE2::QuoteMeta(variable);
  const RE2 key(R"([^\w.$@>]()" + owner + R"((?:\.|->)(?:id|pk|ID|Id|uuid|slug))\b[^.(])",
                RE2::Quiet);
  // Inside Go's `with`, the dot is something else.
  Span searched = is_own_loop && variable != "." ? (*loop)->span : element.span;
  if (!element.use->is_subject) searched = CallThatLeadsTo(element.use).value_or(Span());
  searched.end = std::min(searched.end, searched.begin + kMaxSearchedBytes);
  std::string expression;
  RE2::PartialMatch(subject_.Slice(searched), key, &expression);
  return expression;
}

PageMarking::Way PageMarking::WayFromBefore(const Piece& element,
                                            const std::vector<const Piece*>& around, Span call) {
  static const RE2 kMarkerBefore(
      fmt::format(R"({}(data-mcp-[\w-]+){}$)", kMarkerElementStart, kMarkerElementEnd));
  constexpr std::uint32_t kNearBytes = 80;
  const auto is_of_call = [&](const Piece* piece) {
    return MakingCallOf(*piece).value_or(Span()).end == call.end;
  };
  const auto outermost = std::ranges::find_if(around, is_of_call);
  const Piece& top = outermost == around.end() ? element : **outermost;
  auto& [first, marker] = calls_.try_emplace(call.begin, &top, "").first->second;
  if (marker.empty() &&
      !RE2::PartialMatch(
          subject_.Slice({call.begin - std::min(call.begin, kNearBytes), call.begin}),
          kMarkerBefore, &marker)) {
    const std::string_view code = subject_.Slice(call).substr(0, kNearBytes);
    const std::string start(code.substr(0, code.find_first_of("\r\n>")));
    marker = "data-mcp-next-" +
             HashHex(fmt::format("{} {} {}", subject_.path, start, namesakes_[start]++))
                 .substr(0, kDigitsOfSharedMarker);
  }
  // What comes first only on a condition may leave the marker beside something else.
  const std::string selector =
      element.IsControl() && first == &top && top.kind == Piece::Kind::kElement
          ? SelectorAmong(top, element)
          : "";
  if (selector.empty()) return {call.begin, {{note::kMarking, ""}}};
  return {call.begin,
          {{note::kMarking, fmt::format("{}%s{}", kMarkerElementStart, kMarkerElementEnd)},
           {note::kMarkerName, marker},
           {note::kFromMarker, (&top == &element ? "+ " : "+ * ") + selector}}};
}

/// The marker on the page keeps the script's own names from matching on another one.
PageMarking::Way PageMarking::WayFromAround(const Piece& element) const {
  const std::string selector = SelectorOfMadeElement(element);
  if (container_ == nullptr || selector.empty()) return {0, {{note::kMarking, ""}}};
  return {container_->places.front().offset,
          {{note::kMarkerName,
            "data-mcp-page-" + HashHex(subject_.path).substr(0, kDigitsOfSharedMarker)},
           {note::kFromMarker, selector}}};
}

PageMarking::Way PageMarking::WayTo(const Piece& element, const std::vector<const Piece*>& around) {
  if (element.use->is_scripted) return WayFromAround(element);
  const bool is_written =
      element.use->is_subject && !MakingCallOf(element) && !element.IsTag("script");
  if (is_written && (container_ == nullptr || element.IsTag("body") ||
                     element.span.size() > container_->span.size())) {
    container_ = &element;
  }
  const auto place = std::ranges::find_if(
      element.places, [](const MarkingPlace& one) { return one.use->is_subject; });
  if (place == element.places.end()) {
    const std::optional<Span> call = MakingCallOf(element);
    return call ? WayFromBefore(element, around, *call) : Way{0, {{note::kMarking, ""}}};
  }
  const std::string key = element.IsControl() ? RowKeyFor(element, around) : "";
  Way way{place->offset};
  if (place->style == MarkingPlace::Style::kAttribute) {
    // A component gives an attribute without a value its own name as one.
    if (place->use != element.use) way.notes.emplace_back(note::kMarking, R"( %s="")");
    if (!key.empty())
      way.notes.emplace_back(
          note::kRowMarking,
          fmt::format(R"( %s="{}{}{}")", dialect_->output_opener, key, dialect_->output_closer));
    return way;
  }
  const auto option = [&](std::string_view value) {
    return place->style == MarkingPlace::Style::kOption
               ? fmt::format(R"(, "%s": {})", value)
               : fmt::format(R"(, html: {{ "%s": {} }})", value);
  };
  way.notes.emplace_back(note::kMarking, option("\"\""));
  if (!key.empty()) way.notes.emplace_back(note::kRowMarking, option(key));
  return way;
}

}  // namespace toolsweep
