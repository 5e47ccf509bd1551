#include "coordinator/check/check.h"

#include <re2/re2.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "coordinator/check/contract_change.h"
#include "coordinator/check/wiring_drift.h"
#include "coordinator/phases/bridge/served_tools.h"
#include "coordinator/phases/inventory.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/freshness.h"
#include "support/error.h"

namespace toolsweep {
namespace {

/// A rewritten handler would get a marker of another name, but the one in the code serves as well.
std::string WayToDrive(const Json& tool) {
  static const RE2 marker(R"(data-mcp-[\w-]+)");
  std::string drive = nlohmann::json(Member(tool, "drive")).dump();
  RE2::GlobalReplace(&drive, marker, "");
  return drive;
}

/// Compares each entry as it was recorded with the same entry after a new inventory.
class DriftFinder {
 public:
  DriftFinder(const fs::path& root, const Manifest& recorded)
      : wiring_(root, recorded), freshness_(root, recorded) {
    for (const Json& tool : recorded.tools()) recorded_[IdOf(tool)] = &tool;
  }

  void Compare(const Json& now) {
    const auto known = recorded_.find(IdOf(now));
    if (known == recorded_.end()) return AddUndecided(now, /*is_new=*/true);
    const Json& then = *known->second;
    const std::size_t before = drifts_.size();
    CompareAction(then, now);
    if (IsWired(then) && !IsTrue(now, "vanished")) {
      for (Drift& drift : wiring_.LostBy(then, PlaceOf(now))) drifts_.push_back(std::move(drift));
    }
    // The rest follows from any of the above, and would only repeat it.
    if (drifts_.size() == before) CompareCode(then, now);
  }

  std::vector<Drift> Finish() && {
    for (Drift& drift : wiring_.LostSetup()) drifts_.push_back(std::move(drift));
    std::stable_sort(drifts_.begin(), drifts_.end(), [](const Drift& a, const Drift& b) {
      return std::tie(a.path, a.line) < std::tie(b.path, b.line);
    });
    return std::move(drifts_);
  }

 private:
  static Drift PlaceOf(const Json& tool) {
    const std::vector<std::string> sources = StringsAt(tool, "source");
    if (sources.empty()) return {.tool = IdOf(tool), .path = std::string(kManifestPath)};
    return {.tool = IdOf(tool),
            .path = FileOfSource(sources.front()),
            .line = std::max(1, LineOfSource(sources.front()))};
  }

  void Add(DriftKind kind, const Json& tool, std::string_view what) {
    Drift drift = PlaceOf(tool);
    drift.kind = kind;
    drift.message = fmt::format("{} {}.", IdOf(tool), what);
    drifts_.push_back(std::move(drift));
  }

  void AddUndecided(const Json& tool, bool is_new) {
    const std::string risk = IsGated(tool)
                                 ? fmt::format("to be withheld as {}", StringAt(tool, "gate"))
                                 : std::string(MutationName(MutationOf(tool)));
    Add(DriftKind::kUndecidedAction, tool,
        fmt::format("is {} action ({}) that nobody has decided on", is_new ? "a new" : "an", risk));
  }

  void CompareAction(const Json& then, const Json& now) {
    if (IsTrue(now, "vanished")) {
      if (IsWired(then) || (IsAccepted(then) && StatusOf(then) != Status::kSkipped)) {
        Add(DriftKind::kVanishedAction, now, "stands for an action that is no longer here");
      }
    } else if (IsAccepted(then) && !IsAccepted(now)) {
      Add(DriftKind::kChangedContract, now,
          fmt::format("has changed since its approval: {}", DescribeContractChange(then, now)));
    } else if (StatusOf(now) == Status::kDiscovered) {
      AddUndecided(now, /*is_new=*/false);
    }
  }

  void CompareCode(const Json& then, const Json& now) {
    if (NeedsWithdrawal(then)) {
      Add(DriftKind::kOutdatedCode, now,
          fmt::format("is {}, but still in the code", StatusName(StatusOf(then))));
    } else if (IsBridgeOutdated(then) || IsBridgeOutdated(now)) {
      Add(DriftKind::kOutdatedCode, now,
          "is still served as before, until `toolsweep bridge` runs again");
    } else if (wiring_.TableDiffers(then)) {
      Add(DriftKind::kOutdatedCode, now, "is defined otherwise in its table than in the manifest");
    } else if (IsWired(then) && WayToDrive(then) != WayToDrive(now)) {
      Add(DriftKind::kOutdatedCode, now,
          "no longer finds or operates its controls in the same way");
    } else if (StatusOf(then) == Status::kVerified) {
      if (const std::optional<std::string> why = freshness_.WhyStale(then)) {
        Add(DriftKind::kStaleEvidence, now, fmt::format("was verified, but since then {}", *why));
      }
    }
  }

  std::unordered_map<std::string, const Json*> recorded_;
  WiringDrift wiring_;
  Freshness freshness_;
  std::vector<Drift> drifts_;
};

}  // namespace

CheckResult CheckForDrift(RunOptions options, const Scope& scope, Progress& progress) {
  const std::optional<Manifest> recorded = ReadManifest(options.root);
  if (!recorded) {
    throw InputError(
        "there is no {} in {} to check against. Run `toolsweep run` first. For CI, commit the "
        "manifest, as `toolsweep policy commit-per-batch --commit-state` does",
        kManifestPath, options.root.string());
  }
  const TempDir state;
  options.state_root = state.path();
  Run run(std::move(options), progress);
  run.manifest() = *recorded;
  SetScope(run.manifest(), scope);
  RunInventory(run, /*again=*/run.manifest().phase() >= Phase::kGate);

  CheckResult result;
  DriftFinder finder(run.root(), *recorded);
  for (const Json& tool : run.manifest().tools()) {
    if (!scope.HoldsTool(tool)) continue;
    ++result.tools;
    finder.Compare(tool);
  }
  result.drifts = std::move(finder).Finish();
  return result;
}

}  // namespace toolsweep
