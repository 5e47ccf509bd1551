#include "tests/manual/manifest_schema.h"

#include "support/json.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {

std::string SchemaComplaints(const Json& manifest, UnknownKeys unknown_keys) {
  Json schema = Json::parse(Toolsweep("/", {"schema"}).out);
  if (unknown_keys == UnknownKeys::kRefused) {
    schema["additionalProperties"] = false;
    for (const char* name : {"app", "fixture", "pipeline", "area", "tool", "drive"}) {
      schema["definitions"][name]["additionalProperties"] = false;
    }
  }
  const TempRepo files(
      {{"schema.json", CompactJson(schema)}, {"manifest.json", CompactJson(manifest)}});
  const CommandResult result =
      RunCommand({.arguments = {"/usr/bin/python3", "-m", "jsonschema", "--error-format",
                                "{error.json_path}: {error.message}\n", "--instance",
                                "manifest.json", "schema.json"},
                  .folder = files.root()},
                 std::chrono::minutes(5));
  return result.ok() ? "" : "Invalid: " + result.err;
}

}  // namespace toolsweep
