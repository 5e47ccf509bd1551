#pragma once

#include <string>
#include <vector>

#include "worker/verify/checks/scene.h"
#include "worker/verify/checks/subject.h"

namespace toolsweep {

/// Follows a link to another page of the app and goes back, once for all the tools at `url`. Each
/// must leave with its page, unless the other has it too, and return with it. Concludes those that
/// do not.
void CheckRouteChange(Scene& scene, Docket& docket, const std::string& url,
                      const std::vector<Subject*>& subjects);

}  // namespace toolsweep
