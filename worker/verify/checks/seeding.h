#pragma once

#include <string>

#include "worker/verify/checks/trace.h"

namespace toolsweep {

/// True for a tool that adds an entry, without help, to data that stays in the browser.
bool CanSeed(const Json& tool);

/// Fills an empty list so that a tool which needs an entry appears. An app that keeps its data in
/// memory cannot be given test data in any other way, and forgets the entry with every load, so
/// while this lives `creator` runs again on each page that lacks the tool `wanted`.
class Seeding {
 public:
  /// The scene must be a page that has `creator`. Writes are blocked while it runs.
  Seeding(Scene& scene, const Json& creator, std::string wanted);
  Seeding(const Seeding&) = delete;
  Seeding& operator=(const Seeding&) = delete;
  /// Puts the browser's storage back.
  ~Seeding();

 private:
  void AddEntry();

  Scene& scene_;
  RunTrace trace_;
  StorageCheckpoint storage_;
  std::string wanted_;
};

}  // namespace toolsweep
