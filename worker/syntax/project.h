#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>
#include <unordered_map>
#include <utility>
#include <vector>

#include "support/file_index.h"
#include "support/text_map.h"
#include "worker/modules/resolver.h"
#include "worker/syntax/file_question.h"
#include "worker/syntax/reading_log.h"
#include "worker/syntax/source_file.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace toolsweep {

class SharedStore;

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
/// answer depends on what was asked before. All that is read is noted in `log()`, so that the
/// coordinator can tell which results an edit leaves standing.
class Project {
 public:
  using Paths = std::vector<std::string_view>;

  /// Without `trees`, each file is parsed here.
  explicit Project(const FileIndex& files, SharedStore* trees = nullptr);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  /// What is read through these counts as a setting.
  const FileIndex& files() const { return watched_files_; }
  Resolver& resolver() { return resolver_; }

  SharedStore* trees() { return trees_; }
  ReadingLog& log() { return log_; }
  /// The base names of the settings read so far. Any result may rest on any file of such a name.
  const std::set<std::string, std::less<>>& settings() const { return settings_; }
  /// Roughly, the memory that all the kept files take.
  std::size_t bytes_held() const { return bytes_held_; }

  /// Never fails: see SourceFile::problem(). The result lives as long as the project.
  const SourceFile& Load(std::string_view path);

  /// The file that `specifier` names in `from`; null for a package, an asset or a missing file.
  const SourceFile* LoadImport(const SourceFile& from, std::string_view specifier);

  /// Follows `import {name} from specifier` through barrels and re-exports. "*" is the namespace.
  Origin FindImport(const SourceFile& from, std::string_view specifier, std::string_view name);
  Origin FindExport(const SourceFile& file, std::string_view name);

  /// The file's bytes without parsing them; empty if it cannot be read.
  std::string_view Text(std::string_view path);
  /// Why it cannot be read; empty if it can.
  std::string_view ReadError(std::string_view path);

  /// Prefer these to a search of Text(), which makes a result rest on every byte.
  bool Mentions(std::string_view path, std::string_view word);
  bool Matches(std::string_view path, const re2::RE2& latin1_pattern);

  /// Has `answer` read the file in the place of `question.answer`, with which it must agree.
  std::uint32_t Ask(const FileQuestion& question, std::string_view argument, std::string_view path,
                    const std::function<std::uint32_t(const SourceText&)>& answer);

  /// The files under `folder` whose answer is 1 and not 0, in order. `look_up` may find them more
  /// quickly than by asking each.
  const Paths& Search(const FileQuestion& question, std::string_view argument,
                      std::string_view folder, const std::function<Paths()>& look_up = {});

  /// Takes the answers of `premise` as true, and so spares the search that gave them.
  void Assume(const Premise& premise);

  /// The files under `folder` that `question` concerns, fetched together if they are far away.
  Paths FilesFor(const FileQuestion& question, std::string_view folder) const;

  /// The index `T(project, key)`, built on first use and kept. It must follow from the files alone,
  /// and after it is built may read them only through `files()`.
  template <typename T>
  const T& Derived(std::string_view key) {
    const auto build = [&] { return std::make_shared<const T>(*this, key); };
    return *static_cast<const T*>(Derive(typeid(T), key, build));
  }

 private:
  template <typename T>
  struct Kept {
    T value{};
    Reading reading;
  };
  struct Entry {
    std::string path;
    Kept<std::string> text;
    std::string read_error;
    Kept<std::unique_ptr<SourceFile>> parsed;
  };
  using ExportKey = std::pair<const SourceFile*, std::string>;
  using SearchKey = std::pair<std::string, std::vector<FilePlace>>;

  Entry& Read(std::string_view path);
  const void* Derive(std::type_index type, std::string_view key,
                     const std::function<std::shared_ptr<const void>()>& build);

  // exports.cc
  Origin SearchImport(const SourceFile& from, std::string_view specifier, std::string_view name,
                      std::set<ExportKey>& seen);
  Origin SearchExport(const SourceFile& file, std::string_view name, std::set<ExportKey>& seen);
  Origin SearchStars(const SourceFile& file, std::string_view name, std::set<ExportKey>& seen);

  const FileIndex& files_;
  SharedStore* trees_;
  std::set<std::string, std::less<>> settings_;
  FileIndex watched_files_;
  Resolver resolver_;
  ReadingLog log_;
  std::size_t bytes_held_ = 0;
  std::unordered_map<std::string_view, std::unique_ptr<Entry>, TextHash> entries_;
  std::unordered_map<const SourceFile*, TextMap<Kept<Origin>>> exports_;
  std::map<SearchKey, Kept<Paths>> searches_;
  std::map<std::type_index, TextMap<Kept<std::shared_ptr<const void>>>> derived_;
};

}  // namespace toolsweep
