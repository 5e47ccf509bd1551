#pragma once

#include <map>
#include <string>
#include <vector>

#include "worker/verify/checks/scene.h"
#include "worker/verify/tool_report.h"

namespace toolsweep {

/// Finds the page on which a tool is registered.
class ToolLocator {
 public:
  explicit ToolLocator(Scene& scene) : scene_(scene) {}

  /// Leaves the scene on the page that has the tool, or else on the likeliest, and notes it in
  /// `report`. Throws Untestable if its route leads to no page.
  bool Find(const Json& tool, bool required, ToolReport& report);

  /// Throws what says why the scene's page lacks the tool.
  [[noreturn]] void ReportMissing(const Json& tool, const std::string& place);

  /// A broken page has no tools either, which must not count as keeping one from a role.
  void RequireWorkingPage();

  /// A write may have added or removed what the links lead to.
  void ForgetLinks() { links_.clear(); }

 private:
  const std::vector<std::string>& LinksOn(const std::string& place);

  Scene& scene_;
  std::map<std::string, std::vector<std::string>> links_;
};

}  // namespace toolsweep
