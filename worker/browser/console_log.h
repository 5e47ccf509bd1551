#pragma once

#include <deque>
#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// The first line of what a script threw, from the protocol's Runtime.ExceptionDetails.
std::string ExceptionText(const Json& details);

/// The latest of what a tab's scripts have printed and thrown.
class ConsoleLog {
 public:
  void Record(const std::string& event, const Json& params);
  void OnNewDocument() { first_exception_.clear(); }
  void Clear() { lines_.clear(); }

  /// Each starts with its level, as in "error: …".
  const std::deque<std::string>& lines() const { return lines_; }

  /// Of the current document, or empty.
  const std::string& first_exception() const { return first_exception_; }

 private:
  std::deque<std::string> lines_;
  std::string first_exception_;
};

}  // namespace toolsweep
