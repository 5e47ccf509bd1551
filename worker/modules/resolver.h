#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"
#include "support/packages.h"
#include "support/text_map.h"
#include "worker/modules/aliases.h"

namespace toolsweep {

struct Resolution {
  enum class Kind {
    kFile,     ///< A file of this repository.
    kPackage,  ///< Code from elsewhere.
    kMissing,  ///< Points into this repository, where there is no such file.
  };

  Kind kind = Kind::kMissing;
  std::string target;  ///< The path of the file; otherwise what was asked for.
};

/// Finds the file behind an import as the app's bundler would, but without node_modules or built
/// packages. An answer depends only on the files, never on earlier questions.
class Resolver {
 public:
  explicit Resolver(const FileIndex& files) : files_(files), packages_(files) {}

  /// The reference lives as long as the resolver.
  const Resolution& Resolve(std::string_view from_file, std::string_view specifier);

  Packages& packages() { return packages_; }

 private:
  using Answers = TextMap<Resolution>;

  /// The folders that share one configuration and one package, and so the meaning of every
  /// specifier that is not relative.
  struct Scope {
    std::string package;
    CompilerConfig config;
    std::optional<std::vector<Alias>> bundler_aliases;
    Answers answers;
  };

  Scope& ScopeOf(std::string_view folder);
  Resolution ResolveInScope(Scope& scope, std::string_view specifier);
  std::optional<std::string> ResolveAlias(const std::vector<Alias>& aliases,
                                          std::string_view specifier);
  std::optional<std::string> ResolveInPackage(const std::string& package,
                                              const std::vector<std::string>& targets);
  std::optional<std::string> ResolveEntry(const std::string& package, std::string_view subpath);
  std::optional<std::string> ResolvePath(const std::string& path);
  std::optional<std::string> Probe(const std::string& path) const;

  const FileIndex& files_;
  Packages packages_;
  Answers relative_;  ///< By the path that the specifier spells.
  TextMap<Scope> scopes_;
  TextMap<Scope*> scope_of_folder_;
};

}  // namespace toolsweep
