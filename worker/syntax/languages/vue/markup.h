#pragma once

#include "worker/syntax/languages/vue/scope.h"

namespace toolsweep {

/// Appends the content of a component's <template>. If it `inherits_attributes` and has a single
/// root, that element gets a spread of `$attrs`.
void AppendVueMarkup(VueScope& scope, Span span, bool inherits_attributes);

}  // namespace toolsweep
