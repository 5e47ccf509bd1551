// The contract of a declarative tool, whose schema and answers the browser makes up by itself.
#pragma once

#include <optional>
#include <string>

#include "worker/browser/page.h"

namespace toolsweep {

/// The form must ask for nothing that was not approved and for all that the example gives, with the
/// same types. Throws CheckFailed.
void CheckDeclaredForm(const Json& tool, const Json& registered);

/// It may submit by itself only if it purely reads. Throws CheckFailed.
void CheckAutosubmit(const Json& tool, const Json& registered);

/// A native form answers by loading a page. Throws CheckFailed.
void CheckFormAnswer(const Json& tool, const ToolReply& reply,
                     const std::optional<std::string>& new_place);

}  // namespace toolsweep
