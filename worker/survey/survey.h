#pragma once

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// Finds an app's routes, and its files that may bind an action with the routes that show each.
/// Parses only router configuration.
///
/// `spec` is {"app": {...}, "otherRoots": ["apps/docs"]}. The result is
///
///     {"root": "apps/web",
///      "routes": [{"path": "/tickets/:id", "file": "..."}],
///      "files": [{"path": "...", "routes": [{"path": "/tickets", "auth": "none"}]}],
///      "problems": [{"path": "...", "reason": "..."}]}
///
/// `files` is sorted by path. One from outside the app also names its "package" folder. A file's
/// `routes` are the five closest, best first; `auth` is "none", "session" or ["role:admin"].
Json SurveyApp(Project& project, const Json& spec);

/// Parses files that the survey is likely to list, and stops between two if the work is cancelled.
/// `spec` is the survey's, with which "share" to take out of how many "shares".
void ParseAhead(Project& project, const Json& spec);

/// Whether a file is worth an inventory, and if not, why.
extern const FileQuestion kFitnessForInventory;

}  // namespace toolsweep
