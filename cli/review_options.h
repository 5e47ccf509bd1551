#pragma once

#include "cli/explain.h"
#include "coordinator/review/review_server.h"

namespace toolsweep {

/// For `review`, and for `run` when it offers the page.
inline ReviewOptions ReviewOptionsFor(const fs::path& root, int port = 0) {
  return {.root = root,
          .program = fs::read_symlink("/proc/self/exe"),
          .explain = [root](Manifest& manifest,
                            const std::string& id) { return Explain(root, manifest, id); },
          .port = port};
}

}  // namespace toolsweep
