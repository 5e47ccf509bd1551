#pragma once

#include <optional>
#include <string_view>

namespace toolsweep {

/// In the order in which a run passes through them.
enum class Phase { kDetect, kInventory, kGate, kIntegrate, kVerify, kHeal, kAudit, kDone };

std::string_view PhaseName(Phase phase);
std::optional<Phase> ParsePhase(std::string_view name);

}  // namespace toolsweep
