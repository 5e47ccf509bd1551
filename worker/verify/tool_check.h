#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "worker/verify/checks/locator.h"
#include "worker/verify/checks/seeding.h"
#include "worker/verify/checks/subject.h"

namespace toolsweep {

/// Takes the tools of one job to their pages and through their checks: first the read-only and
/// client tools, page by page, and then each server tool in turn.
class ToolChecker {
 public:
  /// Called just before a tool's real write, with its entry of the job's `tools`.
  using Announcer = std::function<void(const Json& assignment)>;

  ToolChecker(Session& session, const Json& spec, Announcer announce)
      : scene_(session), docket_(session), spec_(spec), announce_(std::move(announce)) {}

  /// `reports` has one for each of the job's `tools`. Concludes those that are not done yet. A
  /// Blocker and BrowserLost are thrown, and concern the tool of `latest`.
  void Run(std::vector<ToolReport>& reports);
  ToolReport* latest() const { return docket_.latest(); }

 private:
  bool Locate(Subject& subject);
  void Admit(Subject& subject);
  void CheckSeeded(Subject& subject);
  void CheckOnPage(const std::vector<Subject*>& subjects);
  void Write(Subject& subject);
  void RetryIfSignedOut(Subject& subject, int login);
  std::unique_ptr<Seeding> SeedFor(const Json& tool, const std::string& place);

  Scene scene_;
  Docket docket_;
  ToolLocator locator_{scene_};
  const Json& spec_;
  Announcer announce_;
};

}  // namespace toolsweep
