#include "worker/plan/form_attributes.h"

#include <fmt/format.h>

#include "shards/tool_kind.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {

std::string AttributeText(std::string_view text) {
  constexpr std::string_view kSigns = "\"&<>{}%@#$`\\[]";
  std::string escaped;
  for (const char byte : OneLine(text)) {
    const bool is_sign = kSigns.find(byte) != std::string_view::npos;
    escaped += byte == '"' ? "&quot;"
               : is_sign   ? fmt::format("&#{};", int{byte})
                           : std::string(1, byte);
  }
  return escaped;
}

std::vector<Insertion> PlanFormAttributes(Project& project, const Json& tool,
                                          const Discovery& found) {
  if (!IsDeclarative(found.tool) || found.markers.empty()) {
    throw Error("it is no form that the browser submits, so its `kind` must be \"imperative\"");
  }
  std::vector<std::string> attributes = {
      fmt::format(R"( toolname="{}")", IdOf(tool)),
      fmt::format(R"( tooldescription="{}")", AttributeText(StringAt(tool, "description")))};
  // React drops the attribute unless it has a string as its value.
  if (!LeavesLastClick(tool)) attributes.emplace_back(R"( toolautosubmit="")");

  const MarkerSite& form = found.markers.front();
  const std::string_view rest = project.Text(form.path).substr(form.offset);
  const std::string_view tag = rest.substr(0, rest.find('>'));
  std::vector<Insertion> insertions;
  insertions.reserve(attributes.size());
  for (const std::string& attribute : attributes) {
    insertions.push_back({form.path, form.offset, attribute, Contains(tag, Trim(attribute))});
  }
  return insertions;
}

}  // namespace toolsweep
