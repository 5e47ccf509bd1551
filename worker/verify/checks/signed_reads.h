#pragma once

#include "worker/verify/checks/trace.h"

namespace toolsweep {

/// Some apps send the user's token with their writes only. A reload then shows what a stranger
/// sees, and never the user's own likes or follows. While this lives, the page's reads carry the
/// token too.
class SignedReads {
 public:
  /// Whether the page that was just loaded is such an app's. Only for a toggle, whose cleanup must
  /// then make the signs go again: otherwise they might have been there before the write.
  static bool AreNeeded(Scene& scene, const RunTrace& trace, const Request& write);

  SignedReads(BrowserPage& page, const Request& write);
  SignedReads(const SignedReads&) = delete;
  SignedReads& operator=(const SignedReads&) = delete;
  ~SignedReads();

 private:
  BrowserPage& page_;
};

}  // namespace toolsweep
