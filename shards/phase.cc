#include "shards/phase.h"

#include <array>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::array<std::string_view, 8> kPhaseNames = {
    "detect", "inventory", "gate", "integrate", "verify", "heal", "audit", "done"};

}  // namespace

std::string_view PhaseName(Phase phase) { return kPhaseNames.at(static_cast<std::size_t>(phase)); }

std::optional<Phase> ParsePhase(std::string_view name) {
  for (std::size_t i = 0; i < kPhaseNames.size(); ++i) {
    if (kPhaseNames[i] == AsciiLower(name)) return static_cast<Phase>(i);
  }
  return std::nullopt;
}

}  // namespace toolsweep
