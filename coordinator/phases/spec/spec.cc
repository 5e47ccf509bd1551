#include "coordinator/phases/spec/spec.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "coordinator/phases/spec/spec_data.h"
#include "support/durable.h"
#include "support/embedded.h"
#include "support/hash.h"
#include "support/page_script.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr const char* kSpecName = "webmcp.spec.ts";
constexpr std::string_view kSpecSeal = "// As toolsweep wrote it: ";

/// In the order in which a reader should meet them. Only functions use what comes later.
constexpr std::array kSpecModules = {"suite", "trial",  "contract", "example",
                                     "login", "server", "tab",      "types"};

/// Joins the modules of templates/spec/ into one, which imports only packages.
class SpecModules {
 public:
  SpecModules() {
    static const RE2 import(R"re(\s*import (type )?\{([^}]*)\} from "([^"]+)";)re");
    static const RE2 exported("(?m)^export ");
    for (const char* name : kSpecModules) {
      re2::StringPiece rest(TemplateText(fmt::format("spec/{}.ts", name)));
      for (std::string type, names, from; RE2::Consume(&rest, import, &type, &names, &from);) {
        for (const std::string_view one : Split(names, ',')) {
          if (!from.starts_with('.') && !Trim(one).empty())
            imports_[from].insert(type + std::string(Trim(one)));
        }
      }
      std::string body(Trim({rest.data(), rest.size()}));
      RE2::GlobalReplace(&body, exported, "");
      code_.append(body).append("\n\n");
    }
  }

  std::string Imports() const {
    std::string lines;
    for (const auto& [from, names] : imports_)
      lines += fmt::format("import {{ {} }} from \"{}\";\n", fmt::join(names, ", "), from);
    return lines;
  }

  const std::string& code() const { return code_; }

 private:
  std::map<std::string, std::set<std::string>> imports_;
  std::string code_;
};

/// JSON with a line for each member as far down as a tool's keys, so that a diff shows what
/// changed.
std::string SpecLiteral(const Json& value, std::size_t depth) {
  constexpr std::size_t kDepthOfToolKeys = 4;
  constexpr std::size_t kShortEnough = 60;
  std::string line = CompactJson(value);
  if (!value.is_structured() || depth >= kDepthOfToolKeys || line.size() < kShortEnough)
    return line;
  const std::string indent(2 * depth, ' ');
  std::string text = value.is_array() ? "[\n" : "{\n";
  for (const auto& item : value.items()) {
    text +=
        fmt::format("{}  {}{},\n", indent, value.is_array() ? "" : CompactJson(item.key()) + ": ",
                    SpecLiteral(item.value(), depth + 1));
  }
  return text + indent + (value.is_array() ? "]" : "}");
}

std::string PageHelpersLiteral() {
  static const RE2 special(R"([\\`]|\$\{)");
  std::string script = LinkTemplates("verify/spec.js");
  RE2::GlobalReplace(&script, special, R"(\\\0)");
  return "`" + script + "`";
}

/// Of letters and digits only, so that a formatter or other line ends do not count as an edit.
std::string SealOf(std::string_view text) {
  std::string letters;
  std::ranges::copy_if(text, std::back_inserter(letters),
                       [](unsigned char byte) { return std::isalnum(byte) != 0; });
  return HashHex(letters);
}

bool IsSealed(std::string_view text) {
  const std::size_t seal = text.rfind(kSpecSeal);
  return seal != std::string_view::npos &&
         Trim(text.substr(seal + kSpecSeal.size())) == SealOf(text.substr(0, seal));
}

/// The text of webmcp.spec.ts, a Playwright Test spec for the tools that are in the code. Empty if
/// there are none.
std::string RenderSpec(Manifest& manifest) {
  const Json apps = AppsOfSpec(manifest);
  if (apps.empty()) return {};
  const SpecModules modules;
  const std::string text = fmt::format(
      "/* eslint-disable */\n{}\n{}\nconst APPS: App[] = {};\n\n{}"
      "// ---- What runs in the page: the helpers of toolsweep's own verifier\n\n"
      "const PAGE_HELPERS = {};\n\ndescribeApps(APPS);\n\n",
      TemplateText("spec/intro.txt"), modules.Imports(), SpecLiteral(apps, 0), modules.code(),
      PageHelpersLiteral());
  return fmt::format("{}{}{}\n", text, kSpecSeal, SealOf(text));
}

}  // namespace

void WriteSpec(Run& run) {
  const fs::path path = run.state().PathOf(kSpecName);
  const std::optional<std::string> old = ReadFileIfExists(path);
  const std::string text = RenderSpec(run.manifest());
  if (old && !IsSealed(*old)) {
    return run.progress().Note(fmt::format(
        "{} has been edited, so it stays as it is. Delete it to get a new one.", kSpecPath));
  }
  if (!text.empty() && text != old) PublishFile(path, text);
  if (text.empty() && old) RemoveDurably({path});

  Json& installed = run.manifest().pipeline()["setup"]["harnessInstalled"];
  if (!installed.is_array()) installed = Json::array();
  std::erase(installed.get_ref<Json::array_t&>(), Json(kSpecPath));
  if (!text.empty()) installed.push_back(kSpecPath);
}

}  // namespace toolsweep
