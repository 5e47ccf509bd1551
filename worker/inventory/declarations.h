// From a use of a name to where its own file declares it.
#pragma once

#include "worker/syntax/source_file.h"

namespace toolsweep {

/// Null for a global, and for any node but an identifier.
inline const Declaration* DeclarationOf(Node name) {
  return name.Is(Syntax::kIdentifier) ? name.file().Lookup(name.text(), name) : nullptr;
}

/// The kVariable that declares just this name, as `const name = value` does; else absent.
inline Node VariableOf(Node name) {
  const Declaration* declared = DeclarationOf(name);
  const Node variable = declared != nullptr ? declared->node.parent() : Node();
  return variable.Is(Syntax::kVariable) ? variable : Node();
}

}  // namespace toolsweep
