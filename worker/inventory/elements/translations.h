#pragma once

#include <string>
#include <string_view>

#include "worker/inventory/context.h"

namespace toolsweep {

/// The English text for a key such as "orders.cancel.title", from the app's JSON catalogues or,
/// failing those, the repository's. A key that is in none gives its own last words. Anything that
/// is not a key is already the text.
std::string Translate(Context& context, std::string_view key);

}  // namespace toolsweep
