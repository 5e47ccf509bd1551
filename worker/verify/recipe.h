#pragma once

#include <vector>

#include "worker/verify/tool_check.h"

namespace toolsweep {

/// Concludes each tool of the job that has a `recipe` and is not to be found without it: runs the
/// recipe's tool to make a record, checks the tool that needed it, and takes the record back. The
/// coordinator is asked before such a write and told afterwards. Other reports are left as they
/// are.
void CheckByRecipes(Session& session, const Json& spec, const ToolChecker::Announcer& announce,
                    std::vector<ToolReport>& reports);

}  // namespace toolsweep
