#include "worker/plan/prettier.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "shards/edits.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Its text in any of the syntaxes that Prettier reads, or nothing.
std::optional<std::string> PrettierConfigIn(const FileIndex& files, std::string_view folder) {
  for (const char* stem : {".prettierrc", "prettier.config"}) {
    for (const char* extension :
         {"", ".json", ".yaml", ".yml", ".toml", ".js", ".cjs", ".mjs", ".ts"}) {
      const std::string path = JoinPath(folder, std::string(stem) + extension);
      if (files.Contains(path)) return ReadHint(files, path);
    }
  }
  const Json package = ReadJsonConfig(files, JoinPath(folder, "package.json"));
  if (package.contains("prettier")) return CompactJson(package["prettier"]);
  return std::nullopt;
}

bool MayBeExempted(std::string_view path, std::string_view above, std::string_view line) {
  static const RE2 starts_element(R"([ \t]*<[A-Za-z])");
  const std::string_view extension = Extension(path);
  // A comment beside the root element of a Vue component would be a second root.
  const bool may_be_root = extension == ".vue" && Trim(above).ends_with("<template>");
  const bool is_template = extension == ".svelte" || extension == ".vue" || IsHtmlPath(path);
  re2::StringPiece start(line);
  return is_template && !may_be_root && RE2::Consume(&start, starts_element) &&
         !Trim(above).ends_with(kPrettierIgnore) && line.size() <= kMaxRecordedLine;
}

}  // namespace

std::size_t Columns(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::optional<PrintStyle> PrintStyleAt(const FileIndex& files, std::string_view path) {
  static const RE2 width(R"(printWidth\W+(\d{2,3})\b)");
  static const RE2 indent(R"(tabWidth\W+([1-8])\b)");
  static const RE2 tabs(R"(useTabs\W+true)");
  do {
    path = DirName(path);
    const std::optional<std::string> config = PrettierConfigIn(files, path);
    if (!config) continue;
    PrintStyle style;
    RE2::PartialMatch(*config, width, &style.width);
    RE2::PartialMatch(*config, indent, &style.indent);
    style.uses_tabs = RE2::PartialMatch(*config, tabs);
    return style;
  } while (!path.empty());
  return std::nullopt;
}

std::optional<std::string> FolderThatChecksFormat(const FileIndex& files, std::string_view path) {
  static const RE2 check(R"(\bprettier\s(?:[^&|;]*\s)?(?:--check|--list-different|-c|-l)\b)");
  do {
    path = DirName(path);
    const Json package = ReadJsonConfig(files, JoinPath(path, "package.json"));
    for (const Json& script : Member(package, "scripts")) {
      if (RE2::PartialMatch(CompactJson(script), check)) return std::string(path);
    }
  } while (!path.empty());
  return std::nullopt;
}

std::vector<Insertion> ExemptLongLines(std::string_view text, const std::vector<Insertion>& markers,
                                       const PrintStyle& style, std::set<std::size_t>& exempt) {
  std::map<std::size_t, std::vector<const Insertion*>> by_line;
  for (const Insertion& marker : markers) {
    if (Contains(marker.text, "\n")) continue;
    by_line[text.substr(0, marker.offset).rfind('\n') + 1].push_back(&marker);
  }
  std::vector<Insertion> comments;
  for (const auto& [begin, added] : by_line) {
    const std::string_view line = text.substr(begin, text.find_first_of("\r\n", begin) - begin);
    const std::string_view indent = IndentAt(text, begin);
    std::size_t width =
        Columns(line) + (style.indent - 1) * std::count(indent.begin(), indent.end(), '\t');
    for (const Insertion* marker : added) width += Columns(marker->text);
    const std::string& path = added.front()->path;
    if (width <= style.width || !MayBeExempted(path, text.substr(0, begin), line)) continue;
    comments.push_back({path, begin + indent.size(),
                        fmt::format("{}{}{}", kPrettierIgnore, LineEndOf(text), indent)});
    for (const Insertion* marker : added) exempt.insert(marker->offset);
  }
  return comments;
}

}  // namespace toolsweep
