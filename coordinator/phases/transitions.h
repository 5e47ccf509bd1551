#pragma once

#include "shards/manifest.h"

namespace toolsweep {

/// Moves to the next phase if the manifest meets the condition for it, and says whether it did.
/// What a manifest cannot show (the completeness pass, a green build, the pass after healing, the
/// audit) is the caller's to have done.
bool Advance(Manifest& manifest);

/// Goes back to the earliest phase that has work, after a decision or an edit by hand. A tool
/// whose entry no longer matches its table in the code is integrated again.
void Rewind(Manifest& manifest);

/// Goes back to `phase`. Leaving `done` closes the wave, so the next edit takes a new baseline.
void Reopen(Manifest& manifest, Phase phase);

bool HasPendingArea(const Manifest& manifest);
bool HasCommitPolicy(const Manifest& manifest);
bool HasReachedDone(const Manifest& manifest);

/// What it does may not be what a person approved: it was rejected, its action has changed, or
/// verification could not show it to be as harmless as it says.
bool MustNotBeExposed(const Json& tool);

/// In the code, though it must not be exposed.
bool NeedsWithdrawal(const Json& tool);

}  // namespace toolsweep
