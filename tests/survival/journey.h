#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/survival/watched_run.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {

/// A disk call of the undisturbed run.
struct Milestone {
  std::string phase;  ///< As the manifest stood, or the command for one that is no phase.
  std::chrono::milliseconds until_next{};
};

/// One command of the journey, and what came of it when nothing disturbed it.
struct Leg {
  std::string name;
  std::vector<std::string> arguments;
  int status = 0;
  std::vector<Milestone> calls;
  std::map<std::string, std::string> result;
};

/// The real binary on the notes pages, from nothing through the gate, commits, a build, a real
/// browser, a repair and the audit to a removal. One server write is allowed, as for production.
/// Any leg can be run again from its start, disturbed, and compared.
class Journey {
 public:
  /// Makes the journey once, undisturbed, as far as the leg of this name or else to its end.
  explicit Journey(std::string_view last_leg = "");

  const fs::path& root() const { return root_; }
  const std::vector<Leg>& legs() const { return legs_; }
  const OrphanCatcher& orphans() const { return orphans_; }

  /// Puts everything back as it was before the leg.
  void Rewind(const Leg& leg) const;

  WatchedRun Start(const std::vector<std::string>& arguments) const;

  /// What must hold at every moment, even before a resume. Empty if all does.
  std::string Damage(const Leg& leg) const;

  /// Whether the write was stopped at a point where nobody can know if it went out. If so, this
  /// does what a person does: deletes the note if it is there, and allows another try.
  bool SettleUnknownWrite() const;

  /// How the manifest, the files, the commits and the server's data differ from the undisturbed
  /// ones. Empty if they do not.
  std::string Differences(const Leg& leg, bool write_was_retried) const;

  /// What lasts through a loss of power without being on the test disk: git, and the server's data.
  std::string StateElsewhere() const;

  std::vector<std::string> TemporaryFiles() const;

 private:
  void Travel(const std::string& name, const std::vector<std::string>& arguments, int status = 0);
  void Do(const std::vector<std::string>& arguments) const;
  std::string Shell(const std::string& line) const;
  void DescribeTheApp() const;
  std::string ToolOf(const std::string& page) const;
  std::string NotesOnServer() const;
  std::map<std::string, std::string> Result() const;

  TempRepo scratch_;
  OrphanCatcher orphans_;
  fs::path root_;
  std::map<std::string, std::string> environment_;
  std::vector<Leg> legs_;
};

/// The size of a campaign, from this environment variable.
int CampaignSize(const char* variable, int quick_share);

}  // namespace toolsweep
