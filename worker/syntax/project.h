#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

#include "support/file_index.h"
#include "worker/modules/resolver.h"
#include "worker/syntax/source_file.h"
#include "worker/syntax/usage_index.h"

namespace toolsweep {

/// Where an imported name comes from. Nothing is set if that is unknown.
struct Origin {
  /// An expression, or the `Declaration::node` of a declared name.
  Node node;
  /// The whole of this file, as a namespace.
  const SourceFile* module = nullptr;
  /// A package outside the repository, and the name ("default", "*") that it exports.
  std::string_view package;
  std::string_view name;

  explicit operator bool() const { return node || module != nullptr || !package.empty(); }
};

/// The repository as one worker sees it. Files are read and parsed on first use and kept; no
/// answer depends on what was asked before.
class Project {
 public:
  explicit Project(const FileIndex& files) : files_(files), resolver_(files) {}

  const FileIndex& files() const { return files_; }
  Resolver& resolver() { return resolver_; }

  /// Never fails: see SourceFile::problem(). The result lives as long as the project.
  const SourceFile& Load(std::string_view path);

  /// The file that `specifier` names in `from`; null for a package, an asset or a missing file.
  const SourceFile* LoadImport(const SourceFile& from, std::string_view specifier);

  /// Follows `import {name} from specifier` through barrels and re-exports. "*" is the namespace.
  Origin FindImport(const SourceFile& from, std::string_view specifier, std::string_view name);
  Origin FindExport(const SourceFile& file, std::string_view name);

  /// Who may use what among the scripts under `folder`. Parses none.
  const UsageIndex& UsageUnder(std::string_view folder);

  /// The file's bytes without parsing them; empty if it cannot be read.
  std::string_view Text(std::string_view path) { return Read(path).text; }

  /// The index `T(project, key)`, built on first use and kept. It must follow from the files alone.
  template <typename T>
  const T& Derived(std::string_view key) {
    std::shared_ptr<const void>& kept = derived_[{typeid(T), std::string(key)}];
    if (!kept) kept = std::make_shared<const T>(*this, key);
    return *static_cast<const T*>(kept.get());
  }

 private:
  struct Entry {
    std::string text;
    std::string read_error;
    std::unique_ptr<SourceFile> parsed;
  };
  using ExportKey = std::pair<const SourceFile*, std::string>;

  Entry& Read(std::string_view path);
  Origin SearchImport(const SourceFile& from, std::string_view specifier, std::string_view name,
                      std::set<ExportKey>& seen);
  Origin SearchExport(const SourceFile& file, std::string_view name, std::set<ExportKey>& seen);
  Origin SearchStars(const SourceFile& file, std::string_view name, std::set<ExportKey>& seen);

  const FileIndex& files_;
  Resolver resolver_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::map<ExportKey, Origin> exports_;
  std::map<std::string, UsageIndex, std::less<>> usage_by_folder_;
  std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> derived_;
};

}  // namespace toolsweep
