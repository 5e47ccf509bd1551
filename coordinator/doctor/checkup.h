#pragma once

#include <string>
#include <string_view>

namespace toolsweep {

enum class Health {
  kOk,
  kWarning,  ///< A run can finish, but something needs a person sooner or later.
  kFailed,   ///< A run would stop here, or visitors would get no tools.
  kSkipped,
};

/// The result of one of `doctor`'s probes.
struct Checkup {
  std::string_view probe;
  Health health;
  std::string finding;
  std::string remedy;  ///< Set unless all is well.
  std::string app;     ///< Empty for what all apps share.
};

}  // namespace toolsweep
