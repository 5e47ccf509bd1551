#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/inventory/elements/markup.h"

namespace toolsweep {

/// Something that a person fills in, and what the app accepts there.
struct Field {
  enum class Type : std::uint8_t { kString, kNumber, kInteger, kBoolean, kFile };

  /// The name in the tool's schema.
  std::string param;
  /// Absent for a field that only a validator tells of.
  Placed input;
  // How to find it in the page; each may be empty.
  std::string name;
  std::string id;
  std::string label;
  std::string placeholder;

  Type type = Type::kString;
  bool is_secret = false;
  bool is_required = false;
  /// It starts with a value, so a caller may leave it out.
  bool is_prefilled = false;
  bool has_live_options = false;
  /// The page does not hold the values of its options, so they are given by what they show.
  bool is_chosen_by_text = false;
  std::vector<std::string> options;
  std::string format;
  std::string pattern;
  /// The length of a string, the value of a number.
  std::optional<double> minimum;
  std::optional<double> maximum;
  bool excludes_minimum = false;
  bool excludes_maximum = false;
  /// There is an upper limit, be it no number. For a date, that is nearly always today.
  bool has_ceiling = false;
  std::optional<double> multiple_of;
  /// What the app's validator says about it.
  std::string description;
};

/// Reads one input. `holder` is the element that names it: the input itself, or a form library's
/// wrapper around it.
Field ReadField(Context& context, const Placed& holder, const Placed& input);

/// Its `type`, be that an attribute or an option of the call that registers it.
std::string_view TypeOfInput(Context& context, const Placed& input);

/// The name that an element is registered under in a form; empty if it has none.
std::string_view FormNameOf(Context& context, const Placed& placed);

/// The variable or member that a controlled input shows: `title` for value={draft.title}.
Node BoundValueOf(Node input);

std::optional<double> ParseNumber(std::string_view text);
/// `user.name ?? ""` counts, since a form that edits something starts with its values.
bool StartsFilled(const Value& initial);
/// A regular expression as JSON Schema states it; empty if it cannot.
std::string PatternOf(const Value& regex);

}  // namespace toolsweep
