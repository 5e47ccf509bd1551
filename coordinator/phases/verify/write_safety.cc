#include "coordinator/phases/verify/write_safety.h"

#include <fmt/format.h>

#include "coordinator/phases/gate.h"
#include "coordinator/phases/skipping.h"
#include "support/error.h"
#include "support/interrupt.h"

namespace toolsweep {
namespace {

std::string HowToAllow(const Manifest& manifest) {
  return fmt::format(
      "verifying it writes to the server. Declare the data disposable with `toolsweep policy {}{} "
      "--disposable-data`, or allow one write by approving it with --production-effect",
      StringAt(manifest.pipeline(), "commitPolicy", "no-commit"),
      IsTrue(manifest.pipeline(), "commitWebmcpifyDir") ? " --commit-state" : "");
}

}  // namespace

bool MayExecute(Run& run, Json& tool) {
  if (MutationOf(tool) != Mutation::kServer) return true;
  if (IsWriting(tool)) {
    LoseWrite(run, tool, "a run stopped before its outcome was known");
    return false;
  }
  if (const std::optional<std::string> missing = MissingApproval(tool)) {
    SkipTool(run, tool, kPermissionCheck, *missing);
    return false;
  }
  if (!WritesToProduction(run.manifest(), tool)) return true;
  if (!ProductionEffect(tool).empty() && !IsSpent(tool)) return true;
  if (StatusOf(tool) != Status::kVerified) {
    SkipTool(run, tool, kPermissionCheck,
             IsSpent(tool) ? "the one write allowed against production is spent"
                           : HowToAllow(run.manifest()));
  }
  return false;
}

bool WritesToProduction(const Manifest& manifest, const Json& tool) {
  return MutationOf(tool) == Mutation::kServer &&
         !HasDisposableData(manifest, manifest.AppOf(tool));
}

bool IsSpent(const Json& tool) { return tool.contains("productionRun"); }

bool IsWriting(const Json& tool) { return tool.contains("writeStarted"); }

void BeginWrite(Run& run, Json& tool) {
  // A write that a request to stop overtakes would have an unknown outcome for nothing.
  ThrowIfInterrupted();
  tool["writeStarted"] = Today();
  Json* effects = WritesToProduction(run.manifest(), tool)
                      ? &run.manifest().pipeline()["productionEffects"]
                      : nullptr;
  if (effects != nullptr) {
    effects->push_back({{"tool", IdOf(tool)},
                        {"effect", ProductionEffect(tool)},
                        {"at", Today()},
                        {"sent", "perhaps"}});
  }
  try {
    run.Save();
  } catch (const Error&) {
    // The write is not granted, so a later save must not tell of it.
    tool.erase("writeStarted");
    if (effects != nullptr) effects->erase(effects->size() - 1);
    throw;
  }
}

void EndWrite(Manifest& manifest, Json& tool, bool sent) {
  tool.erase("writeStarted");
  if (!WritesToProduction(manifest, tool)) return;
  if (sent) tool["productionRun"] = Today();
  Json& effects = manifest.pipeline()["productionEffects"];
  const auto latest = std::find_if(effects.rbegin(), effects.rend(), [&](const Json& effect) {
    return StringAt(effect, "tool") == IdOf(tool);
  });
  (*latest)["sent"] = sent ? "yes" : "no";
}

void LoseWrite(Run& run, Json& tool, const std::string& cause) {
  tool.erase("verifiedAgainst");
  SkipTool(run, tool, "outcome",
           fmt::format("its test write may have gone out, but {}. Check the app's data", cause));
}

}  // namespace toolsweep
