// An app's texts in English, from whatever files it keeps them in.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "worker/syntax/project.h"

namespace toolsweep {

/// Get one with `project.Derived<Catalogue>(app_root)`.
class Catalogue {
 public:
  /// Reads the catalogues of the app, then those of the rest of the repository.
  Catalogue(Project& project, std::string_view app_root);

  /// Nested keys are joined by dots, and may start with the name of their file. Empty if unknown.
  std::string_view Find(std::string_view key) const;
  /// The text on which all keys that end in `.key` agree; else empty.
  std::string_view FindByEnding(std::string_view key) const;

 private:
  void Add(std::string key, std::string text);

  std::unordered_map<std::string, std::string> texts_;
  std::unordered_multimap<std::string_view, std::string_view> keys_by_last_part_;
};

using CatalogueEntries = std::vector<std::pair<std::string, std::string>>;

/// True for JSON, YAML, scripts, PHP, gettext, properties, INI, TOML and Fluent.
bool IsCatalogueFormat(std::string_view path);

/// The keys and texts of one file. What cannot be understood is left out.
CatalogueEntries ReadCatalogueFile(Project& project, std::string_view path);

}  // namespace toolsweep
