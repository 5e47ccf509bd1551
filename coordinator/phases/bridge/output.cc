#include "coordinator/phases/bridge/output.h"

#include <re2/re2.h>

#include <map>

#include "coordinator/phases/bridge/embedded_files.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsServedFile(std::string_view name) { return name.starts_with(".webmcp/"); }

/// ".webmcp/packs/c2pa.js" and all of ".webmcp/c2pa/" are the pack c2pa's.
bool IsWanted(const BridgeSettings& settings, std::string_view name) {
  return std::ranges::all_of(kBridgePacks, [&](std::string_view pack) {
    return settings.Has(pack) || !(name.starts_with(fmt::format(".webmcp/packs/{}.", pack)) ||
                                   name.starts_with(fmt::format(".webmcp/{}/", pack)));
  });
}

/// What each script finds in its constant SETTINGS.
Json SettingsOfScripts(const BridgeSettings& settings, const Json& definitions) {
  Json taken = Json::array();
  for (const Json& definition : definitions) taken.push_back(Member(definition, "name"));
  return {
      {std::string(kManifestPackPath.substr(1)), {{"tools", definitions}}},
      {".webmcp/packs/mcp-server-client.js", {{"allowed", settings.mcp_tools}, {"taken", taken}}},
      {".webmcp/c2pa/reader.js", {{"trustAnchors", settings.trust_anchors}}},
      {"cloudflare/worker.js",
       {{"tagStart", settings.TagStart()}, {"originTrial", settings.origin_trial}}}};
}

/// In one pass, so that a value is never searched for placeholders itself.
std::string FillInPlaceholders(std::string_view text, const BridgeSettings& settings) {
  static const RE2 kUpToPlaceholder("(?s)(.*?)@([A-Z_]+)@");
  const Url& origin = settings.origin;
  const std::map<std::string, std::string> values = {
      {"OUT", settings.out.string()},
      {"TAG_START", settings.TagStart()},
      {"LISTEN", fmt::format("{}:{}", settings.listen.host, settings.listen.port)},
      {"PORT", std::to_string(settings.listen.port)},
      {"ORIGIN", origin.Origin()},
      {"ORIGIN_SCHEME", origin.scheme},
      {"ORIGIN_HOST", origin.host},
      {"ORIGIN_PORT", std::to_string(origin.port)},
      {"ORIGIN_TRIAL", settings.origin_trial},
      {"WORKERD_PROTOCOL",
       origin.scheme == "http"
           ? "http = ()"
           : fmt::format(
                 R"(https = (certificateHost = "{}", tlsOptions = (trustBrowserCas = true)))",
                 origin.host)},
      {"LITTLE_ENDIAN", "\xFF\xFE"},
      {"BIG_ENDIAN", "\xFE\xFF"}};
  std::string filled;
  re2::StringPiece rest(text);
  for (std::string before, name; RE2::Consume(&rest, kUpToPlaceholder, &before, &name);)
    filled.append(before).append(values.at(name));
  return filled.append(rest);
}

/// The first line of a file of configuration. Its hash tells later whether anyone has edited it.
std::string StampOf(std::string_view name, std::string_view body) {
  return fmt::format("{} Written by `toolsweep bridge`, which keeps your edits. {}\n",
                     name.ends_with(".js") ? "//" : "#", HashHex(body).substr(0, 8));
}

bool IsEditedByHand(std::string_view name, const std::string& text) {
  const std::string plain = ReplaceAll(text, "\r\n", "\n").substr(ByteOrderMarkSize(text));
  const std::size_t body = plain.find('\n') + 1;
  return plain.substr(0, body) != StampOf(name, plain.substr(body));
}

}  // namespace

BridgeOutput WriteBridgeFiles(const BridgeSettings& settings, const Json& definitions) {
  const Json script_settings = SettingsOfScripts(settings, definitions);
  BridgeOutput output;
  for (const Template& file : EmbeddedBridgeFiles()) {
    std::string name(file.name);
    if (!IsWanted(settings, name)) {
      fs::remove(settings.out / name);
      continue;
    }
    std::string text = IsServedFile(name) || script_settings.contains(name)
                           ? std::string(file.text)
                           : FillInPlaceholders(file.text, settings);
    if (script_settings.contains(name))
      text.insert(0, fmt::format("const SETTINGS = {};\n", CompactJson(script_settings[name])));
    if (!IsServedFile(name)) {
      const std::string stamp = StampOf(name, text);
      text.insert(0, stamp);
      const std::optional<std::string> old = ReadFileIfExists(settings.out / name);
      if (old && IsEditedByHand(name, *old)) {
        output.files.push_back(name);
        // The edits were made to this very version.
        if (Contains(*old, Trim(stamp))) continue;
        output.kept.push_back(name);
        name += ".new";
      }
    }
    if (ReadFileIfExists(settings.out / name) != text) PublishFile(settings.out / name, text);
    output.files.push_back(std::move(name));
  }
  return output;
}

}  // namespace toolsweep
