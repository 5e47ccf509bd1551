// A fault that may be gone by the next run, such as a disk error or a parser that ran out of time.
// What this process works out after one must not be cached.
#pragma once

#include <atomic>

namespace toolsweep {

inline std::atomic<bool> had_passing_fault = false;

}  // namespace toolsweep
