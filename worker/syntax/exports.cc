// Follows imports to the code that they name.
#include "support/text.h"
#include "worker/syntax/project.h"

namespace toolsweep {
namespace {

/// Real chains of barrels are a few files long.
constexpr std::size_t kMaxFilesPerSearch = 2000;

bool MentionsName(std::string_view text, std::string_view name) {
  for (auto at = Find(text, name); at != std::string_view::npos; at = Find(text, name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !IsScriptNameByte(text[at - 1])) &&
        (end == text.size() || !IsScriptNameByte(text[end]))) {
      return true;
    }
  }
  return false;
}

/// `module.exports = value` or `exports.name = value`.
Node CommonJsExport(const SourceFile& file, std::string_view name) {
  const bool is_default = name == "default";
  for (Node assignment : file.AssignmentsTo(is_default ? "exports" : name)) {
    if (assignment.first().first().text() == (is_default ? "module" : "exports")) {
      return assignment.child(1);
    }
  }
  if (is_default) return {};
  return CommonJsExport(file, "default").Find(Syntax::kProperty, name).last();
}

}  // namespace

const SourceFile* Project::LoadImport(const SourceFile& from, std::string_view specifier) {
  const Resolution& resolution = resolver_.Resolve(from.path(), specifier);
  const bool is_source =
      resolution.kind == Resolution::Kind::kFile && IsParsable(resolution.target);
  return is_source ? &Load(resolution.target) : nullptr;
}

Origin Project::FindImport(const SourceFile& from, std::string_view specifier,
                           std::string_view name) {
  const SourceFile* file = name == "*" ? nullptr : LoadImport(from, specifier);
  if (file != nullptr) return FindExport(*file, name);
  std::set<ExportKey> seen;
  return SearchImport(from, specifier, name, seen);
}

Origin Project::FindExport(const SourceFile& file, std::string_view name) {
  // Only whole searches are remembered: a part of one depends on where a cycle was entered.
  const auto [entry, is_new] = EntryOf(exports_[&file], name);
  if (is_new) {
    const ReadingLog::Scope scope(log_, entry->second.reading);
    std::set<ExportKey> seen;
    entry->second.value = SearchExport(file, entry->first, seen);
  }
  log_.Use(entry->second.reading);
  return entry->second.value;
}

Origin Project::SearchImport(const SourceFile& from, std::string_view specifier,
                             std::string_view name, std::set<ExportKey>& seen) {
  if (const SourceFile* file = LoadImport(from, specifier)) {
    return name == "*" ? Origin{.module = file} : SearchExport(*file, name, seen);
  }
  if (resolver_.Resolve(from.path(), specifier).kind != Resolution::Kind::kPackage) return {};
  return {.package = specifier, .name = name};
}

Origin Project::SearchExport(const SourceFile& file, std::string_view name,
                             std::set<ExportKey>& seen) {
  if (seen.size() > kMaxFilesPerSearch || !seen.emplace(&file, name).second) return {};
  if (file.path().ends_with(".json")) {
    const Node value = file.root().first();
    return {.node = name == "default" ? value : value.Find(Syntax::kProperty, name).last()};
  }
  for (Node statement : file.root().children()) {
    if (!statement.Is(Syntax::kExport)) continue;
    const Node inside = statement.Find(Syntax::kSpecifier, name).first();
    if (!inside) continue;
    if (statement.text().empty()) return {.node = inside};
    return SearchImport(file, statement.text(), inside.text(), seen);
  }
  const Declaration* declared = file.Lookup(name, file.root());
  if (declared != nullptr && declared->node.Enclosing(Syntax::kExport)) {
    return {.node = declared->node};
  }
  if (const Node assigned = CommonJsExport(file, name)) return {.node = assigned};
  return name == "default" ? Origin() : SearchStars(file, name, seen);
}

Origin Project::SearchStars(const SourceFile& file, std::string_view name,
                            std::set<ExportKey>& seen) {
  // Parsing is what costs, so only files that mention the name, then further barrels, are tried.
  std::vector<std::string_view> barrels;
  Origin outside;
  for (Node statement : file.root().children()) {
    if (!statement.Is(Syntax::kExport) || statement.first().text() != "*") continue;
    const Resolution& target = resolver_.Resolve(file.path(), statement.text());
    if (target.kind == Resolution::Kind::kPackage && !outside) {
      outside = {.package = statement.text(), .name = name};
    }
    if (target.kind != Resolution::Kind::kFile) continue;
    const std::string_view text = Text(target.target);
    if (MentionsName(text, name)) {
      const Origin found = SearchImport(file, statement.text(), name, seen);
      if (found) return found;
    } else if (Contains(text, "export *")) {
      barrels.push_back(statement.text());
    }
  }
  for (const std::string_view barrel : barrels) {
    const Origin found = SearchImport(file, barrel, name, seen);
    if (found.node || found.module != nullptr) return found;
    if (!outside) outside = found;
  }
  return outside;
}

}  // namespace toolsweep
