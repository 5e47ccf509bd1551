// Turns each format of translation file into keys and texts.
#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/inventory/elements/catalogue.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxKeyBytes = 512;

std::string NestedKey(std::string_view outer, std::string_view key) {
  return std::string(outer).append(outer.empty() || key.empty() ? "" : ".").append(key);
}

std::string Unquoted(std::string_view text) {
  text = Trim(text);
  if (text.size() < 2 || (text[0] != '"' && text[0] != '\'') || text.back() != text[0])
    return std::string(text);
  return ReplaceAll(text.substr(1, text.size() - 2), std::string{'\\', text[0]}, text.substr(0, 1));
}

/// JSON, or a script whose objects hold the texts.
void AddScriptEntries(Node node, const std::string& key, CatalogueEntries& entries) {
  if (key.size() > kMaxKeyBytes || node.Is(Syntax::kFunction)) return;
  if (node.Is(Syntax::kString) && !key.empty()) entries.emplace_back(key, node.text());
  for (Node child : node.children()) {
    AddScriptEntries(child, child.Is(Syntax::kProperty) ? NestedKey(key, child.text()) : key,
                     entries);
  }
}

/// `budget` bounds the work, which aliases can make exponential.
void AddYamlEntries(const YAML::Node& node, const std::string& key, std::size_t& budget,
                    CatalogueEntries& entries) {
  if (node.IsScalar()) entries.emplace_back(key, node.Scalar());
  if (!node.IsMap() || key.size() > kMaxKeyBytes) return;
  for (const auto& entry : node) {
    if (budget == 0) return;
    --budget;
    AddYamlEntries(entry.second, NestedKey(key, entry.first.Scalar()), budget, entries);
  }
}

CatalogueEntries ReadYamlCatalogue(std::string_view text) {
  CatalogueEntries entries;
  std::size_t budget = text.size();
  try {
    AddYamlEntries(YAML::Load(std::string(text)), "", budget, entries);
  } catch (const YAML::Exception&) {
    return {};
  }
  return entries;
}

CatalogueEntries ReadGettextCatalogue(std::string_view text) {
  CatalogueEntries entries;
  std::string* open = nullptr;  // What a line that starts with a quote continues.
  for (std::string_view line : Split(text, '\n')) {
    line = Trim(line);
    if (line.starts_with("msgid ")) {
      open = &entries.emplace_back().first;
    } else if (!entries.empty() && (line.starts_with("msgstr ") || line.starts_with("msgstr[0]"))) {
      open = &entries.back().second;
    } else if (!line.starts_with('"')) {
      open = nullptr;
    }
    if (open != nullptr && Contains(line, "\"")) *open += Unquoted(line.substr(line.find('"')));
  }
  return entries;
}

/// `key = text` lines under `[section]` headings.
CatalogueEntries ReadLineCatalogue(std::string_view text) {
  CatalogueEntries entries;
  std::string section;
  for (std::string_view line : Split(text, '\n')) {
    line = Trim(line);
    const std::size_t equals = line.find('=');
    if (line.starts_with('[') && line.ends_with(']')) {
      section = Unquoted(line.substr(1, std::min(line.size() - 2, kMaxKeyBytes)));
    } else if (equals != std::string_view::npos && line[0] != '#' && line[0] != ';') {
      entries.emplace_back(NestedKey(section, Unquoted(line.substr(0, equals))),
                           Unquoted(line.substr(equals + 1)));
    }
  }
  return entries;
}

/// return ['key' => 'text', 'group' => [...]];
CatalogueEntries ReadPhpCatalogue(std::string_view text) {
  static const RE2 kToken(R"re(('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(\s*=>)?|([\[(])|([\])]))re",
                          RE2::Latin1);
  const std::string code = BlankComments(text);
  CatalogueEntries entries;
  std::vector<std::string> groups = {""};
  std::string key;
  re2::StringPiece rest(code);
  for (std::string quoted, arrow, opens, closes;
       RE2::FindAndConsume(&rest, kToken, &quoted, &arrow, &opens, &closes);) {
    const std::string whole = NestedKey(groups.back(), key).substr(0, kMaxKeyBytes);
    if (!opens.empty()) groups.push_back(whole);
    if (!closes.empty() && groups.size() > 1) groups.pop_back();
    if (!quoted.empty() && arrow.empty() && !key.empty())
      entries.emplace_back(whole, Unquoted(quoted));
    key = arrow.empty() ? "" : Unquoted(quoted);
  }
  return entries;
}

}  // namespace

bool IsCatalogueFormat(std::string_view path) {
  static const NameSet kExtensions =
      ".json .js .mjs .ts .yml .yaml .po .php .properties .ini .toml .ftl";
  return kExtensions.Has(Extension(path));
}

CatalogueEntries ReadCatalogueFile(Project& project, std::string_view path) {
  static const NameSet kScripts = ".json .js .mjs .ts";
  const std::string_view extension = Extension(path);
  CatalogueEntries entries;
  std::string_view text = project.Text(path);
  text.remove_prefix(ByteOrderMarkSize(text));
  if (kScripts.Has(extension)) {
    AddScriptEntries(project.Load(path).root(), "", entries);
  } else if (extension == ".yml" || extension == ".yaml") {
    entries = ReadYamlCatalogue(text);
  } else if (extension == ".po") {
    entries = ReadGettextCatalogue(text);
  } else {
    entries = extension == ".php" ? ReadPhpCatalogue(text) : ReadLineCatalogue(text);
  }
  std::erase_if(entries, [](const auto& entry) { return entry.second.empty(); });
  return entries;
}

}  // namespace toolsweep
