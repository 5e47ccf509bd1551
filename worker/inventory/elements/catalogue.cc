#include "worker/inventory/elements/catalogue.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/call_sites.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

/// locales/en.json, lang/en-US/auth.php, devise.en.yml, messages_en.properties
bool IsEnglishCatalogue(const std::string& path) {
  static const RE2 kEnglish(R"((?i)(?:^|[/._-])(?:en(?:[-_](?:us|gb))?|english)[/.])", RE2::Latin1);
  static const RE2 kHome(R"((?i)locale|lang|i18n|intl|l10n|translat|messages|dictionar|strings)",
                         RE2::Latin1);
  if (!IsCatalogueFormat(path) || !RE2::PartialMatch(path, kEnglish) || IsTestOrStory(path))
    return false;
  return path.ends_with(".json") || RE2::PartialMatch(path, kHome);
}

/// Where two files of a folder have a key, US spelling wins, then the default namespace.
struct CatalogueFiles {
  CatalogueFiles(Project& project, std::string_view folder) {
    static const NameSet kDefaults = "en.* en-US.* common.* translation.* messages.* index.*";
    for (const std::string& path : project.files().Under(folder)) {
      if (IsEnglishCatalogue(path)) paths.emplace_back(path);
    }
    std::ranges::stable_sort(paths, {}, [](std::string_view path) {
      return std::pair(Contains(path, "GB"), !kDefaults.Has(BaseName(path)));
    });
  }

  std::vector<std::string_view> paths;
};

std::string_view LastPartOfKey(std::string_view key) { return key.substr(key.rfind('.') + 1); }

}  // namespace

Catalogue::Catalogue(Project& project, std::string_view folder) {
  for (const std::string_view path : project.Derived<CatalogueFiles>(folder).paths) {
    const std::string_view file = BaseName(path);
    const std::string space(file.substr(0, file.find('.')));
    const bool is_namespace = !IsEnglishCatalogue("locales/" + std::string(file));
    for (auto& [key, text] : ReadCatalogueFile(project, path)) {
      // Rails, and scripts that export all languages as one object, start with the language.
      if (key.starts_with("en.")) key.erase(0, key.find('.') + 1);
      if (is_namespace) texts_.emplace(std::string(space).append(".").append(key), text);
      Add(std::move(key), std::move(text));
    }
  }
}

void Catalogue::Add(std::string key, std::string text) {
  const auto [entry, is_new] = texts_.emplace(std::move(key), std::move(text));
  if (is_new) keys_by_last_part_.emplace(LastPartOfKey(entry->first), entry->first);
}

std::string_view Catalogue::Find(std::string_view key) const {
  // Plural forms, and formats that keep a note beside the text.
  for (const char* suffix :
       {"", "_one", ".one", "_other", ".other", ".message", ".defaultMessage", ".string"}) {
    const auto entry = texts_.find(std::string(key).append(suffix));
    if (entry != texts_.end()) return entry->second;
  }
  return {};
}

std::string_view Catalogue::FindByEnding(std::string_view key) const {
  const std::string ending = std::string(".").append(key);
  std::string_view agreed;
  for (auto [entry, end] = keys_by_last_part_.equal_range(LastPartOfKey(key)); entry != end;
       ++entry) {
    if (!entry->second.ends_with(ending)) continue;
    const std::string_view text = Find(entry->second);
    if (!agreed.empty() && text != agreed) return {};
    agreed = text;
  }
  return agreed;
}

std::string_view NearestText(Project& project, std::string_view app_root,
                             const std::function<std::string_view(const Catalogue&)>& look_up) {
  const std::string start = JoinPath("", app_root);
  std::size_t files_seen = 0;
  for (std::string_view folder = start;; folder = DirName(folder)) {
    const std::size_t files = project.Derived<CatalogueFiles>(folder).paths.size();
    if (std::exchange(files_seen, files) < files) {
      const std::string_view text = look_up(project.Derived<Catalogue>(folder));
      if (!text.empty()) return text;
    }
    if (folder.empty()) return {};
  }
}

}  // namespace toolsweep
