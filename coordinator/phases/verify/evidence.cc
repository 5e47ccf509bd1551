#include "coordinator/phases/verify/evidence.h"

#include <re2/re2.h>

#include "shards/diagnosis.h"
#include "support/base64.h"
#include "support/durable.h"
#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// An id may have been typed by hand, and must not decide where a file goes.
std::string EvidenceFolder(const Json& tool) {
  static const RE2 plain(R"(\w[\w.-]{0,127})");
  const std::string id = IdOf(tool);
  return fmt::format("{}/evidence/{}", kStateFolder, RE2::FullMatch(id, plain) ? id : HashHex(id));
}

std::string EvidencePath(const Json& tool, std::string_view kind) {
  return fmt::format("{}/{}.{}", EvidenceFolder(tool), kind, kind == "screenshot" ? "png" : "txt");
}

const char* BlameName(Blame blame) {
  return std::array{"environment", "integration", "app"}.at(static_cast<std::size_t>(blame));
}

std::string BytesOfEvidence(const Json& failure, std::string_view kind) {
  if (kind == "screenshot") return DecodeBase64(StringAt(failure, kind)).value_or("");
  std::string text;
  for (const std::string& line : StringsAt(failure, kind)) text.append(OneLine(line)).append("\n");
  return text;
}

}  // namespace

Json StoreEvidence(Run& run, const Json& tool, Json failure) {
  DiscardEvidence(run, tool);
  if (const DiagnosisInfo* info = FindDiagnosis(StringAt(failure, "diagnosis"))) {
    failure["blame"] = BlameName(info->blame);
  }
  for (const char* kind : {"screenshot", "console", "requests"}) {
    if (!failure.contains(kind)) continue;
    const std::string bytes = BytesOfEvidence(failure, kind);
    failure.erase(kind);
    if (bytes.empty() && std::string_view(kind) == "screenshot") continue;
    PublishFile(PathInside(run.root(), EvidencePath(tool, kind)), bytes);
    failure["evidence"][kind] = EvidencePath(tool, kind);
  }
  return failure;
}

void DiscardEvidence(Run& run, const Json& tool) {
  const fs::path folder = PathInside(run.root(), EvidenceFolder(tool));
  if (fs::exists(folder)) RemoveDurably({folder});
}

std::optional<fs::path> EvidenceFile(Run& run, const Json& tool, std::string_view kind) {
  fs::path file = PathInside(run.root(), EvidencePath(tool, kind));
  return fs::is_regular_file(file) ? std::optional(std::move(file)) : std::nullopt;
}

std::vector<std::string> EvidenceLines(Run& run, const Json& tool, std::string_view kind) {
  const std::optional<fs::path> file = EvidenceFile(run, tool, kind);
  const std::string text = file ? ReadFile(*file) : "";
  const std::vector<std::string_view> lines = Split(text, '\n');
  return {lines.begin(), lines.end()};
}

}  // namespace toolsweep
