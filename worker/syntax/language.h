// What we know about one kind of source file. Each file of languages/ defines one, and turns such a
// file into the tree that JSX gives, so that no later stage knows which framework it came from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

class Project;
class TreeBuilder;

struct SourceText {
  /// For the names and bytes of other files. A front end must not have them parsed.
  Project& project;
  std::string_view path;
  std::string_view text;
};

struct Language {
  enum class Holds : std::uint8_t {
    kCode,
    kComponents,
    /// Markup that the browser gets as it is written: it submits the forms, and the scripts share
    /// their top-level names.
    kPage,
  };

  std::vector<std::string_view> suffixes;
  Holds holds = Holds::kCode;
  /// Whether a tree follows from its file's path and bytes alone, and so can be kept in the cache.
  bool is_cached = false;
  /// Takes a file away from the suffix's usual language, which has no such test.
  bool (*claims)(const SourceText&) = nullptr;
  void (*append)(TreeBuilder&, const SourceText&) = nullptr;
  /// A search of the bytes that spares parsing. Wrong only towards true; null means never.
  bool (*may_bind_action)(const SourceText&) = nullptr;
  /// Writes an attribute whose value is the expression `key`. Null if the language cannot.
  std::string (*keyed_attribute)(std::string_view name, std::string_view key) = nullptr;
};

/// Null if no front end reads the file.
const Language* FindLanguage(const SourceText& source);

/// True if some language has the path's suffix.
bool IsParsable(std::string_view path);

/// True if some language with the path's suffix holds components or pages.
bool MayHoldMarkup(std::string_view path);

/// Whether the file is worth parsing for the inventory.
bool MayBindAction(const SourceText& source);

/// `name={key}`, as JSX and its relatives write it.
std::string BracedAttribute(std::string_view name, std::string_view key);

}  // namespace toolsweep
