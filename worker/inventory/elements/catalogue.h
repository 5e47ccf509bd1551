// An app's texts in English, from whatever files it keeps them in.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "worker/syntax/project.h"

namespace toolsweep {

/// The texts of all English catalogues under one folder.
class Catalogue {
 public:
  Catalogue(Project& project, std::string_view folder);

  /// Nested keys are joined by dots, and may start with the name of their file. Empty if unknown.
  std::string_view Find(std::string_view key) const;
  /// The text on which all keys that end in `.key` agree; else empty.
  std::string_view FindByEnding(std::string_view key) const;

 private:
  void Add(std::string key, std::string text);

  std::unordered_map<std::string, std::string> texts_;
  std::unordered_multimap<std::string_view, std::string_view> keys_by_last_part_;
};

/// The first text that `look_up` finds: in the app, then in each folder around it up to the root.
/// A folder is read only when it is reached, and once for all apps in it.
std::string_view NearestText(Project& project, std::string_view app_root,
                             const std::function<std::string_view(const Catalogue&)>& look_up);

using CatalogueEntries = std::vector<std::pair<std::string, std::string>>;

/// True for JSON, YAML, scripts, PHP, gettext, properties, INI, TOML and Fluent.
bool IsCatalogueFormat(std::string_view path);

/// The keys and texts of one file. What cannot be understood is left out.
CatalogueEntries ReadCatalogueFile(Project& project, std::string_view path);

}  // namespace toolsweep
