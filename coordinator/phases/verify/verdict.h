#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/verify/visits.h"
#include "support/json.h"

namespace toolsweep {

/// What a browser reported of one visit.
struct Observation {
  Visit visit;
  Json result;  ///< An entry of the verification shard's `results`.
};

struct Verdict {
  enum class Kind {
    kVerified,    ///< `record` is the tool's `verifiedAgainst`.
    kFailed,      ///< `record` is the tool's `failure`.
    kUntried,     ///< No page could be found to try it on. `record` says why.
    kNeedsLogin,  ///< It is not there for a visitor who is signed out.
  };
  Kind kind;
  Json record;
};

/// Verified only if it passed for some role, and for every role that must have it, and failed for
/// none.
Verdict Judge(const std::vector<Observation>& observations);

}  // namespace toolsweep
