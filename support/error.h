#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace toolsweep {

/// The work cannot go on. The message names the object, the cause and, if known, the next step.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The fault lies in what the user gave us: an argument, the manifest, the folder.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace toolsweep
