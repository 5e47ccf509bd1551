// Which scripts under a folder may use a component, going by their bytes alone. Parses none.
#pragma once

#include <string_view>

#include "worker/syntax/project.h"

namespace toolsweep {

/// Those that hold `<Name` or `<its-name`, or import or rename it.
const Project::Paths& UsersOfName(Project& project, std::string_view folder, std::string_view name);

/// Those that hold `<Name` or `Name as`.
const Project::Paths& UsersOfTag(Project& project, std::string_view folder, std::string_view name);

/// Those that take the default export of the file at `path`, or load it with `import()`.
const Project::Paths& UsersOfDefault(Project& project, std::string_view folder,
                                     std::string_view path);

extern const FileQuestion kUsesName;
extern const FileQuestion kUsesTag;
extern const FileQuestion kUsesDefault;

}  // namespace toolsweep
