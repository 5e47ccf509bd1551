// The jobs of an inventory. Each result names its premises, so that the coordinator can keep it
// until one of them falls. A job answers
//
//     {"results": [{"value": ..., "premises": [0, 2]}], "premises": ["...", ...], "settings":
//     [...]}
//
// with each premise as its PremiseText, and `settings` as Project::settings(). After a passing
// fault it adds "unsure": true.
#pragma once

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// One result, that of SurveyApp.
///
/// With {"recheck": [places of files], "questions": [...]} it only asks each question of each file
/// again, and gives "answers", a list for each file: [[place of a question, answer]], without the
/// zeros.
Json RunSurveyJob(Project& project, const Json& spec);

/// A result for each file, that of InventoryFile. `spec` is
/// {"area": id, "app": {...}, "files": [entries of the survey], "assumed": [premises that hold]}.
Json RunInventoryJob(Project& project, const Json& spec);

}  // namespace toolsweep
