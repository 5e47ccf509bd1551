#include "worker/syntax/languages/pages/page_controls.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "support/text.h"
#include "worker/syntax/languages/pages/page_openers.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

Datum WordsOfLabel(const Piece& label) {
  Datum words = TextDatum(label.Words());
  ForEachPiece(label, [&](const Piece& piece) {
    if (piece.value.Is(Datum::Kind::kKey) && !words.Is(Datum::Kind::kKey)) words = piece.value;
  });
  return words;
}

/// A label and its field may come from different files or helpers. Where ids repeat, the label
/// before a field is its own.
void JoinLabels(Piece& page) {
  std::map<std::string, const Piece*, std::less<>> labels;
  const auto note_label = [&](const Piece& piece) {
    if (piece.IsTag("label") && !piece.Text("for").empty())
      labels[std::string(piece.Text("for"))] = &piece;
  };
  ForEachPiece(page, note_label);
  ForEachPiece(page, [&](Piece& piece) {
    note_label(piece);
    const auto label = piece.IsField() ? labels.find(piece.Text("id")) : labels.end();
    if (label == labels.end() || piece.Find("aria-label") != nullptr) return;
    if (Datum words = WordsOfLabel(*label->second); !words.text.empty())
      piece.Set("label", std::move(words));
  });
}

/// The fields of a page that edits something start with its values.
void NotePrefilled(const PageRenderer& renderer, Piece& page) {
  static const RE2 kEditing("(?i)edit|update|settings|profile|preferences");
  const std::string names = renderer.route() != nullptr
                                ? renderer.route()->handler + renderer.route()->path
                                : std::string(renderer.page().path);
  if (!RE2::PartialMatch(names, kEditing)) return;
  ForEachPiece(page, [](Piece& piece) {
    const Datum* name = piece.Find("name");
    const bool is_made_by_helper = name != nullptr && name->use == nullptr;
    const bool shows_value = piece.Find("value") != nullptr || !piece.children.empty();
    if (piece.IsField() && (is_made_by_helper || shows_value)) piece.Set("defaultValue", "");
  });
}

/// The browser sends only what has a name. A switch often leaves that to a hidden field beside it.
void LeaveOutUnsentFields(Piece& piece, bool is_sent) {
  is_sent = piece.IsTag("form") ? piece.Find("method") != nullptr : is_sent;
  std::string_view hidden_name;
  for (Piece& child : piece.children) {
    LeaveOutUnsentFields(child, is_sent);
    if (child.Text("type") == "hidden") hidden_name = child.Text("name");
    const auto names_it = [](const PieceAttribute& attribute) {
      return attribute.name == "name" || attribute.name == "id" ||
             Contains(attribute.name, "model");
    };
    if (!is_sent || !child.IsField() || std::ranges::any_of(child.attributes, names_it)) continue;
    if (child.Text("type") != "checkbox" || hidden_name.empty() ||
        hidden_name.find_first_of("\"\\:\n") != std::string_view::npos) {
      child.Set("disabled", "");
      continue;
    }
    child.Set(note::kSelector, fmt::format(R"([name="{}"] ~ [type=checkbox])", hidden_name));
    child.Set("name", hidden_name);
  }
}

void NoteHook(Piece& button) {
  static const RE2 kOpens(
      "aria-(?:haspopup|expanded|controls)|.*(?:toggle|target|dismiss|modal|dialog).*|wire:.*|"
      "form");
  static const RE2 kHooks("id|refs|data-.*");
  const auto has = [&](const RE2& pattern) {
    return std::ranges::any_of(button.attributes, [&](const PieceAttribute& attribute) {
      return RE2::FullMatch(attribute.name, pattern) && !attribute.name.starts_with("data-toggle-");
    });
  };
  if (!has(kOpens) && (has(kHooks) || Contains(button.Text("class"), "js-")))
    button.Set(note::kHooked, "");
}

bool SaysWhatToDo(std::string_view attribute) {
  static const RE2 kDeciding(
      R"(action|method|href|formaction|name|on\w+|@.+|x-on:.+|wire:(?:click|submit).*)"
      R"(|(?:data-)?hx-(?:get|post|put|patch|delete)|data-(?:action|.*method|.*url))");
  return RE2::FullMatch(attribute, kDeciding);
}

/// Returns the depth of the outermost use that gives a control at or below `piece`.
int DecideOwners(Piece& piece) {
  int controls = Datum::kNowhere;
  for (Piece& child : piece.children) controls = std::min(controls, DecideOwners(child));
  if (piece.kind == Piece::Kind::kElement) {
    int& depth = piece.decided_at;
    depth = std::min(depth, piece.use->depth);
    for (const PieceAttribute& attribute : piece.attributes) {
      if (attribute.value.passed_at < depth && SaysWhatToDo(attribute.name))
        depth = attribute.value.passed_at;
    }
    const bool is_hidden = piece.IsTag("input") && piece.Text("type") == "hidden";
    if (is_hidden && piece.Text("name") == "_method" && piece.Find("value") != nullptr) {
      controls = piece.Find("value")->passed_at;
    }
    if (piece.IsTag("form")) depth = std::min(depth, controls);
    // A field of a form object counts as written where that object comes from.
    if (piece.IsField() && depth < piece.use->depth) controls = std::min(controls, depth);
    if (piece.IsField() || piece.IsButton()) controls = std::min(controls, piece.use->depth);
  }
  return controls;
}

bool NoteOwnPieces(Piece& piece) {
  piece.holds_own =
      piece.use->is_subject || (piece.kind == Piece::Kind::kElement && OwnerOf(piece)->is_subject);
  for (Piece& child : piece.children) piece.holds_own = NoteOwnPieces(child) || piece.holds_own;
  return piece.holds_own;
}

}  // namespace

const TemplateUse* OwnerOf(const Piece& element) {
  const TemplateUse* use = element.use;
  while (use->caller != nullptr && use->depth > element.decided_at) use = use->caller;
  return use;
}

void CompleteControls(PageRenderer& renderer, Piece& page) {
  ForEachPiece(page, [&](Piece& piece) {
    if (piece.kind == Piece::Kind::kElement) NoteRequest(renderer, piece);
  });
  if (renderer.site() != nullptr) {
    JoinLabels(page);
    NotePrefilled(renderer, page);
    LeaveOutUnsentFields(page, false);
    ForEachPiece(page, [](Piece& piece) {
      if (piece.IsButton()) NoteHook(piece);
    });
  }
  NoteOpeners(renderer, page);
  DecideOwners(page);
  NoteOwnPieces(page);
}

}  // namespace toolsweep
