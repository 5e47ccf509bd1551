#pragma once

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// Gives tools drives that work on the app as it is, with no marker. Each action is found afresh.
///
/// `spec` has the `app`, its `tools`, and the `foreign` paths that toolsweep has generated. The
/// result has `tools`: for each in turn its `drive`, or a `refusal` and whether it `needsEdit`.
Json PlanBridgedDrives(Project& project, const Json& spec);

}  // namespace toolsweep
