#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "worker/verify/example.h"
#include "worker/verify/session.h"

namespace toolsweep {

/// One run of a tool's valid example, with what is needed to find its effect again and undo it.
struct RunTrace {
  Json tool;
  std::string url;  ///< The page that the tool ran on.
  Example example;
  View before;
  View after;
  UiChange change;
  Json storage_before;
  Json cookies_before;
  Json removers_before;  ///< How many delete controls the page had.

  const Json& drive() const { return Member(tool, "drive"); }
  std::string UndoKind() const { return StringAt(Member(tool, "undo"), "kind"); }

  /// Ways to name the row that the tool ran on, whose text it may have changed.
  std::vector<std::string> RowKeys() const;

  /// Whether the form came filled in, so that it should show the new values from now on.
  bool EditsExistingValues() const;
};

/// Loads the page afresh and counts the signs that the run's effect is there: the token in the text
/// or in a field, or without a token the changes that the page showed.
std::size_t CountSigns(Session& session, const RunTrace& trace);

}  // namespace toolsweep
