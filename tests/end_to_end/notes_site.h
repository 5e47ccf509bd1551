#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "shards/manifest.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {

/// A committed site of plain pages, each with one action, and the real binary to run on it:
/// search.html only reads, theme.html writes to localStorage and notes.html to its server.
class NotesSite : public testing::Test {
 protected:
  NotesSite();
  ~NotesSite() override;

  /// Runs toolsweep, expects this exit code, and gives all that it printed.
  std::string Sweep(std::vector<std::string> arguments, int expected_status = 0) const;

  Json State() const;
  void EditState(const std::function<void(Json&)>& edit) const;
  void SetApp(const char* key, const Json& value) const;
  std::string PhaseNow() const { return State()["pipeline"]["phase"]; }
  std::string BlockersNow() const { return CompactJson(State()["pipeline"]["blockers"]); }

  /// The one tool of "search", "theme" or "notes".
  Json ToolOf(const std::string& page) const;

  /// Takes the run through the gate with the tools of these pages approved.
  void Approve(const std::vector<std::string>& pages, std::vector<std::string> policy) const;

  /// Serves the site with its back end, and points the manifest at it.
  void Serve();
  std::string NotesOnServer() const;

  TempRepo repo_;
  std::atomic<int> writes_received_ = 0;
  /// Runs while a write is being received. The result is the status to answer with.
  std::function<int()> on_write_ = [] { return 201; };

 private:
  struct Backend;
  std::unique_ptr<Backend> backend_;
};

}  // namespace toolsweep
