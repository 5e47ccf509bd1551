#pragma once

#include <string>

#include "shards/manifest.h"
#include "support/files.h"

namespace toolsweep {

/// The verdicts on a tool, a file or `FILE:LINE`, from the code as it is now:
///
///     {"verdicts": [...], "passesThrough": [ids], "leftOut": reason, "problem": reason}
///
/// A verdict is one of ExplainFile's, with the manifest's entry as its "tool" where there is one.
/// Writes only to the cache, and takes no lock. Throws an InputError if `subject` names nothing.
Json Explain(const fs::path& root, Manifest& manifest, const std::string& subject);

std::string ExplanationView(const Json& explanation);

}  // namespace toolsweep
