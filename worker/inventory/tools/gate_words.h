// The words that call for each gate.
#pragma once

#include <array>
#include <string_view>

#include "worker/inventory/words.h"

namespace toolsweep {

struct GateRule {
  std::string_view name;
  std::string_view concern;
  /// In the code's names, a request's path or the UI's words.
  NameSet words;
  /// Only in the names of fields.
  NameSet fields;
  /// In labels of other languages: words in Latin letters, and parts of text in other scripts.
  NameSet foreign_words;
  NameSet foreign_text;
};

const std::array<GateRule, 4>& GateRules();

/// The name of the gate that a label in another language than English calls for; else empty.
std::string_view GateOfForeignLabel(std::string_view label);

}  // namespace toolsweep
