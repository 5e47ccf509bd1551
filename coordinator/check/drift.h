#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// The ways in which code and manifest come apart, in the order of kDriftRules.
enum class DriftKind {
  kUndecidedAction,
  kChangedContract,
  kVanishedAction,
  kLostMarker,
  kOutdatedCode,
  kStaleEvidence,
};

struct DriftRule {
  std::string_view id;
  std::string_view title;
  std::string_view remedy;
};

inline constexpr std::array<DriftRule, 6> kDriftRules = {{
    {"undecided-action", "An action that nobody has decided on",
     "Run `toolsweep inventory`, approve or reject it, and commit the manifest."},
    {"changed-contract", "A tool does something other than what was approved",
     "Run `toolsweep inventory`, decide on the tool again, then `toolsweep run`."},
    {"vanished-action", "The action of an approved tool is gone",
     "Run `toolsweep inventory`, then `toolsweep run`, which withdraws the tool."},
    {"lost-marker", "Something that toolsweep added to the code is gone",
     "Run `toolsweep verify`, which puts it back, or `toolsweep remove ID`."},
    {"outdated-code", "The code offers a tool otherwise than the manifest says",
     "Run `toolsweep inventory`, then `toolsweep run` or `bridge`, which write the tools anew."},
    {"stale-evidence", "A tool was verified against code that has changed since",
     "Run `toolsweep verify`, and commit the manifest."},
}};

/// One finding of `check`.
struct Drift {
  DriftKind kind;
  std::string tool;  ///< Empty if it concerns all tools of an app.
  std::string path;
  int line = 1;
  std::string message;

  const DriftRule& rule() const { return kDriftRules.at(static_cast<std::size_t>(kind)); }
};

}  // namespace toolsweep
