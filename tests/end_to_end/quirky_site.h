#pragma once

#include <string>
#include <vector>

#include "tests/end_to_end/notes_site.h"

namespace toolsweep {

/// The notes site with further pages. A script of each does something to the page that its source
/// does not show, as a wrapper component or a widget library would, so its tool fails at first.
class QuirkySite : public NotesSite {
 protected:
  /// A page with a form, "Add NAME", that writes to the server. `quirk` sees it as `form`.
  void AddFormPage(const std::string& name, const std::string& quirk);

  /// A page with a button, "Toggle NAME", that writes to localStorage, and one that deletes all
  /// notes. `quirk` sees them as `button` and `wipe`.
  void AddButtonPage(const std::string& name, const std::string& quirk);

  /// Commits the pages, approves the ungated tool of each, and serves the site.
  void ApprovePages(std::vector<std::string> policy = {"no-commit"});

  /// Such as "anchor kept", for each attempt.
  std::vector<std::string> RepairsOf(const std::string& page) const;

  /// A quirk of either page.
  static constexpr const char* kDropMarkers =
      "for (const one of document.querySelectorAll('*')) for (const name of "
      "one.getAttributeNames()) if (name.startsWith('data-')) one.removeAttribute(name);";

 private:
  void AddPage(const std::string& name, const std::string& body, const std::string& script,
               const std::string& quirk);

  std::vector<std::string> pages_;
};

}  // namespace toolsweep
