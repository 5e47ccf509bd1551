#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "worker/verify/checks/trace.h"

namespace toolsweep {

/// What a freshly loaded page shows of a run's effect.
struct Signs {
  std::string url;
  int page_turns = 0;  ///< How often its list was taken to the next page.

  std::size_t in_text = 0;    ///< The token, or without one the changes that the run showed.
  std::size_t in_fields = 0;  ///< Fields that no longer hold what they did.
  bool in_response = false;   ///< The server sent the token, though the page does not show it.
  bool fields_readable = false;
  std::string dropped_field;  ///< One that had a value, was given another and has the old again.

  bool on_page() const { return in_text + in_fields > 0; }
  bool any() const { return on_page() || in_response; }
};

/// Loads the tool's page, and if need be the one that it led to and its `expect.shownOn`.
/// `thorough` also goes through the pages of a list.
Signs SeekSigns(Scene& scene, const RunTrace& trace, bool thorough);

/// Loads the page on which `earlier` were found, and looks again.
Signs Revisit(Scene& scene, const RunTrace& trace, const Signs& earlier);

/// Calls `holds` until it is true, for a few seconds of real time at most. A server may queue a
/// write, or answer from a cache or a replica.
bool HoldsSoon(Scene& scene, const RunTrace& trace, const std::function<bool()>& holds);

}  // namespace toolsweep
