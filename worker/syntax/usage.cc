#include "worker/syntax/usage.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <string>
#include <unordered_set>

#include "support/packages.h"
#include "support/text.h"
#include "worker/syntax/language.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxClauseBytes = 4096;

/// The users of each name, in the order in which they were added.
class UsageIndex {
 public:
  using Paths = Project::Paths;
  using Table = absl::flat_hash_map<std::string_view, Paths>;

  /// `key` is a folder, or one file.
  UsageIndex(Project& project, std::string_view key);

  Table by_name;
  Table by_tag;
  Table by_module;

 private:
  void Add(std::string_view path, std::string_view text, Resolver& resolver);
  void AddImports(std::string_view path, std::string_view text, Resolver& resolver);

  std::string key_;
  /// The tags of templates, as the names of components.
  std::unordered_set<std::string> respelt_;
};

bool MayUseComponents(std::string_view path) {
  return IsParsable(path) && !path.ends_with(".d.ts") && !path.ends_with(".json");
}

std::string_view NameAt(std::string_view text, std::size_t begin) {
  std::size_t end = begin;
  while (end < text.size() && IsScriptNameByte(text[end])) ++end;
  return text.substr(begin, end - begin);
}

template <typename Visitor>
void ForEachPlaceOf(std::string_view text, std::string_view part, const Visitor& visit) {
  for (auto at = Find(text, part); at != std::string_view::npos; at = Find(text, part, at + 1))
    visit(at);
}

void AddUser(UsageIndex::Paths& users, std::string_view path) {
  if (users.empty() || users.back() != path) users.push_back(path);
}

template <typename Table>
void AddIfCapitalised(Table& table, std::string_view name, std::string_view path) {
  if (!name.empty() && name.front() >= 'A' && name.front() <= 'Z') AddUser(table[name], path);
}

/// `import A, {B} from "./c"` has the names "A, {B} from " and the specifier "./c".
struct Clause {
  std::string_view names;
  std::string_view specifier;
};

Clause ClauseAfterKeyword(std::string_view rest) {
  const auto* const limit = rest.begin() + std::min(rest.size(), kMaxClauseBytes);
  const auto* const quote = std::find_if(
      rest.begin(), limit, [](char byte) { return byte == '"' || byte == '\'' || byte == ';'; });
  if (quote == limit || *quote == ';') return {};
  return {{rest.begin(), quote}, {quote + 1, std::find(quote + 1, limit, *quote)}};
}

UsageIndex::UsageIndex(Project& project, std::string_view key) : key_(key) {
  const Paths paths =
      project.files().Contains(key) ? Paths{key_} : project.FilesFor(kUsesName, key);
  for (const std::string_view path : paths) Add(path, project.Text(path), project.resolver());
}

void UsageIndex::Add(std::string_view path, std::string_view text, Resolver& resolver) {
  AddImports(path, text, resolver);
  const bool quotes_template = path.ends_with(".ts") && Contains(text, "template:");
  const bool holds_markup = MayHoldMarkup(path) || quotes_template;
  const auto add_tag = [&](std::string_view name) {
    AddIfCapitalised(by_name, name, path);
    // Nuxt loads a component on demand if its tag says so.
    if (name.starts_with("Lazy")) AddIfCapitalised(by_name, name.substr(4), path);
    if (holds_markup) AddIfCapitalised(by_tag, name, path);
  };
  const bool is_template = !IsScriptPath(path) || quotes_template;
  ForEachPlaceOf(holds_markup ? text : "", "<", [&](std::size_t at) {
    std::size_t end = at + 1;
    while (end < text.size() && (IsScriptNameByte(text[end]) || (is_template && text[end] == '-')))
      ++end;
    const std::string_view tag = text.substr(at + 1, end - at - 1);
    add_tag(is_template ? std::string_view(*respelt_.insert(ComponentName(tag)).first) : tag);
  });
  ForEachPlaceOf(text, " as ", [&](std::size_t at) {
    while (at > 0 && IsScriptNameByte(text[at - 1])) --at;
    add_tag(NameAt(text, at));
  });
}

void UsageIndex::AddImports(std::string_view path, std::string_view text, Resolver& resolver) {
  const auto add_module = [&](std::string_view specifier) {
    const Resolution& module = resolver.Resolve(path, specifier);
    if (module.kind == Resolution::Kind::kFile) AddUser(by_module[module.target], path);
  };
  const std::string_view import = "import";
  ForEachPlaceOf(text, import, [&](std::size_t at) {
    if (NameAt(text, at) != import) return;
    const Clause clause = ClauseAfterKeyword(text.substr(at + import.size()));
    const std::string_view names = Trim(clause.names);
    if (names.empty() || names.starts_with("type ")) return;
    if (!names.starts_with('{') || Contains(names, "default")) add_module(clause.specifier);
    for (std::size_t next = 0; next < names.size(); ++next) {
      const std::string_view name = NameAt(names, next);
      AddIfCapitalised(by_name, name, path);
      if (name.starts_with("use")) AddUser(by_name[name], path);
      next += name.size();
    }
    if (const std::size_t star = names.find("* as "); star != std::string_view::npos) {
      const std::string prefix = std::string(NameAt(names, star + 5)) + ".";
      ForEachPlaceOf(text, prefix, [&](std::size_t use) {
        AddIfCapitalised(by_name, NameAt(text, use + prefix.size()), path);
      });
    }
  });
  // export {default} from "./a", and require("./a").
  for (const std::string_view keyword : {"export {", "export{", "require("}) {
    ForEachPlaceOf(text, keyword, [&](std::size_t at) {
      const Clause clause = ClauseAfterKeyword(text.substr(at + keyword.size()));
      if (!clause.specifier.empty() && (clause.names.empty() || Contains(clause.names, "default")))
        add_module(clause.specifier);
    });
  }
}

template <UsageIndex::Table UsageIndex::*kTable>
Project::Paths UsersIn(Project& project, std::string_view folder_or_file, std::string_view key) {
  const UsageIndex::Table& table = project.Derived<UsageIndex>(folder_or_file).*kTable;
  const auto users = table.find(key);
  return users == table.end() ? Project::Paths() : users->second;
}

template <UsageIndex::Table UsageIndex::*kTable>
std::uint32_t IsUserIn(const SourceText& source, std::string_view key) {
  return UsersIn<kTable>(source.project, source.path, key).size();
}

}  // namespace

const FileQuestion kUsesName{"name", MayUseComponents, IsUserIn<&UsageIndex::by_name>};
const FileQuestion kUsesTag{"tag", MayUseComponents, IsUserIn<&UsageIndex::by_tag>};
const FileQuestion kUsesDefault{"default", MayUseComponents, IsUserIn<&UsageIndex::by_module>};

const Project::Paths& UsersOfName(Project& project, std::string_view folder,
                                  std::string_view name) {
  return project.Search(kUsesName, name, folder,
                        [&] { return UsersIn<&UsageIndex::by_name>(project, folder, name); });
}

const Project::Paths& UsersOfTag(Project& project, std::string_view folder, std::string_view name) {
  return project.Search(kUsesTag, name, folder,
                        [&] { return UsersIn<&UsageIndex::by_tag>(project, folder, name); });
}

const Project::Paths& UsersOfDefault(Project& project, std::string_view folder,
                                     std::string_view path) {
  return project.Search(kUsesDefault, path, folder,
                        [&] { return UsersIn<&UsageIndex::by_module>(project, folder, path); });
}

}  // namespace toolsweep
