// The English behind translation keys. A front end lowers its filters, pipes and tags to a call
// such as `t("key")`.
#pragma once

#include <string>

#include "worker/inventory/elements/markup.h"

namespace toolsweep {

/// The text of `t("key", {name})`, `formatMessage({id})`, msg`Save`, `m.save()` and the like. A key
/// that is in no catalogue gives its default text or its own last words. Empty for other calls.
std::string TextOfTranslatingCall(Context& context, Node call, const Frame* frame);

/// The text of an element that names its key, as <FormattedMessage id="key" /> does; else empty.
std::string TextOfTranslatedElement(Context& context, const Placed& placed);

}  // namespace toolsweep
