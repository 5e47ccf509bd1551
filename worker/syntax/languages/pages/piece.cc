#include "worker/syntax/languages/pages/piece.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {

const Datum* Datum::Find(std::string_view name) const {
  const auto found = std::ranges::find(entries, name, &Datum::key);
  return found == entries.end() ? nullptr : &*found;
}

const Datum* Piece::Find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &PieceAttribute::name);
  return found == attributes.end() ? nullptr : &found->value;
}

std::string_view Piece::Text(std::string_view attribute) const {
  const Datum* found = Find(attribute);
  return found != nullptr && found->IsWords() ? found->text : std::string_view();
}

void Piece::Set(std::string_view attribute, Datum given) {
  const auto found = std::ranges::find(attributes, attribute, &PieceAttribute::name);
  PieceAttribute made{std::string(attribute), std::move(given)};
  if (found == attributes.end()) return attributes.push_back(std::move(made));
  *found = std::move(made);
}

bool Piece::IsButton() const {
  const std::string_view type = Text("type");
  return IsTag("button") ||
         (IsTag("input") && (type == "submit" || type == "button" || type == "image"));
}

bool Piece::IsField() const {
  return IsTag("select") || IsTag("textarea") ||
         (IsTag("input") && !IsButton() && Text("type") != "hidden");
}

std::string Piece::Words() const {
  std::string words;
  ForEachPiece(*this, [&](const Piece& piece) {
    if (piece.kind == Kind::kValue && piece.value.IsWords())
      words.append(Trim(piece.value.text)).push_back(' ');
  });
  return std::string(Trim(words));
}

}  // namespace toolsweep
