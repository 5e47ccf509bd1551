#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// A file, by its place in the run's sorted list.
using FilePlace = std::uint32_t;

/// Something that a result of analysis rests on. The result stands for as long as the list of files
/// and all of its premises do.
struct Premise {
  /// What was asked of each file. Empty if any change to a file may change the result.
  std::string question;
  /// The files, as the first place of each stretch and the place after its last, in turn.
  std::vector<FilePlace> bounds;
  /// Those that are not 0.
  std::map<FilePlace, std::uint32_t> answers;

  bool Covers(FilePlace file) const;
  /// `files` is sorted.
  bool CoversAny(const std::vector<FilePlace>& files) const;
};

/// Sorts `files` into the stretches of a premise.
std::vector<FilePlace> BoundsOf(std::vector<FilePlace> files);

/// One line of ASCII, equal for equal premises.
std::string PremiseText(const Premise& premise);

/// Throws unless PremiseText wrote it.
Premise ParsePremise(std::string_view text);

}  // namespace toolsweep
