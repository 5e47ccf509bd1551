#include "coordinator/phases/bridge/settings.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdint>
#include <set>

#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::string_view kDefaultBridgeAddress = "127.0.0.1:8788";
constexpr std::string_view kDefaultBridgeOrigin = "http://127.0.0.1:8000";
constexpr std::size_t kMaxTrustListBytes = std::size_t{4} << 20;

std::vector<std::string> SplitAtCommas(const std::vector<std::string>& lists) {
  std::set<std::string> names;
  for (const std::string& list : lists) {
    for (const std::string_view name : Split(list, ',')) names.emplace(Trim(name));
  }
  names.erase("");
  return {names.begin(), names.end()};
}

std::vector<std::string> CheckPacks(const std::vector<std::string>& given) {
  std::set<std::string> wanted;
  for (const std::string& name : SplitAtCommas(given)) wanted.insert(AsciiLower(name));
  std::vector<std::string> packs;
  for (const std::string_view pack : kBridgePacks) {
    if (given.empty() || wanted.erase(std::string(pack)) > 0) packs.emplace_back(pack);
  }
  if (!wanted.empty() || packs.empty()) {
    throw InputError("there is no pack named \"{}\". The packs are {}",
                     wanted.empty() ? "" : OneLine(*wanted.begin()), fmt::join(kBridgePacks, ", "));
  }
  return packs;
}

std::string CheckMcpUrl(const std::string& given) {
  static const RE2 kPath(R"(/(?:[\w.~%=?:@+,-][\w.~%=?&:@+,/-]*)?)");
  if (given.empty()) return "/mcp";
  if (RE2::FullMatch(given, kPath)) return given;
  throw InputError(
      "--mcp-url takes a path on the site's own origin, such as /mcp, with other characters "
      "percent-encoded. \"{}\" is none",
      OneLine(given));
}

/// The list is published, so a private key that shares its file must stay behind.
std::string ReadTrustAnchors(const fs::path& path) {
  static const RE2 kCertificate(
      R"(-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\s]+)-----END CERTIFICATE-----)", RE2::Latin1);
  static const RE2 kSpace(R"(\s+)");
  std::string text;
  try {
    text = ReadFile(path, kMaxTrustListBytes);
  } catch (const Error& error) {
    throw InputError("--trust-list: {}", error.what());
  }
  std::string anchors;
  re2::StringPiece rest(text);
  for (std::string body; RE2::FindAndConsume(&rest, kCertificate, &body);) {
    RE2::GlobalReplace(&body, kSpace, "\n");
    anchors +=
        fmt::format("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", Trim(body));
  }
  if (anchors.empty())
    throw InputError("{} holds no certificate. --trust-list takes a PEM file", path.string());
  return anchors;
}

Url CheckListenAddress(const std::string& given) {
  static const RE2 kAddress(R"((?:([\w.-]+|\[[0-9A-Fa-f:]+\]):)?([1-9]\d{0,4}))");
  std::string host;
  std::string port;
  std::optional<Url> url;
  if (RE2::FullMatch(given.empty() ? kDefaultBridgeAddress : given, kAddress, &host, &port))
    url = Url::Parse(fmt::format("http://{}:{}", host.empty() ? "127.0.0.1" : host, port));
  if (url && url->port <= UINT16_MAX) return *url;
  throw InputError("--address takes a port, or an address such as {}. \"{}\" is neither",
                   kDefaultBridgeAddress, OneLine(given));
}

Url CheckOrigin(const std::string& given, const std::string& base_url) {
  if (given.empty()) return Url::Parse(base_url).value_or(*Url::Parse(kDefaultBridgeOrigin));
  const std::optional<Url> url = Url::Parse(given);
  if (url && url->path == "/") return *url;
  throw InputError("--origin takes the address of the site's server with no path, such as {}",
                   kDefaultBridgeOrigin);
}

fs::path CheckOutFolder(const fs::path& given) {
  static const RE2 kUnquotable(R"([$"\\\x00-\x1f])", RE2::Latin1);
  fs::path out = fs::weakly_canonical(given);
  if (!out.has_filename()) out = out.parent_path();
  if (fs::exists(out) && !fs::is_directory(out))
    throw InputError("--out takes a folder, and {} is a file", out.string());
  if (RE2::PartialMatch(out.string(), kUnquotable)) {
    throw InputError(
        "nginx cannot be given a path with $, \" or \\ in it, as {} has. Choose another",
        OneLine(out.string()));
  }
  return out;
}

std::string CheckOriginTrial(const std::string& given) {
  static const RE2 kToken("[A-Za-z0-9+/]*=*");
  if (RE2::FullMatch(Trim(given), kToken)) return std::string(Trim(given));
  throw InputError("--origin-trial takes the token as the browser's maker issued it, in base64");
}

}  // namespace

bool BridgeSettings::Has(std::string_view pack) const {
  return std::ranges::count(packs, pack) > 0;
}

std::string BridgeSettings::TagStart() const {
  return fmt::format(
      R"(<script type="module" src="/.webmcp/bridge.js" data-packs="{}" data-mcp-url="{}")",
      Join(packs, ","), ReplaceAll(mcp_url, "&", "&amp;"));
}

BridgeSettings CheckBridgeRequest(const BridgeRequest& request, const std::string& base_url) {
  BridgeSettings settings{
      .out = CheckOutFolder(request.out),
      .packs = CheckPacks(request.packs),
      .mcp_url = CheckMcpUrl(request.mcp_url),
      .mcp_tools = SplitAtCommas(request.mcp_tools),
      .trust_anchors = request.trust_list.empty() ? "" : ReadTrustAnchors(request.trust_list),
      .origin = CheckOrigin(request.origin, base_url),
      .listen = CheckListenAddress(request.listen),
      .origin_trial = CheckOriginTrial(request.origin_trial)};
  const auto is_here = [&](const std::string& host) {
    return host == settings.listen.host || host == "localhost" || host == "127.0.0.1";
  };
  if (settings.origin.port == settings.listen.port && is_here(settings.origin.host)) {
    throw InputError(
        "the bridge would pass requests on to itself, at {}. Give --origin or --address",
        settings.origin.Origin());
  }
  return settings;
}

}  // namespace toolsweep
