#pragma once

#include <string>
#include <vector>

#include "worker/verify/checks/scene.h"
#include "worker/verify/checks/server_answers.h"
#include "worker/verify/example.h"

namespace toolsweep {

/// One run of a tool's valid example, with what is needed to find its effect again and undo it.
struct RunTrace {
  Json tool;
  std::string url;  ///< The page that the tool runs on.
  bool production = false;

  Example example;
  Facts opened_facts;           ///< The page with the tool's menus open and nothing done.
  bool shows_the_same = false;  ///< Its control is the chosen tab, or only refreshes.

  View before;
  CallRecord call;
  View prompt;              ///< Once the page had settled.
  View after;               ///< A minute later, when toasts have gone.
  UiChange change;          ///< From `before` to `after`.
  Json rows_before;         ///< The probe's `viewRows`.
  int removers_before = 0;  ///< How many delete controls the page had.
  ServerAnswers answers_before;

  std::string name() const { return IdOf(tool); }
  const Json& drive() const { return Member(tool, "drive"); }
  std::string UndoKind() const { return StringAt(Member(tool, "undo"), "kind"); }

  /// Ways to name the row that the tool ran on, whose text it may have changed.
  std::vector<std::string> RowKeys() const;

  /// Whether the form came filled in, so that it should show the new values from now on.
  bool EditsExistingValues() const;

  /// Whether the page showed anything of the call, apart from a menu that was left open.
  bool ChangedThePage() const;

  /// What a person should look for if the run is not taken back.
  std::string DescribeLeftovers() const;
};

}  // namespace toolsweep
