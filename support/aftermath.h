#pragma once

#include <filesystem>
#include <string>

#include "support/files.h"
#include "support/process.h"

// When we are killed outright no destructor runs. Small shells then tidy up in our place. Each
// waits on a pipe that only we hold open, and that the kernel closes however we end.

namespace toolsweep {

/// Every process inherits this variable, so it names each Child that a process descends from.
inline constexpr const char* kChildMarksVariable = "TOOLSWEEP_CHILD";

/// The shell that leads a child's process group. When `lifeline` ends, it ends the group and every
/// process that has left it but carries the `mark`.
Command GuardCommand(const std::string& mark, const Fd& lifeline);

/// The start of a name in TMPDIR. All that is so named is removed once this process has ended.
std::string TemporaryNamePrefix();

/// Keeps what a killed run has started from meeting the next run: its build from writing to the
/// work tree, its git from holding the index, its dying app from being taken for a running one.
/// One at a time in a process; while there is one, a further one only waits.
class OrphanFence {
 public:
  /// Waits until the guards that were started behind an earlier fence on `folder` have finished.
  explicit OrphanFence(const fs::path& folder);
  OrphanFence(const OrphanFence&) = delete;
  OrphanFence& operator=(const OrphanFence&) = delete;
  ~OrphanFence();

 private:
  Fd lock_;
};

}  // namespace toolsweep
