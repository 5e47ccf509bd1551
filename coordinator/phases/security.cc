#include "coordinator/phases/security.h"

#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "shards/secrets.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Shorter values of a login, such as "admin", are also ordinary words.
constexpr std::size_t kShortestSecret = 8;

struct SecretShape {
  const char* kind;
  RE2 pattern;
};

/// Not as analysis proposed it.
bool IsHandWritten(const Json& tool, std::string_view key) {
  return Member(Member(tool, "analysed"), key) != Fingerprint(tool, key);
}

void CheckSecrets(const Json& tool, const Json& app, std::vector<std::string>& findings) {
  for (const char* key : {"description", "inputSchema", "annotations", "drive", "examples"}) {
    if (const std::optional<std::string> kind = FindSecret(CompactJson(Member(tool, key)), app)) {
      findings.push_back(fmt::format("its `{}` holds {}", key, *kind));
    }
  }
}

void CheckPaths(const Json& tool, std::vector<std::string>& findings) {
  for (const std::string& source : StringsAt(tool, "source")) {
    if (IsRepositoryPath(FileOfSource(source))) continue;
    findings.push_back(fmt::format("its source {} is no file of the repository", source));
  }
}

void CheckParameters(const Json& tool, std::vector<std::string>& findings) {
  static const RE2 credential(
      "(?i)(?:.*[^a-z])?(?:(?:new|old|current)?passw(?:or)?d|passphrase|(?:client)?secret|"
      "api_?key|(?:access|auth|api)_?token|card_?number|cv[cv])");
  const Json& drive = Member(tool, "drive");
  if (!IsHandWritten(tool, "inputSchema") && !IsHandWritten(tool, "drive")) return;
  std::set<std::string> asked;
  if (!Member(drive, "row").is_null() && Member(drive, "row") != false) asked.insert("key");
  for (const Json& field : Member(drive, "fields")) asked.insert(StringAt(field, "param"));
  for (const auto& property : Member(Member(tool, "inputSchema"), "properties").items()) {
    if (drive.is_object() && !drive.contains("read") && !asked.contains(property.key())) {
      findings.push_back(
          fmt::format("it takes `{}`, which no field of its form asks for", property.key()));
    } else if (IsHandWritten(tool, "inputSchema") && StringAt(tool, "gate").empty() &&
               RE2::FullMatch(property.key(), credential)) {
      findings.push_back(fmt::format(
          "it takes the credential `{}`, so its `gate` must say \"credentials\"", property.key()));
    }
  }
}

/// A write that the tool's own `effects` name.
std::optional<std::string> FindListedWrite(const Json& tool) {
  static const RE2 writing("(?i)POST|PUT|PATCH|DELETE");
  for (const Json& effect : Member(tool, "effects")) {
    if (!RE2::FullMatch(StringAt(effect, "method"), writing)) continue;
    return std::string(Trim(StringAt(effect, "method") + " " + StringAt(effect, "path")));
  }
  return std::nullopt;
}

void CheckHonesty(const Json& tool, std::vector<std::string>& findings) {
  if (MutationOf(tool) != Mutation::kNone && IsTrue(Member(tool, "annotations"), "readOnlyHint")) {
    findings.emplace_back("it changes state, but its `readOnlyHint` says that it does not");
  }
  // Analysis knows the libraries that read by POST.
  const std::optional<std::string> write = FindListedWrite(tool);
  if (write && MutationOf(tool) != Mutation::kServer && IsHandWritten(tool, "mutating")) {
    findings.push_back(fmt::format("it sends {}, so its `mutating` must be \"server\"", *write));
  }
  if (!Member(tool, "analysed").is_object()) return;
  if (IsHandWritten(tool, "effects")) {
    findings.emplace_back("its `effects` are not those that its control has");
  }
  if (IsHandWritten(tool, "gate") && StringAt(tool, "gate").empty()) {
    findings.emplace_back("its `gate` was deleted. Put it back, and approve with --lift-gate");
  }
}

/// A tool of ours can do only what its control does, so it must be nobody else's control.
void CheckReach(const Manifest& manifest, const Json& tool, std::vector<std::string>& findings) {
  const Json& drive = Member(tool, "drive");
  if (!drive.is_object() || !IsHandWritten(tool, "drive")) return;
  std::vector<std::string> pressed = StringsAt(drive, "open");
  for (const char* key : {"control", "submit"}) pressed.push_back(StringAt(drive, key));
  for (const Json& other : manifest.tools()) {
    const std::string control = StringAt(Member(other, "drive"), "control");
    const bool does_more =
        (IsGated(other) && StringAt(tool, "gate").empty()) || MutationOf(other) > MutationOf(tool);
    if (does_more && !control.empty() && std::count(pressed.begin(), pressed.end(), control) > 0 &&
        &manifest.AppOf(other) == &manifest.AppOf(tool)) {
      findings.push_back(
          fmt::format("its `drive` presses the control of {}, which does more", IdOf(other)));
    }
  }
}

}  // namespace

std::optional<std::string> FindSecret(std::string_view text, const Json& app) {
  static const std::array<SecretShape, 4> shapes = {
      {{"a private key", "-----BEGIN [A-Z ]*PRIVATE KEY"},
       {"an API key",
        R"(\b(?:AKIA[0-9A-Z]{16}|[sr]k_(?:live|test)_\w{16,}|sk-[\w-]{32,}|gh[pousr]_\w{30,})"
        R"(|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|AIza[\w-]{35}))"},
       {"a token", R"(\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}|\bBearer [\w.~+/-]{24,})"},
       {"an address with a password", R"(://[^\s/:@"]+:[^\s/@"]*\d[^\s/@"]*@)"}}};
  // Nearly every text has none, which one pass can tell.
  static const RE2 any_shape(absl::StrJoin(shapes, "|", [](std::string* all, const auto& shape) {
    all->append(shape.pattern.pattern());
  }));
  if (RE2::PartialMatch(text, any_shape)) {
    for (const SecretShape& shape : shapes) {
      if (RE2::PartialMatch(text, shape.pattern)) return shape.kind;
    }
  }
  for (const Json& fixture : Member(app, "authFixtures")) {
    for (const Secret& secret : SecretsOf(fixture)) {
      static const RE2 confidential("(?i)pass|secret|token|key");
      if (RE2::PartialMatch(secret.variable, confidential) && secret.value != "password" &&
          secret.value.size() >= kShortestSecret && Contains(text, secret.value)) {
        return fmt::format("the value of ${}", secret.variable);
      }
    }
  }
  return std::nullopt;
}

std::vector<std::string> SecurityFindings(const Manifest& manifest, const Json& tool) {
  std::vector<std::string> findings;
  CheckSecrets(tool, manifest.AppOf(tool), findings);
  CheckPaths(tool, findings);
  CheckParameters(tool, findings);
  CheckHonesty(tool, findings);
  CheckReach(manifest, tool, findings);
  return findings;
}

void ReportSecurityFindings(Manifest& manifest) {
  std::vector<std::string> blockers(manifest.tools().size());
  ForEachInParallel(blockers.size(), [&, &document = std::as_const(manifest)](std::size_t at) {
    const Json& tool = document.tools()[at];
    if (StatusOf(tool) == Status::kRejected || StatusOf(tool) == Status::kSkipped) return;
    const std::vector<std::string> findings = SecurityFindings(document, tool);
    if (!findings.empty())
      blockers[at] = fmt::format("{} may not be exposed: {}.", IdOf(tool), Join(findings, "; "));
  });
  std::erase(blockers, "");
  manifest.SetBlockers("security", blockers);
}

std::vector<std::string> EndpointsIn(std::string_view code) {
  static const RE2 request(
      R"((?:\b(?:fetch|axios|ky|sendBeacon|WebSocket|EventSource)|\.(?:get|post|put|patch|delete|route)))"
      R"(\(\s*["'`]((?:/|https?://|wss?://)[^"'`$?\s]+))");
  std::vector<std::string> endpoints;
  re2::StringPiece rest(code);
  for (std::string endpoint; RE2::FindAndConsume(&rest, request, &endpoint);) {
    endpoints.push_back(endpoint);
  }
  return endpoints;
}

bool SubmitsAutomatically(std::string_view markup, const std::string& tool_id) {
  static const RE2 form(R"((?i)(<form\b(?:[^>"'{]|"[^"]*"|'[^']*'|\{[^}]*\})*>))");
  static const RE2 automatic(R"((?i)\stoolautosubmit[\s=>])");
  const RE2 named(R"((?i:\stoolname)=["']?)" + RE2::QuoteMeta(tool_id) + R"(["'\s>])");
  re2::StringPiece rest(markup);
  for (std::string tag; RE2::FindAndConsume(&rest, form, &tag);) {
    if (RE2::PartialMatch(tag, named) && RE2::PartialMatch(tag, automatic)) return true;
  }
  return false;
}

}  // namespace toolsweep
