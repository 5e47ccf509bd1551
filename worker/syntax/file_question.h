#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "worker/syntax/language.h"

namespace toolsweep {

/// Something that is asked of many files, and that most edits do not change the answer to. A result
/// that only asked this of a file survives such edits. worker/survey/analysis_jobs.cc lists them.
struct FileQuestion {
  std::string_view kind;
  /// False for a file whose answer is 0 whatever it holds. Null means any file.
  bool (*concerns)(std::string_view path) = nullptr;
  std::uint32_t (*answer)(const SourceText& source, std::string_view argument) = nullptr;

  std::string With(std::string_view argument) const {
    return std::string(kind).append(":").append(argument);
  }
};

/// Whether the bytes hold the argument.
extern const FileQuestion kHoldsWord;
/// Whether they match the argument, an expression for RE2 in Latin-1.
extern const FileQuestion kMatchesPattern;

}  // namespace toolsweep
