#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/url.h"

namespace toolsweep {

inline constexpr std::string_view kC2paPack = "c2pa";
inline constexpr std::string_view kMcpPack = "mcp-server-client";
inline constexpr std::string_view kManifestPack = "manifest";
inline constexpr std::array kBridgePacks = {kC2paPack, kMcpPack, kManifestPack};

/// What a person asks for, as typed. Empty means the default.
struct BridgeRequest {
  fs::path out;
  std::vector<std::string> packs;  ///< Each may be several, with commas.
  std::string mcp_url;
  std::vector<std::string> mcp_tools;
  fs::path trust_list;
  std::string origin;
  std::string listen;
  std::string origin_trial;
};

/// The same, checked: each value is safe inside nginx's and workerd's configuration and in a tag.
struct BridgeSettings {
  fs::path out;
  std::vector<std::string> packs;
  std::string mcp_url;
  std::vector<std::string> mcp_tools;
  std::string trust_anchors;  ///< Certificates in PEM, and nothing else of their file.
  Url origin;
  Url listen;
  std::string origin_trial;

  bool Has(std::string_view pack) const;
  /// The tag as far as its nonce, which the edge adds.
  std::string TagStart() const;
};

/// Throws an InputError for a bad value. `base_url` is the app's, if one is known.
BridgeSettings CheckBridgeRequest(const BridgeRequest& request, const std::string& base_url);

}  // namespace toolsweep
