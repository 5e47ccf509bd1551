// What an app needs besides the markers: the runtime, its start, the tool tables and the note on
// the origin trial. It comes with the app's first tool and goes with its last.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coordinator/phases/integrate/batch.h"
#include "coordinator/phases/integrate/generated_files.h"

namespace toolsweep {

/// Records an insertion that starts the runtime, unless an earlier record covers it. The result is
/// for the `edits` of the tool that needs it.
Json NeedRuntimeStart(Batch& batch, const std::string& app, Json edit);

/// Likewise for a file that a starter adds. Null if it is a part of the runtime's folder.
Json NeedStarterFile(Batch& batch, const std::string& app, const std::string& path,
                     const std::string& text);

/// Notes as going what no tool needs after the batch, and deletes the runtimes that nothing loads.
void ReleaseSetup(Batch& batch, const Manifest& manifest,
                  const std::function<bool(const std::string& path)>& may_edit);

/// Vendors the runtime for the apps of `tools`, and writes their tables anew.
void GenerateFiles(Batch& batch, Run& run, const std::vector<Json*>& tools);

/// Writes the batch's setup into the manifest. Paths that others have listed there stay.
void RecordSetup(Manifest& manifest, const Batch& batch);

}  // namespace toolsweep
