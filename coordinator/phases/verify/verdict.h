#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/verify/visits.h"
#include "shards/diagnosis.h"
#include "support/json.h"

namespace toolsweep {

/// What a browser reported of one visit.
struct Observation {
  Visit visit;
  Json result;  ///< An entry of the verification shard's `results`.
};

struct Verdict {
  enum class Kind {
    kVerified,    ///< `record` holds the passes, and the roles that rightly lack the tool.
    kFailed,      ///< `record` is the failure, here and for the next two.
    kUntried,     ///< This one tool could not be tried, and a person must see to it.
    kHeld,        ///< The environment is broken, which says nothing about the tool.
    kNeedsLogin,  ///< It is not there for a visitor who is signed out.
  };
  Kind kind;
  Json record;
};

/// Verified only if it passed for some role, and for every role that must have it, and failed for
/// none, and every role that must lack it was seen to.
Verdict Judge(const std::vector<Observation>& observations);

/// Whether a `failure` names this diagnosis.
bool IsDiagnosed(const Json& failure, Diagnosis diagnosis);
bool IsAnyOf(const Json& failure, std::initializer_list<Diagnosis> diagnoses);

/// The result of a visit that the environment kept from taking place.
Json Prevented(Diagnosis diagnosis, const std::string& detail);

}  // namespace toolsweep
