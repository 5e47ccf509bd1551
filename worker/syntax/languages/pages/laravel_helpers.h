#pragma once

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// Renders `@method`, `@vite`, and the calls of the form builders `Form::` and `html()->`.
bool RenderLaravelHelper(PageRenderer& renderer, const HelperCall& call);

}  // namespace toolsweep
