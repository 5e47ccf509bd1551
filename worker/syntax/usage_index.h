#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "worker/modules/resolver.h"

namespace toolsweep {

/// Which files may use a component, going by their bytes alone. The texts have to outlive it.
class UsageIndex {
 public:
  using Paths = std::vector<std::string_view>;

  /// Files are listed in the order in which they were added.
  void Add(std::string_view path, std::string_view text, Resolver& resolver);

  /// Those that hold `<Name` or `<its-name`, or import or rename it.
  const Paths& UsersOfName(std::string_view name) const { return Find(by_name_, name); }
  /// Those that hold `<Name` or `Name as`.
  const Paths& UsersOfTag(std::string_view name) const { return Find(by_tag_, name); }
  /// Those that take the default export of the file at `path`, or load it with `import()`.
  const Paths& UsersOfDefault(std::string_view path) const { return Find(by_module_, path); }

 private:
  using Table = std::unordered_map<std::string_view, Paths>;

  static const Paths& Find(const Table& table, std::string_view key);
  void AddImports(std::string_view path, std::string_view text, Resolver& resolver);

  /// The tags of templates, as the names of components.
  std::unordered_set<std::string> respelt_;
  Table by_name_;
  Table by_tag_;
  Table by_module_;
};

}  // namespace toolsweep
