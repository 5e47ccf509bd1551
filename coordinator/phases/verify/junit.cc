#include "coordinator/phases/verify/junit.h"

#include <fmt/format.h>

#include <map>

#include "coordinator/phases/skipping.h"
#include "shards/scope.h"
#include "support/markup_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string XmlText(std::string_view text) { return EscapeMarkup(OneLine(text)); }

struct JUnitSuite {
  std::string cases;
  std::map<std::string, int> counts;  ///< By the name of the element that marks a case.
  int tests = 0;

  std::string Counts() {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests,
                       counts["failure"], counts["error"], counts["skipped"]);
  }
};

struct JUnitMark {
  std::string element;  ///< Empty for a pass.
  std::string message;
};

JUnitMark MarkOf(const Json& tool, const std::string* why_held) {
  if (why_held != nullptr) return {"error", *why_held};
  if (StatusOf(tool) == Status::kVerified) return {};
  const std::string detail = StringAt(Member(tool, "failure"), "detail", "it is not verified yet");
  return {HasFailed(tool) || StatusOf(tool) == Status::kDiscovered ? "failure" : "skipped", detail};
}

std::string OutputOf(const Json& tool) {
  std::string lines;
  const auto add = [&](const std::string& line) { lines.append(XmlText(line)).append("\n"); };
  const auto name_of = [](const Json& role) {
    return role.is_string() ? role.get<std::string>() : "signed out";
  };
  const Json& evidence = Member(tool, "verifiedAgainst");
  for (const Json& pass : Member(evidence, "passes")) {
    add(fmt::format("{} on {}: {}", name_of(Member(pass, "role")), StringAt(pass, "url"),
                    Join(StringsAt(pass, "checks"), ", ")));
  }
  for (const Json& role : Member(evidence, "absentFor")) add(name_of(role) + ": absent");
  for (const Json& repair : Member(tool, "repairs")) {
    add(fmt::format("repair ({}): {}", StringAt(repair, "outcome"), StringAt(repair, "what")));
  }
  const Json& files = Member(Member(tool, "failure"), "evidence");
  for (const auto& file : files.items()) {
    add(fmt::format("[[ATTACHMENT|{}]]", StringAt(files, file.key())));
  }
  return lines.empty() ? "" : fmt::format("      <system-out>{}</system-out>\n", lines);
}

std::string CaseOf(const Json& tool, const JUnitMark& mark) {
  std::string xml =
      fmt::format("    <testcase name=\"{}\" classname=\"{}\" file=\"{}\">\n", XmlText(IdOf(tool)),
                  XmlText(StringAt(tool, "area")), XmlText(OwnFile(tool)));
  if (mark.element == "skipped") {
    xml += fmt::format("      <skipped message=\"{}\"/>\n", XmlText(mark.message));
  } else if (!mark.element.empty()) {
    const Json& failure = Member(tool, "failure");
    const std::string type =
        StringAt(failure, "diagnosis", StringAt(failure, "check", "environment"));
    xml += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{2}</{0}>\n", mark.element,
                       XmlText(type), XmlText(mark.message));
  }
  return fmt::format("{}{}    </testcase>\n", xml, OutputOf(tool));
}

bool IsACase(const Json& tool) {
  const Status status = StatusOf(tool);
  return IsAccepted(tool) || (status == Status::kDiscovered && tool.contains("failure"));
}

}  // namespace

std::string RenderJUnit(Manifest& manifest,
                        const std::function<const std::string*(const Json& tool)>& why_held) {
  const Scope scope = ScopeOf(manifest);
  std::map<std::string, JUnitSuite> suites;
  JUnitSuite all;
  for (const Json& tool : manifest.tools()) {
    if (!IsACase(tool) || !scope.HoldsTool(tool)) continue;
    const JUnitMark mark = MarkOf(tool, why_held(tool));
    JUnitSuite& suite = suites[AppName(manifest.AppOf(tool))];
    suite.cases += CaseOf(tool, mark);
    for (JUnitSuite* counted : {&suite, &all}) {
      ++counted->tests;
      ++counted->counts[mark.element];
    }
  }
  for (auto& [name, suite] : suites) {
    all.cases += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", XmlText(name),
                             suite.Counts(), suite.cases);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"toolsweep\" {}>\n{}"
      "</testsuites>\n",
      all.Counts(), all.cases);
}

}  // namespace toolsweep
