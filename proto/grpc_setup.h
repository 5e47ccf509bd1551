#pragma once

namespace toolsweep {

/// Call before making a channel or a server.
void SetUpGrpc();

}  // namespace toolsweep
