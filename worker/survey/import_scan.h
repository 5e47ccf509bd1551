#pragma once

#include <string_view>
#include <vector>

#include "worker/syntax/module_clause.h"

namespace toolsweep {

/// One name that a file takes from a module.
struct ImportedName {
  std::string_view specifier;
  std::string_view name;   ///< In that module. Empty for an import that only runs it.
  std::string_view alias;  ///< What this file, or for a re-export its importers, call it.
};

/// The views point into the scanned text. Imports of types are left out.
struct ModuleOutline {
  std::vector<ImportedName> imports;    ///< Static, dynamic and required.
  std::vector<ImportedName> reexports;  ///< `export *` has kWholeModule as its name and alias.
  std::vector<std::string_view> exports;

  /// By its own code or a named re-export.
  bool Exports(std::string_view name) const;
};

/// Reads a script's imports and exports without parsing it. In a file
/// that has no other code, what is imported and then exported counts as re-exported.
ModuleOutline ScanModule(std::string_view text);

}  // namespace toolsweep
