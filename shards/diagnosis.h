#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

// The closed list of reasons for which verification does not pass a tool.

namespace toolsweep {

enum class Blame {
  kEnvironment,  ///< Says nothing about the tool, and no change to it would help.
  kIntegration,  ///< The tool does not operate the app as it should. A repair may help.
  kApp,          ///< The app misbehaves for its users too, or the approval misdescribes it.
};

enum class Diagnosis {
  kBadSettings,
  kAppUnreachable,
  kInsecureContext,
  kNoWebMcp,
  kBrowserLost,
  kLoginFailed,
  kOriginBlocked,
  kPageBroken,
  kNoTestData,
  kExampleUnusable,
  kResetFailed,

  kControlMissing,
  kControlHidden,
  kNotRegistered,
  kOutlivesRoute,
  kLostOnReturn,
  kSchemaDrift,
  kAnnotationDrift,
  kInvalidAccepted,
  kInvalidWrote,
  kWayBarred,
  kFieldMissing,
  kInputRejected,
  kInputDropped,
  kNoAnswer,
  kWrongAnswer,
  kNoEffect,
  kNoWrite,
  kWrongWrite,
  kFillOnlyWrote,
  kErrorHidden,

  kRoleLeak,
  kUndeclaredWrite,
  kWriteRefused,
  kErrorInBody,
  kDoubleWrite,
  kWriteNotKept,
  kWrongRow,
  kReadFailed,
  kErrorShown,
  kCleanupFailed,
  kDataLost,
};

struct DiagnosisInfo {
  Diagnosis diagnosis;
  std::string_view name;  ///< As the manifest spells it.
  Blame blame;
  std::string_view meaning;
};

// clang-format off
inline constexpr std::array kDiagnoses = std::to_array<DiagnosisInfo>({
  {Diagnosis::kBadSettings, "bad-settings", Blame::kEnvironment, "The app's entry in the manifest cannot be used."},
  {Diagnosis::kAppUnreachable, "app-unreachable", Blame::kEnvironment, "The page did not load."},
  {Diagnosis::kInsecureContext, "insecure-context", Blame::kEnvironment, "The page is not a secure context."},
  {Diagnosis::kNoWebMcp, "no-webmcp", Blame::kEnvironment, "There is no browser with WebMCP, or the app's headers turn it off."},
  {Diagnosis::kBrowserLost, "browser-lost", Blame::kEnvironment, "The browser or the tab crashed or hung."},
  {Diagnosis::kLoginFailed, "login-failed", Blame::kEnvironment, "The role could not sign in."},
  {Diagnosis::kOriginBlocked, "origin-blocked", Blame::kEnvironment, "The page needs an origin that is not declared."},
  {Diagnosis::kPageBroken, "page-broken", Blame::kEnvironment, "The page is blank or a server error before any tool has run."},
  {Diagnosis::kNoTestData, "no-test-data", Blame::kEnvironment, "There is no page, row or option to try the tool on."},
  {Diagnosis::kExampleUnusable, "example-unusable", Blame::kEnvironment, "The tool's examples cannot be run as they are."},
  {Diagnosis::kResetFailed, "reset-failed", Blame::kEnvironment, "The app's reset command failed."},

  {Diagnosis::kControlMissing, "control-missing", Blame::kIntegration, "No element carries the tool's marker."},
  {Diagnosis::kControlHidden, "control-hidden", Blame::kIntegration, "Its control is hidden, disabled or behind a dialog."},
  {Diagnosis::kNotRegistered, "not-registered", Blame::kIntegration, "Nothing registers the tool."},
  {Diagnosis::kOutlivesRoute, "outlives-route", Blame::kIntegration, "It stays registered after its page was left."},
  {Diagnosis::kLostOnReturn, "lost-on-return", Blame::kIntegration, "It does not come back with its page."},
  {Diagnosis::kSchemaDrift, "schema-drift", Blame::kIntegration, "Its schema or description is not the approved one."},
  {Diagnosis::kAnnotationDrift, "annotation-drift", Blame::kIntegration, "Its annotations are not the approved ones."},
  {Diagnosis::kInvalidAccepted, "invalid-accepted", Blame::kIntegration, "It did not refuse the invalid example."},
  {Diagnosis::kInvalidWrote, "invalid-wrote", Blame::kIntegration, "The invalid example wrote something."},
  {Diagnosis::kWayBarred, "way-barred", Blame::kIntegration, "Its opening steps do not lead to one usable control."},
  {Diagnosis::kFieldMissing, "field-missing", Blame::kIntegration, "A field or the submit button was not found."},
  {Diagnosis::kInputRejected, "input-rejected", Blame::kIntegration, "The page refused the valid example."},
  {Diagnosis::kInputDropped, "input-dropped", Blame::kIntegration, "A value that it was given did not arrive."},
  {Diagnosis::kNoAnswer, "no-answer", Blame::kIntegration, "It did not answer, or answered before the outcome was known."},
  {Diagnosis::kWrongAnswer, "wrong-answer", Blame::kIntegration, "Its answer or destination is not the expected one, or not what the page shows."},
  {Diagnosis::kNoEffect, "no-effect", Blame::kIntegration, "Nothing changed."},
  {Diagnosis::kNoWrite, "no-write", Blame::kIntegration, "No write reached a server."},
  {Diagnosis::kWrongWrite, "wrong-write", Blame::kIntegration, "It sent another write than the approved one."},
  {Diagnosis::kFillOnlyWrote, "fill-only-wrote", Blame::kIntegration, "It took the last step, which is the user's."},
  {Diagnosis::kErrorHidden, "error-hidden", Blame::kIntegration, "It reports success when the server fails."},

  {Diagnosis::kRoleLeak, "role-leak", Blame::kApp, "A role that must lack it is offered it."},
  {Diagnosis::kUndeclaredWrite, "undeclared-write", Blame::kApp, "It was approved as harmless, but writes."},
  {Diagnosis::kWriteRefused, "write-refused", Blame::kApp, "The server refused the write or did not answer."},
  {Diagnosis::kErrorInBody, "error-in-body", Blame::kApp, "The server reported an error inside a successful response."},
  {Diagnosis::kDoubleWrite, "double-write", Blame::kApp, "One call wrote twice."},
  {Diagnosis::kWriteNotKept, "write-not-kept", Blame::kApp, "The change is gone after a reload."},
  {Diagnosis::kWrongRow, "wrong-row", Blame::kApp, "Another row changed than the one that was named."},
  {Diagnosis::kReadFailed, "read-failed", Blame::kApp, "The request for its result failed."},
  {Diagnosis::kErrorShown, "error-shown", Blame::kApp, "The call left the page blank or showing an error."},
  {Diagnosis::kCleanupFailed, "cleanup-failed", Blame::kApp, "The effect is still there after the cleanup."},
  {Diagnosis::kDataLost, "data-lost", Blame::kApp, "Other entries went with the call or its cleanup."},
});
// clang-format on

constexpr const DiagnosisInfo& InfoOf(Diagnosis diagnosis) {
  return kDiagnoses.at(static_cast<std::size_t>(diagnosis));
}

static_assert(std::all_of(kDiagnoses.begin(), kDiagnoses.end(),
                          [](const DiagnosisInfo& info) {
                            return &InfoOf(info.diagnosis) == &info;
                          }),
              "kDiagnoses must be in the order of the enumerators");

/// Null for a name that is not in the list.
constexpr const DiagnosisInfo* FindDiagnosis(std::string_view name) {
  for (const DiagnosisInfo& info : kDiagnoses) {
    if (info.name == name) return &info;
  }
  return nullptr;
}

}  // namespace toolsweep
