#include "worker/inventory/elements/translations.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <vector>

#include "support/text.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

std::vector<std::string_view> CataloguesUnder(const FileIndex& files, std::string_view folder) {
  static const NameSet kEnglish =
      "*/en.json */en-US.json */en-GB.json */en_US.json */en/* */en-US/*";
  std::vector<std::string_view> catalogues;
  for (const std::string& path : files.Under(folder)) {
    if (path.ends_with(".json") && kEnglish.Has(path)) catalogues.emplace_back(path);
  }
  return catalogues;
}

/// Catalogues nest their keys, or spell them out with dots.
std::string_view LookUp(Node catalogue, std::string_view key) {
  Node entry = catalogue.Find(Syntax::kProperty, key).last();
  if (!entry) {
    entry = catalogue;
    for (const std::string_view part : Split(key, '.'))
      entry = entry.Find(Syntax::kProperty, part).last();
  }
  return entry.Is(Syntax::kString) ? entry.text() : std::string_view();
}

std::string WordsOfKey(std::string_view key) {
  static const NameSet kSlots = "title label header heading text button name placeholder";
  std::vector<std::string_view> parts = Split(key, '.');
  if (parts.size() > 1 && kSlots.Has(parts.back())) parts.pop_back();
  return parts.empty() ? std::string() : Capitalise(Join(SplitWords(parts.back()), " "));
}

}  // namespace

std::string Translate(Context& context, std::string_view key) {
  if (key.empty() || Contains(key, " ") || key.ends_with('.') ||
      (IsCapitalised(key) && !Contains(key, "."))) {
    return std::string(key);
  }
  key = key.substr(key.find(':') + 1);  // Past the namespace, if there is one.
  Project& project = context.project();
  std::optional<std::vector<std::string_view>>& catalogues = context.catalogues();
  if (!catalogues) {
    catalogues = CataloguesUnder(project.files(), context.app_root());
    if (catalogues->empty()) catalogues = CataloguesUnder(project.files(), "");
  }

  const std::string quoted_start = fmt::format("\"{}", key.substr(0, key.find('.')));
  for (const std::string_view path : *catalogues) {
    if (catalogues->size() > 1 && !Contains(project.Text(path), quoted_start)) continue;
    std::string text(LookUp(project.Load(path).root().first(), key));
    if (text.empty()) continue;
    static const RE2 kPlaceholder(R"(\s*\{+[^}]*\}+|</?\w+/?>)");
    RE2::GlobalReplace(&text, kPlaceholder, "");
    return text;
  }
  return WordsOfKey(key);
}

}  // namespace toolsweep
