#pragma once

#include <string>

#include "shards/manifest.h"

namespace toolsweep {

/// Stands for a tool's whole entry. The page gets it with what it shows and sends it back with a
/// decision, which counts only while the entry is still that one.
std::string SealOf(const Json& tool);

/// {"commits", "commitState", "disposableData"}, as the manifest has them now.
Json PolicyOf(const Manifest& manifest);

/// Hands one decision of the page to the gate. `action` says which:
///
///     approve   one tool, with "note", "fillOnly", "productionEffect" and "liftGate"
///     edit      one tool, with "name" and "description"
///     retry     one tool
///     bulk, reject, undecide
///     policy    with "policy", and "was" for the policy that the page showed
///
/// `tools` lists the tools as [id, seal]. The result is {"tools": [[id, seal]]} for those that it
/// has changed, as they are now. Throws an InputError, and changes nothing, if the gate refuses or
/// a seal no longer fits.
Json ApplyDecision(Manifest& manifest, const Json& decision, bool has_git);

}  // namespace toolsweep
