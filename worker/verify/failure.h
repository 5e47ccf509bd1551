#pragma once

#include <string>
#include <utility>

#include "support/error.h"

namespace toolsweep {

/// The environment is at fault, so no tool of this job can be judged.
class Blocker : public Error {
 public:
  using Error::Error;
};

/// This tool could not be tried, which says nothing about whether it works.
class Untestable : public Error {
 public:
  using Error::Error;
};

/// The tool is at fault.
class CheckFailed : public Error {
 public:
  template <typename... Args>
  CheckFailed(const char* check, fmt::format_string<Args...> format, Args&&... args)
      : Error(format, std::forward<Args>(args)...), check_(check) {}

  const char* check() const { return check_; }

 private:
  const char* check_;
};

}  // namespace toolsweep
