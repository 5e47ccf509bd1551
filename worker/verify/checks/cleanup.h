#pragma once

#include <string_view>

#include "worker/verify/checks/signs.h"

namespace toolsweep {

enum class Cleanup {
  kUndone,       ///< In the page, and the effect was seen to be gone.
  kReset,        ///< By the app's reset command, and the effect was seen to be gone.
  kResetUnseen,  ///< The command ran, but no page had shown the effect.
  kImpossible,
};

/// Takes a server write back: by the tool's `undo`, else by the app's reset command. The scene
/// shows the page on which `signs` were found. Throws a Finding if that was tried and did not work.
Cleanup CleanUp(Scene& scene, const RunTrace& trace, const Signs& signs);

/// Throws CheckFailed if the tool's page, freshly loaded, has fewer entries than before the run.
void CheckNoEntryLost(Scene& scene, const RunTrace& trace, std::string_view culprit);

}  // namespace toolsweep
