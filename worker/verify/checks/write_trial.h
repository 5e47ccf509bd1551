#pragma once

#include <functional>
#include <optional>

#include "worker/verify/checks/signed_reads.h"
#include "worker/verify/checks/signs.h"
#include "worker/verify/checks/subject.h"
#include "worker/verify/checks/writes.h"

namespace toolsweep {

/// The trial of a server tool, in which one call really writes. Its effect is judged by what the
/// browser saw and what a fresh page shows. The tool's own answer can fail the trial, but never
/// passes it.
class WriteTrial {
 public:
  /// `announce` is called just before the write.
  WriteTrial(Scene& scene, Docket& docket, Subject& subject, std::function<void()> announce);

  /// Concludes the subject, and cleans up whether it passes or not.
  void Run();

 private:
  void Call();
  void Judge();
  bool ForceServerError();
  void ForceServerErrorAfresh();
  void CheckKept(const SentWrite& write);
  void CheckOtherEntries();
  bool MustOutliveReload(const SentWrite& write) const;
  [[noreturn]] void ReportNotKept(const SentWrite& write) const;
  void TakeBack();

  Scene& scene_;
  Docket& docket_;
  Subject& subject_;
  ToolReport& report_;
  std::function<void()> announce_;
  RunTrace trace_;
  StorageCheckpoint storage_;
  bool may_have_effect_ = false;
  std::optional<Signs> signs_;
  std::optional<SignedReads> signed_reads_;
  bool error_forced_ = false;
  /// The report if it hides errors, which stands only if the real write shows no graver fault.
  std::optional<ToolReport> hides_errors_;
};

}  // namespace toolsweep
