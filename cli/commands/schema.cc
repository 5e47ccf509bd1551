#include "cli/arguments.h"
#include "cli/terminal.h"
#include "support/embedded.h"

namespace toolsweep {
namespace {

ExitCode ExecuteSchema(const Arguments&) {
  PrintResult(TemplateText("manifest.schema.json"));
  return ExitCode::kOk;
}

}  // namespace

Subcommand SchemaSubcommand() {
  return {
      .name = "schema",
      .section = HelpSection::kShell,
      .rank = 2,
      .purpose = "Print the JSON Schema of the manifest, for editors and validators",
      .examples = {{"schema",
                    "Save it as .webmcpify/manifest.schema.json to have it beside the manifest"}},
      .execute = ExecuteSchema,
  };
}

}  // namespace toolsweep
