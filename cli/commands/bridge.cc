#include "coordinator/phases/bridge/bridge.h"
#include "cli/console_progress.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

Json BridgeJson(const WrittenBridge& bridge) {
  Json left_out = Json::array();
  for (const UnbridgedTool& tool : bridge.left_out) {
    left_out.push_back(
        {{"id", tool.id}, {"reason", tool.reason}, {"needsSourceEdit", tool.needs_edit}});
  }
  return {{"out", bridge.settings.out.string()},
          {"packs", bridge.settings.packs},
          {"tag", bridge.settings.TagStart() + "></script>"},
          {"tools", bridge.tools},
          {"leftOut", std::move(left_out)},
          {"files", bridge.output.files},
          {"kept", bridge.output.kept}};
}

std::string ListLeftOut(const WrittenBridge& bridge, bool needs_edit, std::string_view heading) {
  std::map<std::string, std::vector<std::string>> ids_by_reason;
  for (const UnbridgedTool& tool : bridge.left_out) {
    if (tool.needs_edit == needs_edit) ids_by_reason[tool.reason].push_back(tool.id);
  }
  std::string lines;
  for (const auto& [reason, ids] : ids_by_reason)
    lines += fmt::format("  {}\n", WrapText(OneLine(Join(ids, ", ") + ": " + reason), 4));
  return lines.empty() ? "" : fmt::format("{}\n{}", Paint(Tone::kWarning, heading), lines);
}

std::string DescribeBridgedTools(const WrittenBridge& bridge) {
  if (!bridge.tools.empty()) {
    return fmt::format("It serves {} with no source edit: {}.\n",
                       Count(bridge.tools.size(), "tool"), OneLine(Join(bridge.tools, ", ")));
  }
  if (!bridge.left_out.empty()) return "It serves none of the approved tools.\n";
  return bridge.settings.Has(kManifestPack) ? "It serves none of the site's own actions until you "
                                              "approve some, and run it again.\n"
                                            : "";
}

std::string BridgeView(const WrittenBridge& bridge) {
  const BridgeSettings& settings = bridge.settings;
  std::string text = fmt::format("Wrote the bridge to {}, with the packs {}.\n",
                                 settings.out.string(), Join(settings.packs, ", "));
  text += DescribeBridgedTools(bridge);
  text += ListLeftOut(bridge, true, "These need a source edit, which `toolsweep integrate` makes:");
  text += ListLeftOut(bridge, false, "These are left out:");
  for (const std::string& name : bridge.output.kept)
    text += fmt::format("{0} has your edits, so it stays. The new version is {0}.new.\n", name);

  text += fmt::format("\nTo put it in front of {}, on {}, run one of:\n", settings.origin.Origin(),
                      settings.listen.Origin());
  text +=
      fmt::format("  nginx -p {} -c nginx.conf\n", ShellWord((settings.out / "nginx").string()));
  text += fmt::format("  npx workerd serve {}\n",
                      ShellWord((settings.out / "cloudflare/workerd.capnp").string()));
  if (!bridge.tools.empty())
    text += fmt::format("Then: toolsweep verify --bridge {}\n", settings.listen.Origin());
  return text;
}

WrittenBridge WriteBridgeAsAsked(const Arguments& arguments) {
  const BridgeRequest request = {.out = arguments.Path("--out"),
                                 .packs = arguments.List("--packs"),
                                 .mcp_url = arguments.Text("--mcp-url"),
                                 .mcp_tools = arguments.List("--mcp-tool"),
                                 .trust_list = arguments.Path("--trust-list"),
                                 .origin = arguments.Text("--origin"),
                                 .listen = arguments.Text("--address"),
                                 .origin_trial = arguments.Text("--origin-trial")};
  if (request.out.empty()) throw InputError("--out takes a folder");
  if (!ReadManifest(arguments.Root())) {
    if (arguments.Has("--app"))
      throw InputError("--app needs a manifest. Run `toolsweep inventory`");
    return WriteBridge(request);
  }
  ConsoleProgress progress(stderr);
  Run run(RunOptionsFrom(arguments), progress);
  return WriteBridge(request, run, arguments.List("--app"));
}

ExitCode ExecuteBridge(const Arguments& arguments) {
  const WrittenBridge bridge = WriteBridgeAsAsked(arguments);
  PrintResult(arguments.Has("--json") ? PrettyJson(BridgeJson(bridge)) : BridgeView(bridge));
  return ExitCode::kOk;
}

}  // namespace

Subcommand BridgeSubcommand() {
  return {
      .name = "bridge",
      .section = HelpSection::kDeploy,
      .rank = 3,
      .purpose = "Write an edge bridge, which adds WebMCP to a site with no change at its origin",
      .details =
          "It writes the script, its packs, and configuration for nginx and a Cloudflare Worker. "
          "With a manifest, it serves the approved tools that need no source edit.",
      .options =
          {{.name = "--out",
            .value = "DIR",
            .help = "The folder to write to",
            .required = true,
            .completes = Completes::kFolder},
           {.name = "--origin",
            .value = "URL",
            .help = "The site's server (default: the app's baseUrl, or http://127.0.0.1:8000)"},
           {.name = "--address",
            .value = "[HOST:]PORT",
            .help = "Where nginx or workerd listens (default: 127.0.0.1:8788)"},
           {.name = "--packs",
            .value = "LIST",
            .help = "Some of c2pa, mcp-server-client and manifest (default: all)",
            .repeatable = true},
           {.name = "--mcp-url", .value = "PATH", .help = "The site's MCP server (default: /mcp)"},
           {.name = "--mcp-tool",
            .value = "NAME",
            .help = "Expose this tool of the MCP server although it is not read-only",
            .repeatable = true},
           {.name = "--trust-list",
            .value = "FILE",
            .help = "PEM certificates that make a signer of Content Credentials trusted",
            .completes = Completes::kFile},
           {.name = "--origin-trial",
            .value = "TOKEN",
            .help = "Send this origin trial token with each page"},
           {.name = "--app",
            .value = "ID",
            .help = "An app whose tools to serve, in a monorepo",
            .repeatable = true,
            .completes = Completes::kApp},
           JsonOption()},
      .examples = {{"bridge --out edge --origin http://127.0.0.1:3000",
                    "Bridge the site on that port"},
                   {"bridge --out edge --packs mcp-server-client --mcp-tool add_to_cart",
                    "Only the MCP server's tools that read, and one more"}},
      .execute = ExecuteBridge,
  };
}

}  // namespace toolsweep
