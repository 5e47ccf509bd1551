#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "worker/verify/tool_report.h"
#include "worker/verify/trace.h"

namespace toolsweep {

/// Runs a registered tool's examples and judges the effect by what the browser saw. The tool's own
/// answer can fail a trial, but never passes one.
class Trial {
 public:
  /// The session shows `url`, where the tool is registered.
  Trial(Session& session, const Json& tool, const std::string& url, bool production,
        ToolReport& report);

  /// Returns only if every check passed. Cleans up either way.
  void Run();

 private:
  struct Observation {
    ToolReply reply;
    std::vector<Request> requests;
    std::vector<Request> writes;  ///< Sent or stopped, without those that the page makes by itself.
    std::optional<std::string> new_place;
  };

  Observation Observe(const std::function<ToolReply()>& act, bool may_write, Millis at_least = {});
  void RunReading();
  void Prepare();
  void TryInvalidExample();
  /// Calls a tool that leaves the last click to the user, and returns what takes that click.
  std::function<ToolReply()> FillIn(const Json& input);
  Observation TryValidExample();
  void NoteUiChange();
  void JudgeHarmlessTool(const Observation& run);
  void JudgeServerTool(const Observation& run);
  void CheckWrites(const Observation& run);
  bool MustOutliveReload(const Observation& run) const;
  void TakeBack();
  void Pass(const char* check) { report_.passed.emplace_back(check); }

  Session& session_;
  ToolReport& report_;
  RunTrace trace_;
  const std::string name_;
  const Mutation mutation_;
  const bool production_;
  Facts opened_facts_;  ///< The page with the tool's menus open and nothing done.
  bool ui_changed_ = false;
  bool may_have_effect_ = false;
  std::optional<std::size_t> signs_;
};

}  // namespace toolsweep
