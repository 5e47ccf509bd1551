#pragma once

#include <gmock/gmock.h>

#include "shards/login_keeper.h"
#include "support/files.h"
#include "tests/testing/test_site.h"
#include "tests/testing/tool_entries.h"
#include "worker/verify/host.h"
#include "worker/verify/verifier.h"

namespace toolsweep {

/// A working app to verify, and to break. It keeps its notes in a file, so that a reset command
/// can reach them.
class NotesApp : public testing::Test, public Host {
 protected:
  NotesApp();

  /// The page: a list of notes, each with a delete button, and a form that adds one.
  static std::string NotesHtml();

  /// Serves the page with `extra` after it, and verifies `tool_` as the runtime exposes it.
  Json VerifyOnNotes(const std::string& extra = "");

  /// Serves `html` with the runtime and the tool, and verifies that.
  Json VerifyOn(const std::string& html, const std::string& tool);

  /// The whole result of a job for `tool_`, and the part of it for that tool.
  Json RunJob(const std::string& presence = "required");
  Json Verify(const std::string& presence = "required");

  /// Answers as the coordinator does.
  Json Ask(const Json& question) override;

  std::string Notes() const { return ReadFile(folder_.path() / "notes"); }
  void SetNotes(const std::string& lines) const { PublishFile(folder_.path() / "notes", lines); }

  TempDir folder_;
  TestSite site_;
  Verifier verifier_{*this};
  Json tool_;
  Json app_;
  Json role_;
  bool production_ = false;
  std::map<std::string, LoginKeeper> keepers_;  ///< By what `app_` was.
};

MATCHER_P2(FailsAs, diagnosis, detail, "") {
  *result_listener << CompactJson(arg);
  const Json& failure = Member(arg, "failure");
  return StringAt(arg, "outcome") == "failed" && StringAt(failure, "diagnosis") == diagnosis &&
         StringAt(failure, "detail").find(detail) != std::string::npos;
}

MATCHER_P(EndsAs, outcome, "") {
  *result_listener << CompactJson(arg);
  return StringAt(arg, "outcome") == outcome;
}

MATCHER(PassesAndCleansUp, "") {
  *result_listener << CompactJson(arg);
  return StringAt(arg, "outcome") == "passed" && Member(arg, "checks").back() == "cleanup" &&
         Member(arg, "leftBehind").is_null();
}

}  // namespace toolsweep
