#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

/// The keys of the app's `authFixtures` that somebody can sign in as. A login that toolsweep only
/// proposed counts once its variables are set, so that an unused proposal blocks nothing.
std::vector<std::string> RolesWithLogin(const Json& app);

/// Whether the tool's `auth` is what a crawl made of it, and nobody has edited it since.
bool IsAuthFromCrawl(const Json& tool);

/// A sentence that says what a person must do to give the role a login. `role` is empty if any
/// will do.
std::string HowToAddLogin(const Json& app, std::string_view role);

}  // namespace toolsweep
