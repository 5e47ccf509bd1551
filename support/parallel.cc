#include "support/parallel.h"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace toolsweep {

void ForEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t kLeastPerThread = 200;
  const std::size_t threads = std::clamp<std::size_t>(
      count / kLeastPerThread, 1, std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
  const auto do_share = [&](std::size_t share) {
    for (std::size_t at = count * share / threads; at < count * (share + 1) / threads; ++at)
      work(at);
  };
  std::vector<std::future<void>> others;
  for (std::size_t share = 1; share < threads; ++share)
    others.push_back(std::async(std::launch::async, do_share, share));
  do_share(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace toolsweep
