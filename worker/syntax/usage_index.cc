#include "worker/syntax/usage_index.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "support/packages.h"
#include "support/text.h"
#include "worker/syntax/language.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxClauseBytes = 4096;

std::string_view NameAt(std::string_view text, std::size_t begin) {
  std::size_t end = begin;
  while (end < text.size() && IsScriptNameByte(text[end])) ++end;
  return text.substr(begin, end - begin);
}

template <typename Visitor>
void ForEachPlaceOf(std::string_view text, std::string_view part, const Visitor& visit) {
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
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

}  // namespace

const UsageIndex::Paths& UsageIndex::Find(const Table& table, std::string_view key) {
  static const Paths kNone;
  const auto users = table.find(key);
  return users == table.end() ? kNone : users->second;
}

void UsageIndex::Add(std::string_view path, std::string_view text, Resolver& resolver) {
  AddImports(path, text, resolver);
  const bool quotes_template = path.ends_with(".ts") && Contains(text, "template:");
  const bool holds_markup = MayHoldMarkup(path) || quotes_template;
  const auto add_tag = [&](std::string_view name) {
    AddIfCapitalised(by_name_, name, path);
    // Nuxt loads a component on demand if its tag says so.
    if (name.starts_with("Lazy")) AddIfCapitalised(by_name_, name.substr(4), path);
    if (holds_markup) AddIfCapitalised(by_tag_, name, path);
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
    if (module.kind == Resolution::Kind::kFile) AddUser(by_module_[module.target], path);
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
      AddIfCapitalised(by_name_, name, path);
      if (name.starts_with("use")) AddUser(by_name_[name], path);
      next += name.size();
    }
    if (const std::size_t star = names.find("* as "); star != std::string_view::npos) {
      const std::string prefix = std::string(NameAt(names, star + 5)) + ".";
      ForEachPlaceOf(text, prefix, [&](std::size_t use) {
        AddIfCapitalised(by_name_, NameAt(text, use + prefix.size()), path);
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

}  // namespace toolsweep
