#include "coordinator/phases/audit/tool_facts.h"

#include <fmt/format.h>

#include "shards/state_dir.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxScreenshotBytes = std::size_t{8} << 20;

}  // namespace

std::string DescribeEffects(const Json& tool) {
  std::vector<std::string> effects;
  for (const Json& effect : Member(tool, "effects")) {
    const std::string path = StringAt(effect, "path");
    const std::string what = fmt::format("{} {}", StringAt(effect, "method"),
                                         path.empty() ? StringAt(effect, "call") : path);
    effects.emplace_back(Trim(what).empty() ? StringAt(effect, "kind") : Trim(what));
  }
  return Join(effects, ", ");
}

std::string NameOfRole(const Json& role) {
  return role.is_string() ? role.get<std::string>() : "signed out";
}

std::string RolesAt(const Json& object, std::string_view key) {
  std::vector<std::string> names;
  for (const Json& role : Member(object, key)) names.push_back(NameOfRole(role));
  return Join(names, ", ");
}

std::string_view OutcomeName(RoleResult::Outcome outcome) {
  constexpr std::array<std::string_view, 3> kNames = {"passed", "absent", "failed"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::vector<RoleResult> ResultsByRole(const Json& tool) {
  using enum RoleResult::Outcome;
  if (StatusOf(tool) != Status::kVerified) {
    const Json& failure = Member(tool, "failure");
    if (!failure.contains("role")) return {};
    return {{NameOfRole(failure["role"]), kFailed, {StringAt(failure, "check")}}};
  }
  const Json& evidence = Member(tool, "verifiedAgainst");
  std::vector<RoleResult> results;
  for (const Json& pass : Member(evidence, "passes"))
    results.push_back({NameOfRole(Member(pass, "role")), kPassed, StringsAt(pass, "checks"),
                       StringsAt(pass, "unproven")});
  for (const Json& role : Member(evidence, "absentFor"))
    results.push_back({NameOfRole(role), kAbsent, {}});
  return results;
}

std::optional<Screenshot> ReadScreenshot(const fs::path& root, const Json& tool) {
  const std::string named = StringAt(Member(Member(tool, "failure"), "evidence"), "screenshot");
  if (named.empty()) return std::nullopt;
  std::error_code missing;
  const fs::path file = fs::canonical(root / named, missing);
  const std::string path = file.lexically_relative(root / kStateFolder);
  if (missing || !IsWithin(path, "evidence") || !fs::is_regular_file(file) ||
      fs::file_size(file) > kMaxScreenshotBytes) {
    return std::nullopt;
  }
  std::string bytes = ReadFile(file);
  if (bytes.starts_with("\x89PNG")) return Screenshot{path, "image/png", std::move(bytes)};
  if (bytes.starts_with("\xFF\xD8\xFF")) return Screenshot{path, "image/jpeg", std::move(bytes)};
  return std::nullopt;
}

}  // namespace toolsweep
