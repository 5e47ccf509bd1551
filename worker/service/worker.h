#pragma once

#include <string>

namespace toolsweep {

/// Does the jobs that the coordinator at `address` leases to it, until that ends the stream.
void RunWorker(const std::string& address, const std::string& name);

}  // namespace toolsweep
