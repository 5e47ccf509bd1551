#pragma once

#include <string_view>

namespace toolsweep {

/// True for an address to which a POST only asks a question: `/api/search`, `/notes.list?page=2`.
/// The inventory and verification have to agree on this.
bool IsSearchAddress(std::string_view url);

}  // namespace toolsweep
