#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/file_index.h"
#include "support/json_fwd.h"
#include "support/premise.h"

namespace toolsweep {

/// What a result of analysis is about, and a hash of all that its job was told of that.
struct ResultKey {
  std::string subject;
  std::uint64_t spec = 0;
};

/// The results of workers, each with its premises; worker/survey/analysis_jobs.h has the formats.
class KeptResults {
 public:
  /// Runs a survey job with this spec. Null if it failed.
  using Recheck = std::function<Json(const Json& spec)>;

  /// `stored` is empty, or what Store kept for the same list of files.
  KeptResults(const FileIndex& files, std::string stored);

  /// Withdraws each result that these files take a premise from.
  void Revise(const std::vector<FilePlace>& changed, const Recheck& recheck);

  /// The value as JSON; empty unless it stands.
  std::string_view Find(const ResultKey& key) const;

  /// Adds the searches that the subject's last result made, with their answers as they are now.
  void AddKnownSearches(const ResultKey& key, std::set<std::string_view>& premises) const;

  /// Keeps a job's results under these keys, and returns their values. Throws if it is no answer to
  /// such a job.
  std::vector<Json> Keep(const std::vector<ResultKey>& keys, Json answer);

  /// Those that any standing result rests on.
  std::vector<FilePlace> FilesThatMatter() const;

  /// Keeps them in the cache's `entry`, and returns its hash.
  std::string Store(const std::filesystem::path& entry) const;

 private:
  using PremiseId = std::uint32_t;
  struct Result {
    std::uint64_t spec = 0;
    std::string_view value;  ///< Empty once it is withdrawn.
    std::vector<PremiseId> premises;
  };

  PremiseId Intern(std::string premise);
  /// The new answers of the changed files, for each premise that asks something of one. Empty if
  /// they cannot be had.
  std::map<PremiseId, Premise> AskAgain(std::map<PremiseId, Premise> touched,
                                        const std::vector<FilePlace>& changed,
                                        const Recheck& recheck) const;

  const FileIndex& files_;
  std::deque<std::string> texts_;  ///< Behind all the views.
  std::vector<std::string_view> premises_;
  std::unordered_map<std::string_view, PremiseId> id_of_premise_;
  std::set<std::string, std::less<>> settings_;
  std::map<std::string, Result> results_;
};

}  // namespace toolsweep
