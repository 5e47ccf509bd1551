#pragma once

#include "worker/verify/checks/trace.h"

namespace toolsweep {

/// The write that a server tool's call sent.
struct SentWrite {
  Request request;
  /// No response says that a server took it as a write, so only a reload can. It is a message on a
  /// socket, a beacon, a GET or a worker's request.
  bool needs_proof = false;
  /// A service worker answers all of the page's requests for data, and is its only back end.
  bool stays_in_browser = false;
};

/// The action's write must have gone out once and succeeded, and carry what the tool was given.
/// Throws CheckFailed.
SentWrite CheckWrites(Scene& scene, const RunTrace& trace);

/// Whether anything of the call may have reached a server and been kept.
bool MayHaveEffect(Scene& scene, const RunTrace& trace);

}  // namespace toolsweep
