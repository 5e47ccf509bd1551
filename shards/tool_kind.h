#pragma once

#include "shards/tool.h"
#include "support/json.h"

namespace toolsweep {

/// Attributes on its form make the browser offer it, with no runtime.
inline bool IsDeclarative(const Json& tool) { return StringAt(tool, "kind") == "declarative"; }

/// It only fills in. A declarative tool submits by itself only if it purely reads.
inline bool LeavesLastClick(const Json& tool) {
  return IsTrue(tool, "fillOnly") || (IsDeclarative(tool) && MutationOf(tool) != Mutation::kNone);
}

}  // namespace toolsweep
