#pragma once

#include <string>

#include "coordinator/phases/integrate/batch.h"

// A batch goes into the work tree in three steps. `pipeline.batch` in the manifest says at every
// moment what a later run must do to finish it or take it back.

namespace toolsweep {

/// Writes the files. Throws first if that could lose or commit someone's uncommitted work.
void BeginBatch(Run& run, Batch& batch);

/// A file that someone has changed since keeps their work, and loses only our insertions.
void AbandonBatch(Run& run);

/// Records the batch in the manifest, and commits it if the policy says so.
void CompleteBatch(Run& run, const Batch& batch);

/// Finishes or takes back the batch that an earlier run left, if any.
void RecoverBatch(Run& run);

}  // namespace toolsweep
