#pragma once

#include <string_view>

namespace toolsweep {

/// What the name of a folder suggests about the files in it. Only a suggestion: a product may
/// have a page called "tests" or "vendor".
enum class FolderRole {
  kSource,
  kTesting,  ///< Tests, stories, mocks and fixtures.
  kForeign,  ///< Built, generated or vendored: nobody edits it here.
};

FolderRole RoleOfFolder(std::string_view name);

}  // namespace toolsweep
