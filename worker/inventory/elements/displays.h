// The data that a file shows: lists and tables, and the details of one record.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worker/inventory/context.h"
#include "worker/inventory/words.h"

namespace toolsweep {

struct Display {
  enum class Kind : std::uint8_t {
    kRows,    // `element` is rendered once for each item.
    kTable,   // `element` is a component that is handed the items.
    kRecord,  // `element` holds all that is shown of one record.
  };

  Kind kind = Kind::kRows;
  Node element;
  /// The expression that gives the items or the record.
  Node data;
  /// The names of the members that are shown, as far as the file tells.
  std::vector<std::string> members;
};

/// Only data that the app loads or keeps, in plain view: no navigation, options or constants,
/// nothing inside a dialog, a menu or another list, and nothing near a secret.
std::vector<Display> FindDisplays(Context& context, const SourceFile& file);

/// True if what renders the node's component puts it into a dialog, a menu or the like.
bool IsTuckedAway(Context& context, Node node);

}  // namespace toolsweep
