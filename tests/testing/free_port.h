#pragma once

namespace toolsweep {

/// For a server that cannot choose its own port and tell us.
int FreeLoopbackPort();

}  // namespace toolsweep
