#pragma once

#include <map>
#include <string>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// The folder of an app that holds the runtime and the tool tables.
struct RuntimeFolder {
  std::string path;
  std::string extension;  ///< ".ts" or ".js".

  std::string Index() const { return path + "/index" + extension; }
  std::string Table(const std::string& area) const;
};

/// From an entry of `pipeline.runtimes`.
RuntimeFolder FolderOfRuntime(const Json& runtime);

using GeneratedFiles = std::map<std::string, std::string>;

/// The runtime, and these files of templates/typings/.
GeneratedFiles VendoredRuntime(const RuntimeFolder& folder,
                               const std::vector<std::string>& typings);

/// One table for each area of `tools`, and the index that hands them to the runtime.
GeneratedFiles ToolTables(const RuntimeFolder& folder, const std::vector<const Json*>& tools);

/// The definitions in the text of a table, by name. Null if they are no longer plain JSON.
Json DefinitionsInTable(std::string_view text);

/// The section for the app's README, with "\n" for line ends.
std::string OriginTrialNote();

}  // namespace toolsweep
