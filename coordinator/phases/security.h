// The security checklist. Analysis proposes nothing that fails it, unless the code holds a secret,
// but people edit the manifest and other programs write it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// Why the tool may not be exposed as it stands: it holds a secret, reaches past the app's own
/// controls, takes a parameter that its form does not ask for, or says less than it does.
std::vector<std::string> SecurityFindings(const Manifest& manifest, const Json& tool);

/// Brings the `[security]` blockers up to date, for the tools that are not rejected or skipped.
void ReportSecurityFindings(Manifest& manifest);

/// What kind of secret the text holds, if any. Never the secret itself.
std::optional<std::string> FindSecret(std::string_view text, const Json& app);

/// The constant addresses to which this code sends requests, or at which it serves them.
std::vector<std::string> EndpointsIn(std::string_view code);

/// True if the markup has the browser submit the form of this declarative tool by itself.
bool SubmitsAutomatically(std::string_view markup, const std::string& tool_id);

}  // namespace toolsweep
