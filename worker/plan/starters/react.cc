// React, wherever the entry module also runs in the browser.
#include "worker/plan/starter.h"

namespace toolsweep {

Starter ReactStarter() {
  return {.stacks = {"react", "react-vite", "react-router", "remix", "tanstack-start", "gatsby",
                     "next-pages"},
          .typings = {"webmcp-jsx.d.ts"}};
}

}  // namespace toolsweep
