#pragma once

#include <string>

#include "support/error.h"

namespace toolsweep {

/// The message of the error that `action` throws, or "no error".
template <typename Expected = Error, typename Action>
std::string ErrorOf(Action action) {
  try {
    action();
  } catch (const Expected& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace toolsweep
