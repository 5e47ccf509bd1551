#pragma once

#include <cstddef>
#include <string_view>

namespace toolsweep {

/// Where the phases tell a person how they are getting on.
class Progress {
 public:
  virtual ~Progress() = default;

  /// Starts a stretch of work with `total` steps.
  virtual void Begin(std::string_view activity, std::size_t total) = 0;
  virtual void Step(std::string_view item) = 0;

  /// A line that stays.
  virtual void Note(std::string_view text) = 0;
};

}  // namespace toolsweep
