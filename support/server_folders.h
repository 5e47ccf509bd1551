// Projects whose server renders their pages from templates.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"

namespace toolsweep {

struct ServerFolder {
  std::string root;
  /// "django", "flask", "rails", "laravel", "symfony", "go" or "nunjucks".
  std::string_view stack;
  /// Sorted, and without those of e-mails and tests. The views point into the file index.
  std::vector<std::string_view> templates;
};

/// Those that have a template, in the order of their roots. A template belongs to the nearest one.
std::vector<ServerFolder> FindServerFolders(const FileIndex& files);

}  // namespace toolsweep
