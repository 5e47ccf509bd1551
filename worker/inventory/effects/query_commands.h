#pragma once

#include <string_view>

#include "worker/inventory/effects/library.h"

namespace toolsweep {

/// The command that a request carries in its query, be that part of `url` or an option of the call:
/// "enable" for `get(url, {params: {enable: ids}})`. Empty if the query only selects data.
std::string_view CommandInQuery(const LibraryCall& call, std::string_view url);

}  // namespace toolsweep
