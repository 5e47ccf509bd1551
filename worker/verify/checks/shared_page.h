#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/verify/checks/subject.h"
#include "worker/verify/checks/trace.h"

namespace toolsweep {

/// The trials of read-only and client tools. Loading pages is most of the cost of verification, so
/// the tools of one page take their turns on one document. A tool that fails there, or is suspected
/// of what the document did on leaving, is tried again alone.
class SharedPage {
 public:
  SharedPage(Scene& scene, Docket& docket, std::string url)
      : scene_(scene), docket_(docket), url_(std::move(url)) {}

  /// Concludes each subject.
  void Run(std::vector<Subject*> subjects);

 private:
  struct Turn {
    Subject* subject;
    ToolReport report_before;
    RunTrace trace;
    std::optional<Request> read;  ///< The first that it sent and that might write.

    bool has_read() const { return read.has_value(); }
  };

  bool Try(Subject& subject);
  void Begin();
  void Play(Turn& turn);
  void End();
  std::optional<Facts> LastingDrift(const std::vector<Turn>& turns);
  void Review(const Turn& turn, const std::vector<Request>& late_writes,
              const std::optional<Facts>& drift, bool is_restored);

  Scene& scene_;
  Docket& docket_;
  std::string url_;

  bool is_open_ = false;
  bool is_untouched_ = false;
  View fresh_;
  StorageCheckpoint storage_;
  int players_ = 0;
  std::vector<Turn> turns_;  ///< The tools that have passed on this document.
  std::vector<Subject*> suspects_;
};

}  // namespace toolsweep
