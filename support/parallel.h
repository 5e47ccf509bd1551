#pragma once

#include <cstddef>
#include <functional>

namespace toolsweep {

/// Calls `work` with each number below `count`, on several threads if there are many.
void ForEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace toolsweep
