// What rendering a template gives, before it becomes the tree of one file.
#pragma once

#include <cstdint>
#include <limits>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/languages/pages/template_site.h"

namespace toolsweep {

/// One use of a template or a macro.
struct TemplateUse {
  const PageTemplate* source = nullptr;
  const TemplateUse* caller = nullptr;
  /// The include, call or component's tag in the caller.
  Span call;
  int depth = 0;
  /// It is the use that stands for its part of the file under analysis.
  bool is_subject = false;
  /// A script makes its elements, in the browser.
  bool is_scripted = false;
};

struct TemplateScope;

/// A place where a marker can be inserted so that it reaches an element.
struct MarkingPlace {
  enum class Style : std::uint8_t {
    kAttribute,
    kOption,      // `, "name": ""` after the arguments of a Ruby helper.
    kHtmlOption,  // The same inside `html: { }`.
  };

  const TemplateUse* use = nullptr;
  std::uint32_t offset = 0;
  Style style = Style::kAttribute;
};

/// What is known about the value of an expression.
struct Datum {
  enum class Kind : std::uint8_t {
    kUnknown,  // text: the names that lead to it, as in "ticket.title"
    kText,
    kPattern,  // text: with ":name" for each part that is unknown
    kKey,      // text: the key of a text in the app's catalogues
    kMap,
    kContent,  // A slot: `nodes`, to be rendered in `scope`.
    kBuilder,  // Of a Rails form. text: what its fields' names start with.
  };

  static constexpr int kNowhere = std::numeric_limits<int>::max();

  Kind kind = Kind::kUnknown;
  std::string text;
  /// In a map.
  std::string key;
  std::vector<Datum> entries;
  /// For an address: the names of the routes that it may lead to.
  std::vector<std::string> routes;
  /// The depth of the outermost use that passed it as an argument.
  int passed_at = kNowhere;
  const std::vector<MarkupNode>* nodes = nullptr;
  TemplateScope* scope = nullptr;
  /// For a component's attributes: the tags whose attributes they are.
  std::vector<MarkingPlace> places;
  /// For an attribute's value: where it is written.
  const TemplateUse* use = nullptr;
  Span span;

  bool Is(Kind other) const { return kind == other; }
  bool IsWords() const { return Is(Kind::kText) || Is(Kind::kPattern) || Is(Kind::kKey); }
  /// Null if the map lacks it.
  const Datum* Find(std::string_view name) const;
};

inline Datum TextDatum(std::string_view text) { return {Datum::Kind::kText, std::string(text)}; }

struct PieceAttribute {
  std::string name;
  Datum value;
  bool has_value = true;
};

struct Piece {
  enum class Kind : std::uint8_t {
    kElement,  // name: the tag
    kValue,    // Shows `value`.
    kCode,     // The content of a script.
    kChoice,   // Its children are its branches.
    kLoop,     // Over `value`. name: its variable.
    kGroup,
  };

  Kind kind = Kind::kElement;
  const TemplateUse* use = nullptr;
  Span span;
  std::string name;
  Datum value;
  /// A list, so that what Find returned stays valid when another attribute is set.
  std::list<PieceAttribute> attributes;
  std::vector<Piece> children;
  std::vector<MarkingPlace> places;
  /// The depth of the use that says what the element does.
  int decided_at = Datum::kNowhere;
  /// It, or something below it, belongs to the file under analysis.
  bool holds_own = false;

  bool IsTag(std::string_view tag) const { return kind == Kind::kElement && name == tag; }
  /// Null if it has no such attribute.
  const Datum* Find(std::string_view attribute) const;
  /// Empty unless the attribute's value is known, at least in part.
  std::string_view Text(std::string_view attribute) const;
  /// Adds or replaces an attribute.
  void Set(std::string_view attribute, Datum given);
  void Set(std::string_view attribute, std::string_view text) { Set(attribute, TextDatum(text)); }

  bool IsField() const;
  bool IsButton() const;
  bool IsControl() const { return IsTag("form") || IsTag("a") || IsButton() || IsField(); }
  /// The words between its tags.
  std::string Words() const;
};

using Pieces = std::vector<Piece>;

/// Visits `piece` and all below it, outer ones first.
template <typename AnyPiece, typename Visitor>
void ForEachPiece(AnyPiece& piece, const Visitor& visit) {
  visit(piece);
  for (AnyPiece& child : piece.children) ForEachPiece(child, visit);
}

}  // namespace toolsweep
