#pragma once

#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// " Page: sites / create site / manual." from the fixed parts of the best of a file's routes,
/// which often name the subject that its labels take for granted. Empty for a file that many pages
/// show.
std::string MentionOfPage(const Json& routes);

}  // namespace toolsweep
