#pragma once

#include <map>
#include <string>

#include "shards/manifest.h"

namespace toolsweep {

/// Remembers what analysis said of each tool, to tell what a later inventory has changed.
class InventoryChanges {
 public:
  static constexpr std::string_view kNone = "No tool has changed since the last inventory.\n";

  explicit InventoryChanges(const Manifest& before);

  /// A few lines that name the new, changed and vanished tools. Empty after a first inventory.
  std::string Describe(const Manifest& after) const;

 private:
  std::map<std::string, std::uint64_t> before_;
};

}  // namespace toolsweep
