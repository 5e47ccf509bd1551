#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "coordinator/map/topics.h"

namespace toolsweep {

/// Sorts one app's files into groups that a person can review in one go: large topics are split
/// by their next name, and scraps are gathered under kSharedTopic. Gives the positions in
/// `topics` by the name of each group.
std::map<std::string, std::vector<std::size_t>> GroupByTopic(const std::vector<Topic>& topics);

}  // namespace toolsweep
