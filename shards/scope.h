#pragma once

#include <string>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

class Manifest;

/// The part of a repository that commands work on for now. What lies outside stays as it is. It is
/// kept as `pipeline.scope`, so that the gate asks for the same tools as the run that stopped
/// there.
struct Scope {
  /// Something is inside if it is in any of the areas and under any of the globs.
  std::vector<std::string> areas;
  std::vector<std::string> paths;
  bool read_only = false;

  bool IsWhole() const { return areas.empty() && paths.empty() && !read_only; }
  /// An area is read as a whole, so one that a glob only touches is inside.
  bool HoldsArea(const Json& area) const;
  bool HoldsTool(const Json& tool) const;
  /// As on a command line, each with a space before it.
  std::string Options() const;
};

Scope ScopeOf(const Manifest& manifest);
void SetScope(Manifest& manifest, const Scope& scope);

/// Throws an InputError for an id or a glob that names no area.
void CheckScope(const Manifest& manifest);

}  // namespace toolsweep
