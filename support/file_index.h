#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// Hand-written source stays far below this; what passes it is a bundle or data.
inline constexpr std::size_t kMaxSourceBytes = std::size_t{2} << 20;

/// The files of a run. Analysis sees the repository only through this, so it cannot read an
/// ignored file, and asking whether a file exists costs no system call.
class FileIndex {
 public:
  /// Where the content of the files comes from.
  class Source {
   public:
    virtual ~Source() = default;
    virtual std::string Read(std::string_view path) = 0;
    virtual bool IsLinked(std::string_view path) = 0;
    /// These files are about to be read, so a distant source does well to fetch them at once.
    virtual void ReadAhead(std::span<const std::string_view> /*paths*/) {}
  };

  /// The files of a checkout on this machine.
  FileIndex(std::filesystem::path root, std::vector<std::string> paths);
  /// Files that lie elsewhere, and have no root.
  FileIndex(std::shared_ptr<Source> source, std::vector<std::string> paths);
  FileIndex(FileIndex&&) = default;
  FileIndex(const FileIndex&) = delete;

  /// For a folder without git: leaves out hidden folders, dependencies and build output, and
  /// follows no link to a folder.
  static FileIndex Walk(const std::filesystem::path& root);

  /// The same files, with their content from `source`.
  FileIndex ReadThrough(std::shared_ptr<Source> source) const;

  const std::filesystem::path& root() const { return root_; }

  /// Sorted, and relative to the root.
  const std::vector<std::string>& paths() const;
  /// Its index in paths().
  std::optional<std::size_t> PlaceOf(std::string_view path) const;
  bool Contains(std::string_view path) const { return PlaceOf(path).has_value(); }

  /// Every file below `folder`, at any depth. "" and "." mean the root.
  std::span<const std::string> Under(std::string_view folder) const;

  /// Throws an Error that gives the cause, free of this machine's paths, if the file is not in
  /// the index, unreadable, over kMaxSourceBytes, or a link that leads outside the root.
  std::string Read(std::string_view path) const;

  /// True if the file, or a folder on the way to it, is a symbolic link.
  bool IsLinked(std::string_view path) const { return source_->IsLinked(path); }

  void ReadAhead(std::span<const std::string_view> paths) const { source_->ReadAhead(paths); }

 private:
  struct Listing;

  std::shared_ptr<Source> source_;
  std::filesystem::path root_;
  std::shared_ptr<const Listing> listing_;
};

}  // namespace toolsweep
