#include "worker/syntax/languages/pages/page_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/text.h"
#include "worker/syntax/languages/pages/linked_scripts.h"
#include "worker/syntax/languages/pages/page_code.h"
#include "worker/syntax/languages/pages/page_controls.h"
#include "worker/syntax/languages/pages/page_marking.h"
#include "worker/syntax/lines.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

class PageTreeWriter {
 public:
  PageTreeWriter(TreeBuilder& builder, const SourceText& source, PageRenderer& renderer,
                 const PageTemplate& subject)
      : builder_(builder),
        code_(builder, source, renderer),
        marking_(subject, renderer.site() != nullptr ? &renderer.site()->dialect() : nullptr) {}

  void Write(const Piece& page) {
    for (const Piece& piece : page.children) Append(piece, false);
    code_.AppendImports();
  }

 private:
  /// Another file's piece has no extent here, and stands where it is called.
  static Span PlaceOf(const Piece& piece) {
    if (piece.use->is_subject) return piece.span;
    const std::uint32_t begin = CallThatLeadsTo(piece.use).value_or(Span()).begin;
    return {begin, begin};
  }

  /// `is_needed`: the piece is part of a form, a control or a row of this file.
  void Append(const Piece& piece, bool is_needed) {
    // A script may submit another file's form by its id.
    const bool serves_scripts = piece.use->is_scripted ||
                                piece.Find(note::kScriptFile) != nullptr ||
                                (piece.IsTag("form") && piece.Find("id") != nullptr);
    if (!is_needed && !piece.holds_own && !serves_scripts) {
      for (const Piece& child : piece.children) Append(child, false);
      return;
    }
    const Span span = PlaceOf(piece);
    switch (piece.kind) {
      case Piece::Kind::kElement:
        if (!IsMarkerElement(piece)) AppendTag(piece, is_needed);
        return;
      case Piece::Kind::kValue:
        return AppendShown(piece.value, span);
      case Piece::Kind::kCode:
        if (piece.use->is_subject) code_.AppendStatements(span, *piece.use);
        return;
      case Piece::Kind::kChoice:
        around_.push_back(&piece);
        AppendChoice(piece.children, span, is_needed);
        return around_.pop_back();
      case Piece::Kind::kLoop:
        return AppendRows(piece, span, is_needed);
      case Piece::Kind::kGroup:
        return AppendFragment(builder_, span, [&] { AppendContent(piece, is_needed); });
    }
  }

  void AppendContent(const Piece& piece, bool is_needed) {
    around_.push_back(&piece);
    for (const Piece& child : piece.children) Append(child, is_needed);
    around_.pop_back();
  }

  /// All branches but the first share the `else`, so that a long chain does not nest.
  void AppendChoice(std::span<const Piece> branches, Span span, bool is_needed) {
    AppendNode(builder_, Syntax::kConditional, span, {}, [&] {
      builder_.Leaf(Syntax::kOther, {span.begin, span.begin});
      AppendFragment(builder_, PlaceOf(branches.front()),
                     [&] { AppendContent(branches.front(), is_needed); });
      if (branches.size() == 1) return;
      AppendFragment(builder_, {PlaceOf(branches[1]).begin, span.end}, [&] {
        for (const Piece& branch : branches.subspan(1)) AppendContent(branch, is_needed);
      });
    });
  }

  void AppendRows(const Piece& loop, Span span, bool is_needed) {
    const Span start{span.begin, span.begin};
    AppendLoop(
        builder_, span,
        [&] { AppendName(loop.value.Is(Datum::Kind::kUnknown) ? loop.value.text : "", start); },
        [&] {
          AppendNamedParameters(builder_, start,
                                {builder_.Keep(loop.name == "." ? "item" : loop.name)});
        },
        [&] {
          AppendFragment(builder_, span,
                         [&] { AppendContent(loop, is_needed || loop.use->is_subject); });
        });
  }

  void AppendName(std::string_view dotted, Span span) {
    constexpr std::size_t kMaxLinks = 16;
    const std::size_t dot = dotted.rfind('.');
    if (dotted.empty() || std::cmp_greater(std::ranges::count(dotted, '.'), kMaxLinks))
      return builder_.Leaf(Syntax::kOther, span);
    const std::string_view name = builder_.Keep(ReplaceAll(dotted.substr(dot + 1), "@", ""));
    if (dot == std::string_view::npos) return builder_.Leaf(Syntax::kIdentifier, span, name);
    AppendNode(builder_, Syntax::kMember, span, name,
               [&] { AppendName(dotted.substr(0, dot), span); });
  }

  std::string_view Decoded(std::string_view raw) {
    return builder_.Keep(std::string(builder_.DecodeMarkup(raw)));
  }

  void AppendShown(const Datum& value, Span span) {
    if (!value.Is(Datum::Kind::kText)) return AppendValue(value, span, false);
    std::vector<std::string> words;
    for (const std::string_view word :
         Split(builder_.Keep(OneLine(builder_.DecodeMarkup(value.text))), ' '))
      words.emplace_back(word);
    if (!words.empty()) builder_.Leaf(Syntax::kText, span, builder_.Keep(Join(words, " ")));
  }

  /// A pattern is as good as a constant for an address or a class, and for nothing else.
  void AppendValue(const Datum& value, Span span, bool keeps_pattern) {
    if (value.Is(Datum::Kind::kKey)) {
      AppendCall(builder_, span, {"t"},
                 [&] { builder_.Leaf(Syntax::kString, span, builder_.Keep(value.text)); });
    } else if (value.Is(Datum::Kind::kText) || (keeps_pattern && value.IsWords())) {
      builder_.Leaf(Syntax::kString, span, Decoded(value.text));
    } else if (value.IsWords()) {
      AppendNode(builder_, Syntax::kTemplate, span, {}, [&] {
        builder_.Leaf(Syntax::kString, span,
                      Decoded(std::string_view(value.text).substr(0, value.text.find(':'))));
        builder_.Leaf(Syntax::kOther, span);
      });
    } else {
      AppendName(value.Is(Datum::Kind::kUnknown) ? value.text : "", span);
    }
  }

  void AppendNote(std::string_view name, std::string_view text, Span span) {
    span.end = span.begin;
    AppendStringAttribute(builder_, span, name, builder_.Keep(std::string(text)));
  }

  void AppendAttribute(const Piece& element, const PieceAttribute& attribute, Span nowhere) {
    static const std::set<std::string_view> kPatterned = {"action", "formaction", "href", "src",
                                                          "class"};
    if (code_.AppendHandlers(element, attribute, around_) || attribute.name.starts_with("on"))
      return;
    const Datum& value = attribute.value;
    const Span span = value.use != nullptr && value.use->is_subject ? value.span : nowhere;
    // A model of Alpine or Livewire names its field as a controlled input's value does.
    const bool is_model =
        attribute.name.starts_with("x-model") || attribute.name.starts_with("wire:model");
    // An expression here would be taken for a handler, or for the field's name.
    const bool is_misleading =
        attribute.name == "href" || (attribute.name == "value" && element.IsField());
    if (is_misleading && (value.Is(Datum::Kind::kUnknown) || value.Is(Datum::Kind::kMap))) return;
    AppendNode(builder_, Syntax::kAttribute, span,
               is_model ? "value" : builder_.Keep(attribute.name), [&] {
                 if (is_model) return AppendName(value.text, span);
                 if (attribute.has_value)
                   AppendValue(
                       value, span,
                       kPatterned.contains(attribute.name) || attribute.name.starts_with("hx-"));
               });
  }

  void AppendOwnership(const Piece& element, Span span) {
    const bool is_owned = OwnerOf(element)->is_subject && element.decided_at > 0;
    if (element.use->is_subject) {
      if (!is_owned) AppendNote(note::kLent, "", span);
      return;
    }
    const PageTemplate& source = *element.use->source;
    std::vector<std::uint32_t>& ends = line_ends_[&source];
    if (ends.empty()) ends = LineEnds(source.text);
    const auto line = std::ranges::lower_bound(ends, element.span.begin) - ends.begin() + 1;
    if (element.use->is_scripted) AppendNote(note::kScripted, "", span);
    AppendNote(is_owned || element.use->is_scripted ? note::kWrittenAt : note::kGuest,
               fmt::format("{}:{}", source.path, line), span);
  }

  void AppendTag(const Piece& element, bool is_needed) {
    const Span span = PlaceOf(element);
    const PageMarking::Way way = marking_.WayTo(element, around_);
    const MarkupNode node{.span = span, .head = {std::min(span.begin + 1, way.offset), way.offset}};
    // A dot would make the tag a component's.
    AppendElement(builder_, node, builder_.Keep(ReplaceAll(element.name, ".", "-")), [&] {
      for (const PieceAttribute& attribute : element.attributes)
        AppendAttribute(element, attribute, {span.begin, span.begin});
      for (const auto& [name, text] : way.notes) AppendNote(name, text, span);
      AppendOwnership(element, span);
      AppendContent(element, is_needed || element.IsControl() || element.IsTag("label"));
    });
  }

  TreeBuilder& builder_;
  PageCode code_;
  PageMarking marking_;
  std::vector<const Piece*> around_;
  std::map<const PageTemplate*, std::vector<std::uint32_t>> line_ends_;
};

}  // namespace

void AppendPage(TreeBuilder& builder, const SourceText& source) {
  TemplateSite* site = TemplateSite::Of(source.project, source.path);
  PageTemplate subject{source.path, builder.source()};
  if (site != nullptr) {
    const PageTemplate& scanned = site->Scanned(source.path);
    if (!scanned.refusal.empty()) throw Unparsable(scanned.refusal);
    subject.directives = scanned.directives;
    subject.islands = scanned.islands;
  }
  subject.nodes = ParseMarkup(builder, builder.whole(), subject.islands, TagCase::kIgnored);

  PageRenderer renderer(site, subject);
  Piece page = renderer.Render();
  LinkedScripts scripts(source, renderer);
  scripts.AddTo(page);
  CompleteControls(renderer, page);
  PageTreeWriter(builder, source, renderer, subject).Write(page);
}

}  // namespace toolsweep
