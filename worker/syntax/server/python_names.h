#pragma once

#include <string_view>

#include "worker/syntax/server/server_app.h"

namespace toolsweep {

/// The file of a module such as "shop.urls" or ".views", as `from` imports it; or empty.
std::string_view FindPythonModule(ServerApp& app, std::string_view module, std::string_view from);

/// Follows a name such as "views.index" or "Ticket.STATES" through the imports of `file`. For a
/// module it gives only the file.
ServerDefinition FindPythonName(ServerApp& app, std::string_view dotted, std::string_view file);

}  // namespace toolsweep
