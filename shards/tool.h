#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"

// Readers and writers for one entry of the manifest's `tools`. Entries stay JSON, so that keys
// that we do not know survive.

namespace toolsweep {

enum class Status {
  kDiscovered,
  kApproved,
  kRejected,
  kIntegrated,
  kVerified,
  kFailed,
  kSkipped,
  kUnknown,  ///< From a later manifest version. No phase acts on it.
};

inline constexpr std::array kStatuses = {
    Status::kDiscovered, Status::kApproved, Status::kIntegrated, Status::kVerified,
    Status::kFailed,     Status::kSkipped,  Status::kRejected};

enum class Mutation { kNone, kClient, kServer };

std::string_view StatusName(Status status);
Status StatusOf(const Json& tool);
void SetStatus(Json& tool, Status status);

/// Anything but false and "client" counts as a server write.
Mutation MutationOf(const Json& tool);
std::string_view MutationName(Mutation mutation);

std::string IdOf(const Json& tool_or_area);

/// Heal cycles so far. The failure that starts them is attempt 0.
int AttemptsOf(const Json& tool);

/// Found by our analysis, as opposed to written by a person or another program.
bool IsAnalysed(const Json& tool);

/// Behind a gate that nobody has lifted.
bool IsGated(const Json& tool);

/// Its markers and its table entry are in the app's code.
bool IsWired(const Json& tool);

/// Approved once and not rejected or sent back to the gate since.
bool IsAccepted(const Json& tool);

/// The file of a `source` entry: "a.tsx:12", "a.js:symbol" or "a.ex".
std::string FileOfSource(std::string_view source);

/// Its line, or 0.
int LineOfSource(std::string_view source);

/// Its `route`, or "/" without one, and then its `otherRoutes`.
std::vector<std::string> RoutesOfTool(const Json& tool);

/// The file that binds the action, or empty.
std::string OwnFile(const Json& tool);

/// The words of `auth`, which may be one string or an array: "none", "session", "role:x".
std::vector<std::string> AuthOf(const Json& tool);

/// Appends a sentence to `notes`, once.
void AddNote(Json& tool, std::string_view note);

/// What the runtime is told about a tool, and a hash to tell whether the code still says the same.
Json DefinitionOf(const Json& tool);
std::string HashOfDefinition(const Json& tool);

/// The keys whose values a person agrees to at the gate, as far as analysis decides them.
inline constexpr std::array<std::string_view, 5> kContractKeys = {"mutating", "gate", "effects",
                                                                  "inputSchema", "annotations"};

/// What `analysed` records for a key: enough to tell later whether its value has changed.
std::string Fingerprint(const Json& tool, std::string_view key);

}  // namespace toolsweep
