#pragma once

#include <string_view>
#include <vector>

#include "worker/syntax/evaluator.h"

namespace toolsweep {

struct CallSites {
  std::vector<Node> elements;
  /// False if there may be more: the component is passed as a value or loaded lazily, has too many
  /// users to look at, or belongs to a shared package.
  bool complete = true;
};

/// The elements of the app that render a component, under any name that an import, a barrel or a
/// wrapper such as `memo` gives it.
CallSites FindCallSites(Evaluator& evaluator, std::string_view app_root, Node component);

bool IsTestOrStory(std::string_view path);

}  // namespace toolsweep
