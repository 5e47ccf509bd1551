// How the other phases deal with tools that the bridge serves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// Why the gate, or what verification found, keeps an approved tool out of the bridge.
std::optional<std::string> WhyNotServable(const Json& tool);

/// The bridge as it was last written serves the tool, though it no longer should, or not like that.
bool IsBridgeOutdated(const Json& tool);

/// Brings the `[bridge]` blocker up to date for such tools.
void ReportStaleBridge(Manifest& manifest);

/// Lets verification take up the bridged tools, ahead of those that still need a source edit.
/// `url`, unless empty, becomes their app's `bridgeUrl`. Throws an InputError if it cannot be.
void TakeUpBridgedTools(Manifest& manifest, const std::string& url);

/// `base_url` with the origin of the app's `bridgeUrl`, if it has one.
std::string AddressAtBridge(const Json& app, const std::string& base_url);

/// Where to verify the app: at `base_url`, or at its `bridgeUrl` if the bridge serves tools of it.
/// Throws an Error unless each of those is served there as the manifest has it.
std::string AddressToVerify(const Manifest& manifest, const Json& app, const std::string& base_url);

}  // namespace toolsweep
