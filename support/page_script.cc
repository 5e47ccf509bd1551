#include "support/page_script.h"

#include <re2/re2.h>

#include <set>
#include <vector>

#include "support/embedded.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Appends the module after those that it imports, each in a scope of its own.
void AppendModule(const std::string& name, std::set<std::string>& linked, std::string& script) {
  static const RE2 from_other(R"re((import|export) \{([\w\s,]*)\} from "([^"]+)";)re");
  static const RE2 declaration(R"(export ((?:async function|function|const|class) (\w+).*))");
  static const RE2 other_syntax(R"((import|export)\b.*)");
  if (!linked.insert(name).second) return;

  std::string body;
  std::vector<std::string> exports;
  for (std::string_view line : Split(TemplateText(name), '\n')) {
    std::string keyword, names, specifier, statement;
    if (RE2::FullMatch(line, from_other, &keyword, &names, &specifier)) {
      const std::string other = JoinPath(DirName(name), specifier);
      AppendModule(other, linked, script);
      body += fmt::format("const {{{}}} = modules[\"{}\"];\n", names, other);
      if (keyword == "export") exports.push_back(names);
    } else if (RE2::FullMatch(line, declaration, &statement, &names)) {
      body += statement + "\n";
      exports.push_back(names);
    } else if (RE2::FullMatch(line, other_syntax)) {
      throw Error("template {} cannot be linked: {}", name, line);
    } else {
      body.append(line).append("\n");
    }
  }
  script += fmt::format("modules[\"{}\"] = (() => {{\n{}return {{{}}};\n}})();\n", name, body,
                        Join(exports, ","));
}

}  // namespace

std::string LinkTemplates(std::string_view entry) {
  std::set<std::string> linked;
  std::string modules;
  AppendModule(std::string(entry), linked, modules);
  return fmt::format(
      "(() => {{\n\"use strict\";\nconst modules = {{}};\n{}return modules[\"{}\"];\n}})()",
      modules, entry);
}

}  // namespace toolsweep
