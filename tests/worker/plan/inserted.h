#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "worker/plan/insertion.h"

namespace toolsweep {

inline std::string Inserted(std::string text, std::vector<Insertion> insertions) {
  std::stable_sort(insertions.begin(), insertions.end(),
                   [](const Insertion& a, const Insertion& b) { return a.offset < b.offset; });
  for (auto edit = insertions.rbegin(); edit != insertions.rend(); ++edit) {
    text.insert(edit->offset, edit->text);
  }
  return text;
}

}  // namespace toolsweep
