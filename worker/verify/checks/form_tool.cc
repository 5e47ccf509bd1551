#include "worker/verify/checks/form_tool.h"

#include "shards/tool_kind.h"
#include "worker/verify/checks/contract.h"
#include "worker/verify/failure.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

std::string TypeOfProperty(const Json& property) {
  const std::string type = StringAt(property, "type");
  return type == "integer" ? "number" : type;
}

}  // namespace

void CheckDeclaredForm(const Json& tool, const Json& registered) {
  const Json& given = Member(registered, "inputSchema");
  const Json schema =
      given.is_string() ? ParseJson(given.get<std::string>(), "the registered schema") : given;
  const Json& actual = Member(schema, "properties");
  const Json& approved = Member(Member(tool, "inputSchema"), "properties");
  for (const auto& [name, property] : actual.items()) {
    if (!approved.contains(name)) {
      throw CheckFailed(Diagnosis::kSchemaDrift,
                        "the form also asks for \"{}\", which the manifest lacks", name);
    }
    if (TypeOfProperty(property) != TypeOfProperty(Member(approved, name))) {
      throw CheckFailed(Diagnosis::kSchemaDrift, "the form takes a {} for \"{}\"",
                        TypeOfProperty(property), name);
    }
  }
  for (const auto& example : Member(Member(tool, "examples"), "valid").items()) {
    if (!actual.contains(example.key()))
      throw CheckFailed(Diagnosis::kSchemaDrift, "the form does not ask for \"{}\"", example.key());
  }
}

void CheckAutosubmit(const Json& tool, const Json& registered) {
  if (IsTrue(Member(registered, "annotations"), "autosubmit") == LeavesLastClick(tool)) {
    throw CheckFailed(Diagnosis::kAnnotationDrift, "the form {} toolautosubmit",
                      LeavesLastClick(tool) ? "must not have" : "lacks");
  }
}

void CheckFormAnswer(const Json& tool, const ToolReply& reply,
                     const std::optional<std::string>& new_place) {
  if (!reply.completed || !new_place) {
    throw CheckFailed(DiagnoseAnswer(tool, reply), "submitting the form should load a page, but {}",
                      DescribeReply(reply));
  }
  const std::string destination = StringAt(Member(tool, "expect"), "navigation", "*");
  if (destination != "*" && !EndsWithPattern(*new_place, PlaceOf(destination))) {
    throw CheckFailed(Diagnosis::kWrongAnswer, "it should lead to {}, but led to {}", destination,
                      *new_place);
  }
}

}  // namespace toolsweep
