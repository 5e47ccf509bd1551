// What a selector can know an element by, as far as source code tells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/tree.h"

namespace toolsweep {

/// Stands in a value for a part that is known only when the app runs.
inline constexpr char kValueHole = '\1';

struct ElementTrait {
  std::string attribute;  ///< In lower case. Empty for the tag alone.
  std::string value;      ///< May have holes.
};

/// As the page spells it, or empty if no selector of ours uses that attribute.
std::string TraitAttribute(std::string_view written);

/// An id, or a name that is there for tests: nothing else is likely to bear it by chance.
bool IsUniqueName(const ElementTrait& trait);

/// A template literal or a `+`.
bool JoinsStrings(Node node);

/// The text that an expression gives, with a hole for each part that is not a constant.
std::string TextWithHoles(Node expression);

/// Each value that the element's own attributes may have.
std::vector<ElementTrait> TraitsOf(Node element);

/// Those that it has whenever it is shown, each class on its own, the most telling first.
std::vector<ElementTrait> ConstantTraitsOf(Node element);

struct MarkupTag {
  std::string name;  ///< Empty if it is not known.
  std::vector<ElementTrait> traits;
};

/// The start tags in a string of a script, which may begin or end in the middle of one.
std::vector<MarkupTag> TagsInText(std::string_view text);

/// True if an attribute written as `written` may turn out to match `wanted`.
bool MayMatchTrait(std::string_view written, const ElementTrait& wanted);

/// `tag` may be empty.
std::string SelectorOfTrait(std::string_view tag, const ElementTrait& trait);

}  // namespace toolsweep
