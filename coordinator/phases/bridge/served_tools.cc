#include "coordinator/phases/bridge/served_tools.h"

#include <httplib.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/bridge/output.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/transitions.h"
#include "shards/bridged.h"
#include "shards/scope.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsServedAsItShouldBe(const Json& tool) {
  return IsBridged(tool) && !WhyNotServable(tool) && !HasChangedSinceBridged(tool);
}

void SetBridgeUrl(Manifest& manifest, const std::string& text) {
  const std::optional<Url> url = Url::Parse(text);
  if (!url)
    throw InputError("--bridge takes an http or https address, such as http://127.0.0.1:8788");
  std::set<const Json*> bridged;
  for (const Json& tool : manifest.tools()) {
    if (IsBridged(tool) && ScopeOf(manifest).HoldsTool(tool)) bridged.insert(&manifest.AppOf(tool));
  }
  if (bridged.empty())
    throw InputError(
        "the bridge serves no tool. Approve some, and run `toolsweep bridge --out DIR`");
  for (Json* app : manifest.Apps()) {
    if (bridged.contains(app)) (*app)["bridgeUrl"] = url->Origin();
  }
}

/// The script that holds the tools. Nothing if it is behind a login.
std::optional<std::string> FetchManifestPack(const std::string& origin) {
  httplib::Client client(origin);
  // Nothing is sent or trusted here, and the browser judges the certificate later.
  client.enable_server_certificate_verification(false);
  client.set_connection_timeout(10);
  client.set_read_timeout(30);
  const httplib::Result answer = client.Get(std::string(kManifestPackPath));
  if (!answer) throw Error("nothing answers at {}. Start the bridge's nginx or Worker", origin);
  if (answer->status == 401 || (answer->status >= 300 && answer->status < 400)) return std::nullopt;
  if (answer->status == 403) {
    throw Error("{}{} answers 403. Let nginx's user read the bridge's folder and those above it",
                origin, kManifestPackPath);
  }
  return answer->body;
}

}  // namespace

std::optional<std::string> WhyNotServable(const Json& tool) {
  if (std::optional<std::string> missing = MissingApproval(tool)) return missing;
  if (!MustNotBeExposed(tool)) return std::nullopt;
  if (IsTrue(tool, "vanished")) return "its action is no longer in the source";
  return StringAt(Member(tool, "failure"), "detail", "it is not approved");
}

bool IsBridgeOutdated(const Json& tool) {
  return tool.contains("bridged") && !IsServedAsItShouldBe(tool);
}

void ReportStaleBridge(Manifest& manifest) {
  std::vector<std::string> ids;
  for (const Json& tool : manifest.tools()) {
    if (IsBridgeOutdated(tool)) ids.push_back(IdOf(tool));
  }
  std::vector<std::string> blockers;
  if (!ids.empty()) {
    blockers.push_back(fmt::format(
        "The bridge still serves {} as before. Run `toolsweep bridge` again, and deploy its files.",
        Shorten(Join(ids, ", "), 200)));
  }
  manifest.SetBlockers("bridge", blockers);
}

void TakeUpBridgedTools(Manifest& manifest, const std::string& url) {
  if (!url.empty()) SetBridgeUrl(manifest, url);
  if (manifest.phase() != Phase::kIntegrate || manifest.pipeline().contains("batch")) return;
  for (Json* tool : manifest.ToolsWith(Status::kApproved)) {
    if (IsServedAsItShouldBe(*tool)) SetStatus(*tool, Status::kIntegrated);
  }
  if (std::ranges::any_of(manifest.tools(), IsServedAsItShouldBe))
    manifest.set_phase(Phase::kVerify);
}

std::string AddressAtBridge(const Json& app, const std::string& base_url) {
  const std::optional<Url> bridge = Url::Parse(StringAt(app, "bridgeUrl"));
  return bridge ? bridge->Origin() + BasePathOf(app) : base_url;
}

std::string AddressToVerify(const Manifest& manifest, const Json& app,
                            const std::string& base_url) {
  std::vector<const Json*> tools;
  for (const Json& tool : manifest.tools()) {
    if (IsBridged(tool) && !WhyNotServable(tool) && StatusOf(tool) != Status::kApproved &&
        &manifest.AppOf(tool) == &app) {
      tools.push_back(&tool);
    }
  }
  if (tools.empty()) return base_url;
  std::string address = AddressAtBridge(app, base_url);
  const std::string origin = Url::Parse(address).value_or(Url()).Origin();
  const std::optional<std::string> pack = FetchManifestPack(origin);
  for (const Json* tool : tools) {
    if (HasChangedSinceBridged(*tool))
      throw Error("{} has changed since the bridge was written. Run `toolsweep bridge` again",
                  IdOf(*tool));
    if (!pack || Contains(*pack, CompactJson(DefinitionOf(AsServed(*tool))))) continue;
    throw Error(
        "{} does not serve {} as `toolsweep bridge` last wrote it. Deploy those files, and give "
        "their address with `toolsweep verify --bridge URL`",
        origin, IdOf(*tool));
  }
  return address;
}

}  // namespace toolsweep
